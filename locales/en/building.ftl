## Adding, and the head of a form

form-add-short = Add
form-add-menu = Add to the cluster
form-invitation = Build a cluster
form-invitation-about = Add a workload, and watch its YAML being written and its pods being placed. Or paste your own manifests.
form-node-group = Node group
form-about-deployment = Replicas that are all alike
form-about-statefulset = A disk for each replica
form-about-daemonset = One pod on every node
form-about-job = Pods that run to an end
form-about-group = Machines of one size
form-about-zone = With a first node
form-new = New { $kind }
form-add = Add the { $kind }
form-preview = The YAML that it writes
form-edit = Edit { $name }
form-edit-menu = Edit { $name }…
form-resize = Resize…
form-adds-document = It is added to the starting setup.
form-adds-step = It is added to the running cluster, by a step.
form-edits-yaml = Each change edits the YAML, and everything replays.
form-adds-commands = Each change adds a command after the last step.
form-replace = Replace { $name }
form-replace-about = A machine keeps its size, so it is drained, and a new one takes its place.
edit-field-written = { $name }: { $field } written
edit-field-removed = { $name }: removed from { $field }

## A row's buttons and notes

form-add-to = Add: { $name }
form-remove = Remove: { $name }
form-suggestions = Choose: { $name }
form-less = Lower: { $name }
form-more = Raise: { $name }
form-not-set = not set
form-fixed = The form cannot express this. Edit it in the YAML.
form-also-has = Also set, and kept: { $fields }

## Refusals

form-unchanged = It has that value already.
form-required = { $field } needs a value.
form-not-a-count = Write a whole number, { $least } or more.
form-over-limit = That is above Skewlab's limit of { $most }.
form-not-a-quantity = “{ $text }” is no amount. Write, say, 500m or 2 for CPU, and 512Mi or 4Gi for memory or a disk.
form-not-a-share = Write a number of pods, such as 1, or a share, such as 25%.
form-not-labels = Write each label as key=value, with commas between them.
form-not-a-name = A name has up to { $most } lower-case letters, digits and hyphens, and no hyphen at either end.
form-name-taken = There is a { $kind } named { $name } already.
form-no-such-type = EC2 has no instance type “{ $name }”. Write one such as m5.large.
form-no-labels = Its pods have no label to pick them by. Give them one in the YAML first.
form-row-gone = That has changed since the form showed it.
form-none = { $name } has no form. Edit it in the YAML.
form-karpenters-node = Karpenter chose this machine. The requirements of the NodePool { $pool } decide its size.

## Workloads

form-name = Name
form-namespace = Namespace
form-image = Image
form-replicas = Replicas
form-parallelism = Pods at once
form-autoscaled = The autoscaler { $autoscaler } sets this, and may undo a change.
form-container = Container { $name }
form-whole-pod = The whole pod
form-cpu = CPU
form-memory = Memory
form-cpu-limit = CPU limit
form-memory-limit = Memory limit
form-spread = Spread
form-spread-about = Keeps its pods even over zones or nodes.
form-over-zones = Over zones
form-over-nodes = Over nodes
form-over-key = Over { $key }
form-zone = zone
form-node = node
form-domain = Domain
form-max-skew = Largest gap
form-min-domains = Fewest domains
form-if-unmet = If it cannot hold
form-stays-pending = the pod stays Pending
form-goes-anyway = the pod is placed anyway
form-counted-pods = Pods that count
form-node-affinity = Node affinity
form-node-affinity-about = Requires or prefers nodes with a label.
form-node-selector = Only nodes with
form-required-rule = Required
form-required-term = Required, alternative { $number } of { $count }
form-preferred-rule = Preferred
form-weight = Weight, up to 100
form-label = Node label
form-operator = Test
form-values = Values
form-value = Value
form-node-names = Nodes by name
form-affinity = Pod affinity
form-affinity-about = Keeps its pods near other pods.
form-anti-affinity = Anti-affinity
form-anti-affinity-about = Keeps its pods away from each other, or from other pods.
form-own-pods = Its own pods
form-pods-of = Pods of { $name }
form-those-pods = Pods with
form-within = In the same
form-tolerations = Tolerations
form-tolerations-about = Lets its pods onto nodes with a taint.
form-example = an example
form-every-taint = Every taint
form-taint = Taint
form-effect = Effect
form-any-effect = Any effect
form-seconds = Stays for, in seconds
form-disks = Disks
form-disks-about-set = Each replica gets its own, which never leaves its zone.
form-disks-about-shared = One claim, which all its pods share.
form-disks-stay = A change makes the StatefulSet again. The disks that exist stay as they are.
form-disk-shared = All its pods share this claim. A ReadWriteOnce disk serves one node at a time.
form-claim-elsewhere = This claim is not here to edit.
form-size = Size
form-class = Class
form-default-class = The default class
form-budget = Budget
form-budget-about = Limits how many of its pods a drain may take at once.
form-bound = Bound
form-may-go = how many may go
form-must-stay = how many must stay
form-pods-or-share = Pods, or a share
form-covered-pods = Pods that it covers

## Nodes and node groups

form-instance-type = Instance type
form-machine = { $cpus } vCPU, { $memory } GiB
form-node-cpu = CPU for pods
form-node-memory = Memory for pods
form-node-pods = Pod slots
form-desired = Nodes
form-min = At least
form-max = At most
form-zones = Zones
form-capacity-type = Purchase
form-spot = cheaper, and can be taken back
form-node-labels = Its nodes' labels

## A pod that is carried over the nodes

placing-move-hint = Drag a pod
placing-move-hint-rest = { " " }over the nodes, to see where it would fit.
placing-menu = Put on a node…
placing-carrying = Choosing a node for { $pod }
placing-help = Click a node, or use the arrow keys and Enter.
placing-tally = fits { $count } of { $nodes }
placing-fits = would fit
placing-is-here = is here now
placing-ended = { $pod } has ended or is on its way out, so it is not placed again.
placing-static = { $pod } is a static pod. Its node's kubelet runs it, with no scheduler.

## The dialog of a drop

placing-title = Put { $pod } on { $node }
placing-would-fit = It would fit here. Only the scheduler places a pod, so it has to be led to this node.
placing-trying = Trying edits, each by a re-run…
placing-verified = Each of these was run. It put the pod there, and left no other Pending. An edit of the starting setup replays everything, so disks too may be made elsewhere.
placing-none = No edit was found that puts it there
placing-no-edit = No change to its rules, its requests or the node lifts that.
placing-disk-stays = A disk never leaves its place, and its pod goes only where the disk can be attached. Bring a node to the disk, or delete the claim and start again without its data.
placing-daemon = A DaemonSet makes one pod for each node, and ties it to that node by name.
placing-in-the-past = The board shows an earlier moment. Go to the end, where changes are made.
placing-tried = Tried: { $edit }. { $why }
placing-step-fails = A step would fail.
placing-goes-elsewhere = The pod would not end up there.
placing-loses = It would lose { $what }.
placing-strands = Another pod would be Pending ({ $what }).
placing-strands-disk = It would strand a disk: { $what }.
placing-nothing-else = Nothing else moves.
placing-move = Also moves { $pods }: { $from } → { $to }
placing-pods-of = { $count ->
    [one] a pod
   *[other] { $count } pods
  } of { $workload }
placing-more-moves = And { $count } more.
placing-restarts = Restarts { $count ->
    [one] one other pod
   *[other] { $count } other pods
  }.

## Its edits. Each can follow another in one sentence

placing-both = { $first }, and { $second }
placing-uncordon = uncordon { $node }
placing-recover = recover { $node }
placing-untaint = take the taint { $taint } off { $node }
placing-tolerate = let { $workload } tolerate { $taint }
placing-label = label { $node } with { $label }
placing-unselect = take { $key } out of the nodeSelector of { $workload }
placing-admit = widen the node affinity of { $workload } to take in { $node }
placing-lower = lower the { $resource } request of { $workload } to { $amount }
placing-grow = make { $node } larger ({ $resource }: { $amount })
placing-max-skew = raise the maxSkew of { $workload } to { $skew }
placing-schedule-anyway = make the spread of { $workload } ScheduleAnyway
placing-soften = make the { $field } of { $workload } a preference
placing-delete = delete { $pod }, so that it is placed again
placing-cordon-others = delete { $pod } while the other nodes are cordoned
placing-prefer = have { $workload } prefer { $node }
placing-pin = pin { $workload } to { $node }
