## The outage matrix

outage-lose-zone = Lose zone { $zone }
outage-lose-node = Lose node { $node }
outage-drain = Drain { $node }
outage-roll-out = Roll out
outage-add-replica = Add a replica
outage-install = Install from scratch
outage-or-alike =
    { $title } (or { $others } { $others ->
        [one] node
       *[other] nodes
    } like it)
outage-unknown = The cluster refused the command or ran into one of Skewlab's limits, so the outcome is unknown.
outage-already-down = It has no ready pod to begin with.
outage-unharmed = It loses no ready pod.
outage-rolls = It rolls out in { $time }, never below { $lowest } of { $desired } ready.
outage-grows = The new replica is ready after { $time }.
outage-installs = All its pods are ready after { $time }.
outage-dips = It falls to { $lowest } of { $desired } ready, and has recovered after { $time }.
outage-goes-down = It drops to zero ready pods, and has recovered after { $time }.
outage-drain-stuck = The drain never ends, as one of its pods cannot be evicted. { $last } of { $desired } are ready.
outage-rollout-stuck = The rollout never ends. { $last } of { $desired } are ready, old pods among them.
outage-never-grows = The new replica never becomes ready: it stays at { $last } of { $desired }.
outage-never-installs = Installed afresh, it gets no further than { $last } of { $desired } ready.
outage-never = It falls to { $lowest } of { $desired } ready and never recovers: it stays at { $last }.

## Odds

odds-headline = { $share } { $trouble }.
odds-share-all = All { $runs } runs leave
odds-share-about =
    About { $part } { $part ->
        [one] run
       *[other] runs
    } in { $of } { $part ->
        [one] leaves
       *[other] leave
    }
odds-share =
    { $hits } of { $runs } runs { $hits ->
        [one] leaves
       *[other] leave
    }
odds-trouble-error = the scenario past one of Skewlab's limits
odds-trouble-step = step { $step } failed
odds-trouble-step-names-pod = step { $step } failed: it names a pod that has another name in each run
odds-trouble-named-pending = { $pods } Pending
odds-trouble-pending = a pod of { $workload } Pending
odds-trouble-short = { $workload } short of ready pods
odds-trouble-skewed = { $workload } past its maxSkew
odds-trouble-one-zone = all of { $workload } in one zone
odds-error = it ends in an error
odds-step-fails = step { $step } fails: { $command }
odds-after-failure = { $ending }, after step { $step } failed
odds-ending = { $shape } by zone, { $state }
odds-named-pending = { $pods } Pending
odds-pending = { $count } Pending
odds-ready = { $ready } of { $desired } ready
odds-skewed = past maxSkew
odds-one-zone = all in one zone
odds-all-ready = all ready

## The tabs above the board

answers-views = Views of the cluster
answers-placement = Placement
answers-findings = Findings
answers-outages = Outages
answers-odds = Odds
answers-compare = Compare
answers-back-to-outages = Back to the outages
answers-back-to-odds = Back to the odds
answers-stale = The text does not run, so there is nothing new to say about it.
answers-progress = Progress
answers-stop = Stop
answers-resume = Resume
answers-line = line { $line }
answers-not-listed =
    { $count } more { $count ->
        [one] is
       *[other] are
    } not listed.
answers-fit-fits = Could go here
answers-fit-crowded = Pods in the way
answers-fit-barred = Ruled out

## Findings and fixes

answers-findings-title = What is silently wrong
answers-findings-about = Mistakes that Kubernetes accepts without a word, in the cluster after the last step.
answers-findings-none = Nothing found.
answers-findings-serious = Serious
answers-findings-warning = Warning
answers-findings-note = Note
answers-findings-manual = What the manual says
answers-findings-silence = To silence it, annotate the object with skewlab/ignore: { $rule }
answers-findings-omitted =
    { $count } more { $count ->
        [one] is
       *[other] are
    } not listed. skewlab check lists them all.
answers-findings-silenced =
    { $count } { $count ->
        [one] is
       *[other] are
    } silenced by an annotation.
answers-fixes-find = Find fixes
answers-fixes-none = No edit that Skewlab knows cured it in a re-run without stranding something else.
answers-fixes-untried = Skewlab knows no edit to try for this.
answers-fixes-verified = Each worked in a re-run, and stranded nothing else.
answers-fixes-apply = Apply
answers-fixes-apply-named = Apply: { $fix }
answers-fixes-cost = Cost:
answers-fixes-diff = The change
answers-fixes-brings = New finding: { $finding }

## The outages' tab

answers-outages-title = What survives an outage
answers-outages-about = Each event is played after the last step. A cell has the fewest ready pods and the time to recover.
answers-outages-event = Event
answers-outages-cell = { $event }, { $workload }:
answers-outages-hint = Point at a cell to read it. Choose it to open it as a scenario.
answers-outages-left = The outage's steps are removed.
answers-outages-never = never
answers-outages-stuck = stuck
answers-outages-waiting = Not tried yet
answers-outages-unconcerned = Does not apply
answers-outages-survives = Every workload keeps the pods that it needs, and recovers from every event.
answers-outages-nothing-runs = Nothing runs: no workload has a ready pod to begin with.
answers-outages-some-down =
    { $count } { $count ->
        [one] workload has
       *[other] workloads have
    } no ready pod to begin with.
answers-outages-failures =
    In { $count } { $count ->
        [one] cell
       *[other] cells
    } a workload falls below what it needs, gets stuck or never gets the pods that it asks for.
answers-outages-key-good = Unharmed
answers-outages-key-dips = Keeps what it needs, and dips or stays short
answers-outages-key-bad = Falls below what it needs, is stuck or cannot grow
answers-outages-key-down = No ready pod to lose
answers-outages-method = What is lost or drained stays away. A workload needs one ready pod, a StatefulSet of three or more a majority, unless its annotation skewlab/needs says otherwise. Times count from the event, with the start and stop that probes, preStop and annotations give each pod. For a new replica, a peak or an installation, the count is the final one.
answers-outages-more-workloads =
    { $count } more { $count ->
        [one] workload fares
       *[other] workloads fare
    } no worse than these. skewlab check --survive lists every failure.
answers-outages-more-events =
    { $count } more { $count ->
        [one] event does
       *[other] events do
    } no more harm than those listed.

## The odds' tab

answers-odds-title = What chance decides
answers-odds-about = Ties, the order of a rollout and an Auto Scaling group's zones are left to chance. These are the model's odds, not a measurement of a real cluster.
answers-odds-more = Run { $count } more
answers-odds-open = Open such a run
answers-odds-seed = Open such a run: seed { $seed }
answers-odds-left = The seed is as it was.
answers-odds-calm = None of { $runs } runs ends with a pod Pending, a spread broken or a workload in one zone.
answers-odds-always-fails = Step { $step } fails in every run, so the odds are of what it leaves behind.
answers-odds-can-skew = A rollout of { $workload } can end skewed.
answers-odds-restart = Restart it and count again
answers-odds-pinned = The pinned scenario, for comparison
answers-odds-run = The run
answers-odds-nodes = Nodes
answers-odds-others =
    { $count } more { $count ->
        [one] run ends
       *[other] runs end
    } in rarer ways.
answers-odds-method = Seeds 1 to { $runs }, each after the last step. A workload's ready pods are counted by zone, the fullest first.

## The comparison's tab

answers-compare-title = Before and after
answers-compare-about = Pin what the board shows, then change something or move along the timeline.
answers-compare-pin = Pin this
answers-compare-pin-again = Pin this instead
answers-compare-restore = Restore its text
answers-compare-unpin = Unpin
answers-compare-pinned = Pinned
answers-compare-now = Now
answers-compare-same = Nothing differs yet.
answers-compare-totals = In all
answers-compare-ready = Ready pods
answers-compare-pending = Pending pods
answers-compare-nodes = Nodes that are up
answers-compare-zones = Requests by zone
answers-compare-memory = Memory
answers-compare-no-zone = No zone
answers-compare-pending-for = { $count } Pending: { $why }
answers-compare-unready = { $count } not ready
answers-compare-lost = { $count } on a node that is down
answers-compare-no-pods = No pods
answers-compare-zone-down = The zone is down
answers-compare-nodes-down =
    { $count } { $count ->
        [one] node is
       *[other] nodes are
    } down
answers-compare-move = { $node } { $change }
answers-compare-new = new
answers-compare-gone = gone
answers-compare-changed = changed

## The inspector

inspector-overview = Overview
inspector-back = Back to the overview
inspector-show-yaml = Show YAML
inspector-actions = Actions
inspector-autoscaler = The autoscaler
inspector-object = The object in the cluster
inspector-stranded = No node that takes pods can attach this disk. Bring one back to its zone, or give it up: without its claim, a StatefulSet's pod starts again with an empty disk.
inspector-delete-claim = Delete its claim
inspector-orphan = No claim will use this disk again. It keeps its data, and its place on the bill, until it is deleted.
inspector-delete-disk = Delete the disk
inspector-orphaned = Orphaned, with no PersistentVolume
inspector-refused = Pods never created
inspector-why-pending = Why Pending?
inspector-why-here = Why here?
inspector-why-refused = Why no pod?
inspector-triage = Triage
inspector-scores = Scores
inspector-chosen = Chosen
inspector-grid = Nodes by rules
inspector-grid-past = As things stood when it was scheduled. The marks on the board say where it could go now.
inspector-fixes = Fixes
inspector-passes = passes
inspector-fails = fails
inspector-not-tried = not tried
inspector-admits = Nodes that pass
inspector-and-alike = { $node } and { $count } more like it
inspector-domain = Domain
inspector-pods = Pods
inspector-skew = Skew if placed
inspector-fact-node = Node
inspector-fact-requests = Requests
inspector-fact-limits = Limits
inspector-fact-qos-class = QoS class
inspector-fact-priority = Priority
inspector-fact-claims = Claims
inspector-fact-claim = Claim
inspector-fact-labels = Labels
inspector-fact-latest-events = Latest events
inspector-fact-allocatable = Allocatable
inspector-fact-taints = Taints
inspector-fact-zone = Zone
inspector-fact-size = Size
inspector-fact-storageclass = StorageClass
inspector-fact-reclaim-policy = Reclaim policy
inspector-fact-access-modes = Access modes
inspector-fact-in-the-cloud = In the cloud
inspector-largest-cpu = Largest CPU requests
inspector-largest-memory = Largest memory requests
inspector-disk-slots = Disk slots
inspector-a-month = { $price } a month
inspector-move-untick = Untick a zone
inspector-move-untick-rest = { " " }of a node group, to see its plan.
inspector-move-drag = Drag a node
inspector-move-drag-rest = { " " }by its name to another zone. Disks stay behind.
inspector-move-flip = Flip a rule
inspector-move-flip-rest = { " " }above the zones, and see what moves.
inspector-move-click = Click a pod
inspector-move-click-rest = { " " }to learn why it is there, or why it is Pending.
inspector-workloads = Workloads
inspector-totals =
    { $pods } { $pods ->
        [one] pod
       *[other] pods
    }, { $nodes } { $nodes ->
        [one] node
       *[other] nodes
    }
inspector-no-workloads = No workload yet. Add one above the board, or paste a manifest or a whole chart.
inspector-assumptions = Assumptions
inspector-fewer = Fewer replicas of { $name }
inspector-more = More replicas of { $name }
inspector-ready = { $ready }/{ $desired } ready
inspector-cost = Cost a month
inspector-cost-nodes = Nodes
inspector-cost-disks = Disks
inspector-cost-orphans = Orphaned disks
