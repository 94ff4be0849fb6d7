## What a control did to the text, or why it could not

edit-has-errors = Mend the text's errors first.
edit-unreadable = The text has a syntax error. Mend that first.
edit-not-found = That is no longer in the text.
edit-would-duplicate = The pod already has a constraint of the other mode for this topology key, and Kubernetes allows one of each.
edit-entangled = Other parts of the text depend on this one, perhaps through an anchor. Edit it by hand.
edit-step-removed = step { $step } removed
edit-overridden = { $edit }, until a step changes it
edit-field-set = { $name } { $field }: { $value }
edit-replayed = { $edit }, and the steps were replayed from the start
edit-absent = { $what } is not in the starting setup. Switch to the running cluster.
edit-rule-of = This rule of { $workload }
edit-node-of = A node of { $zone }
edit-no-step = That changes the scenario, and adds no step.
edit-gone = { $name } is not in the cluster after the last step.
edit-replaced-since = { $name } has since been replaced by another of that name. Go to the end, where steps are added.
edit-changed-since = { $name } has changed since the moment shown. Go to the end, where steps are added.
edit-rule-gone = That rule is not in the cluster after the last step.
edit-immutable-rules = A { $kind }'s rules cannot be changed once it exists.
edit-file-replaced = A step replaces { $file }. Switch to the running cluster, or edit the file in its tab.
edit-group-in-file = { $group } edited in { $file }
edit-discarded = the edit of { $file } discarded
edit-already-applied = { $file } has not been edited since it was applied.
edit-terraform-by-hand = { $address } has no block of its own in the root module, so edit it by hand, in its file's tab.
edit-terraform-unmanaged = Terraform does not manage the node group { $group }.
edit-terraform-has-errors = Mend the Terraform files first: terraform plan says how.
edit-custom-allocatable = The AWS CLI cannot make a group with { $group }'s allocatable. Switch to the starting setup.
edit-group-sizes = { $group } starts with { $desired }, between { $min } and { $max }
edit-starts-in = { $name } starts in { $zone }
edit-starts-in-no-zone = { $name } starts in no zone
edit-starts-cordoned = { $name } starts cordoned
edit-starts-uncordoned = { $name } starts uncordoned
edit-starts-as = { $name } starts { $condition }
edit-starts-tainted = { $name } starts with its taints changed: { $change }
edit-starts-labelled = { $name } starts with its labels changed: { $change }
edit-added = { $name } added
edit-removed = { $name } removed
edit-already-so = { $name } already starts that way. To undo a step, switch to the running cluster.
edit-label-form = Write { $label }=VALUE to set the label, or { $label }- to remove it.
edit-taint-form = A taint needs an effect, as in { $taint }:NoSchedule.

## The toolbar and the notes under it

board-mode = Changes go to
board-mode-auto = Auto
board-mode-auto-help = Drags and menus act on the running cluster. Flips, steppers and new nodes edit the starting setup until there is a step, and then add steps too.
board-mode-running = Running cluster
board-mode-running-help = Each change adds a step. Other pods stay put, and disks stay behind.
board-mode-setup = Starting setup
board-mode-setup-help = Each change edits the YAML in place, and everything replays.
board-per-month = /mo
board-zone = Zone
board-add-a-zone = Add a zone
board-add-zone = Add zone
board-add-zone-help = Its name. It starts with one node like the others.
board-none-yet = There is no board until the text runs.
board-stale = Stale: this is the board of the last text that ran.
board-unseen = This board is incomplete.
board-unseen-more = Findings lists { $count } more.
board-unseen-show = Show
board-show-error = Show the error
board-cancelled = Cancelled. Your text is kept.
board-run-again = Run again
board-cancel = Cancel
board-progress = Progress
board-progress-waiting = Working…
board-progress-reading = Reading the text
board-progress-checking = Checking objects
board-progress-creating = Creating objects
board-progress-scheduling = Scheduling pods
board-progress-playing = Playing steps
board-progress-count = { $done } of { $total }

## Search and filters

board-filters = Search and filters
board-search = Find a pod, node or disk
board-namespace = Namespace
board-all-namespaces = All namespaces
board-workload = Workload
board-all-workloads = All workloads
board-which-nodes = Nodes shown
board-all-nodes = All nodes
board-troubled-nodes = Nodes in trouble
board-changed-nodes = Nodes that just got pods
board-totals = { $pods }, { $nodes }
board-matching = { $pods } of { $all_pods } pods, { $nodes } of { $all_nodes } nodes
board-clear-filters = Show all
board-just-moved = { $count } just moved

## Zones, nodes, pods and disks

board-nodes =
    { $count ->
        [one] { $count } node
       *[other] { $count } nodes
    }
board-pods =
    { $count ->
        [one] { $count } pod
       *[other] { $count } pods
    }
board-disks =
    { $count ->
        [one] { $count } disk
       *[other] { $count } disks
    }
board-more-disks =
    { $count ->
        [one] { $count } more disk; search finds it
       *[other] { $count } more disks; search finds them
    }
board-unready-pods = { $count } not ready
board-leaving-pods = { $count } Terminating
board-map-help = Each square is a node, stronger the more of it is requested. Blue just got pods, amber is cordoned or has pods that are not ready, and red is down. Click to go to it.
board-no-zone = No zone
board-no-nodes = No nodes
board-no-match = No node matches
board-zone-actions = Actions for zone { $zone }
board-add-node-to = Add a node to { $zone }
board-node-actions = Actions for node { $node }
board-node-help = Drag it to another zone, or press the left or right arrow.
board-node-group = Its node group
board-node-unnoticed = Down, not noticed yet
board-node-cordoned = Cordoned
board-node-taint = Taint { $taint }
board-node-label = Label { $label }
board-node-absent = its node, { $node }, is not here
board-disk-zone-empty = its disk is in { $zone }, which has no node
board-gauge-cpu = CPU
board-gauge-memory = Mem
board-gauge-pods = Pods
board-gauge-requested = { $label }: { $requested }% requested
board-gauge-limits = { $label }: { $requested }% requested, limits at { $limits }%
board-overcommitted = Overcommitted: limits { $limits }%
board-gauge-used = In use: { $used }%
board-pod-unready = Not ready
board-pod-uses = uses { $amount }
board-pod-restarts =
    { $count ->
        [one] 1 restart
       *[other] { $count } restarts
    }
board-disk-stranded = Stranded
board-disk-waiting = Pod Pending
board-disk-unused = Unused
board-disk-orphaned = Orphaned
board-disk-orphaned-price = Orphaned, { $price }/mo
board-disk-unbound = No disk yet
board-disk-for = for { $pod }
board-all-placed = Every pod has a node.
board-never-created = { $workload }: pod never created
board-more-pending = Show the Pending pods of { $workload }
board-more-pending-workloads = and { $count } more, of other workloads

## Rules

board-flip = { $field } of { $name }. Click for { $other }.
board-flip-replays = Disks never move, so a flip replays the steps from the start.
board-flip-step-made = A step made this class, so a flip bears only on new disks.
board-flip-new-disks = A flip bears only on new disks. To move these, use the starting setup.
board-default-class = default StorageClass
board-missing-class = Claims wait for this StorageClass, which does not exist
board-add-class = Add it
board-skew = skew { $skew } { $sign } { $most }
board-skew-help = The fullest domain less the emptiest, against maxSkew
board-spread-by = spread by { $key }
board-uncounted = not counted
board-uncounted-help = No node here counts for this rule
board-matching-in =
    { $count ->
        [one] { $count } matching pod in { $zone }
       *[other] { $count } matching pods in { $zone }
    }
board-in-domains =
    { $count ->
        [one] in { $count } domain
       *[other] in { $count } domains
    }
board-more-rules =
    { $count ->
        [one] { $count } more workload has spread rules. Filter by workload to see them.
       *[other] { $count } more workloads have spread rules. Filter by workload to see them.
    }

## Node groups, and the plan for a change of their zones

board-size-min = min
board-size-desired = desired
board-size-max = max
board-size-lower = Lower the { $size } size of { $group }
board-size-raise = Raise the { $size } size of { $group }
board-group-in = { $group } in { $zone }
board-group-not-here = not here
plan-take-out = Take { $group } out of { $zone }
plan-extend = Extend { $group } to { $zone }
plan-running = A group's zones are fixed, so it is replaced: its nodes are drained, and new ones take their place.
plan-setup = The text is edited and everything replays, as if the group had always been this way.
plan-apply = Apply
plan-fails = It would fail
plan-strands = It would strand
plan-leaves-pending = It would leave Pending
plan-loses = It would lose
plan-harmless = It would strand no disk, lose no pod, and leave no other pod Pending.
plan-cost = Cost a month: { $before } now, { $after } after.
plan-stranded-disk = { $disk } stays in { $zone }, with no node for its pod
plan-pending-pod = { $pod }: { $reason }
plan-lost-pod = { $pod }, for good: no controller makes it again
plan-lost-replicas =
    { $count ->
        [one] { $workload }: 1 pod that is not made again
       *[other] { $workload }: { $count } pods that are not made again
    }

## Menus

menu-move-to = Move to { $zone }
menu-add-node = Add a node
menu-remove-zone = Remove zone
menu-every-node = every node in { $zone }
menu-every-zoneless-node = every node with no zone
menu-cordon = Cordon
menu-uncordon = Uncordon
menu-drain = Drain
menu-taint = Taint
menu-taint-title = Taint { $nodes }
menu-taint-help = key=value:Effect, where Effect is NoSchedule, PreferNoSchedule or NoExecute. End it with - to remove it.
menu-label = Label
menu-label-title = Label { $nodes }
menu-label-help = key=value, or key- to remove it.
menu-fail = Fail
menu-recover = Recover
menu-delete = Delete
menu-delete-pod = Delete pod
menu-restart = Restart workload
menu-scale-up = Scale up
menu-scale-down = Scale down
