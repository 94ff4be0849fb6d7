## What an event does to a workload

outage-both = { $first } { $second }
outage-peak = Peak load
outage-peak-alone = Its own peak load
outage-peaks = All { $desired } pods of its autoscaler's maximum are ready after { $time }.
outage-never-peaks = Its autoscaler asks for { $desired } pods, and it gets no further than { $last } ready.
outage-below-need = It falls to { $lowest } of { $desired } ready, below the { $needs } that it needs, and has recovered after { $time }.
outage-never-below-need = It falls to { $lowest } of { $desired } ready, below the { $needs } that it needs, and never recovers: it stays at { $last }.
outage-accepted = Its annotation skewlab/needs accepts that.
outage-new-nodes-or-short = Without new nodes it would stay at { $last } of { $desired }.
outage-new-nodes-or-stuck = Without new nodes it would be stuck.
outage-quoted = "{ $event }"
outage-fails = { $kind } { $workload } does not survive "{ $event }". { $course }
outage-stays-short = { $kind } { $workload } keeps what it needs through "{ $event }", but stays short. { $course }
outage-wants-node = { $kind } { $workload } needs another node for "{ $event }". { $course }
outage-needs-new-nodes = { $kind } { $workload } gets through "{ $event }" only because new nodes arrive. { $course }
outage-likewise = The same goes for { $events }.
outage-unknown-node = Another node would take the pod, and the input does not say how many nodes there can be. Add your nodes or node groups to be sure.
outage-curable = An edit cures it: { $fix }.
outage-why-pending = A new pod stays Pending. { $why }
outage-why-disk = A new pod goes to node { $node }, and cannot attach the ReadWriteOnce disk of claim { $claim }, which is held on node { $holder }.
outage-why-pod = It waits for pod { $pod }. { $why }
outage-why-budget = Budget { $budget } holds pod { $pod } on the node.

## The outages' tab

answers-outages-no-new-nodes = No new nodes
answers-outages-no-new-nodes-about = No machine launches, neither for an autoscaler nor in place of a lost one.
answers-outages-with-new-nodes = { $time } +nodes
answers-outages-short =
    In { $count } { $count ->
        [one] cell
       *[other] cells
    } a workload keeps what it needs, and lacks the rest for good.
answers-outages-more-setbacks =
    { $count } more { $count ->
        [one] setback is
       *[other] setbacks are
    } no worse than those listed.

## Findings about rollouts, autoscalers and budgets

rule-rollout-hangs = The next rollout hangs
rule-no-room-at-maximum = An autoscaler's maximum cannot run
rule-budget-blocks-at-minimum = A budget allows nothing at minReplicas
rule-budget-selects-job = A budget also selects a Job's pods
rule-replicas-under-autoscaler = replicas is set under an autoscaler
rule-autoscaler-lacks-request = An autoscaler's pods lack the request that it needs
rule-spread-over-one-node = One node satisfies a hard spread
rule-autoscaler-target-missing = An autoscaler's target does not exist
rule-autoscalers-overlap = Several autoscalers share the same pods
rule-needs-invalid = skewlab/needs has an invalid value
finding-hangs = The next rollout of { $workload } hangs.
finding-may-hang = The next rollout of { $workload } can hang: it did with { $hung } of { $tried } seeds, such as seed { $seed }.
finding-old-pods-stay = Its maxUnavailable comes to 0, so no old pod leaves until a new one is ready.
finding-on-twin-nodes = This rests on a second node in the disk's zone, which was added to the starter cluster for the trial. Add your own nodes to be sure.
finding-on-fixed-nodes = Nothing in the input adds nodes. If the cluster has Cluster Autoscaler, add it and its node groups.
finding-next-rollouts-untried =
    For { $count } { $count ->
        [one] workload
       *[other] workloads
    } it was not tried whether the next rollout hangs, as that would take too long.
finding-peak = The autoscaler of { $workload } has { $field } { $most }, and only { $fit } of those pods can run.
finding-peaks = The maximums of { $workloads } each fit alone, but not all at once: { $workload } then has { $fit } pods of its { $field } { $most }.
finding-peak-result = Nothing shows it until the load comes.
finding-peak-unjudged = At their autoscalers' maximums, pods of { $workloads } need more nodes than are there, and the input does not say how many there can be. Add your node groups to have that judged.
finding-peaks-untried =
    The maximum of { $count } { $count ->
        [one] autoscaler
       *[other] autoscalers
    } was not tried, as that would take too long.
finding-budget-is-minimum = That is the { $field } of the autoscaler { $autoscaler }.
finding-budget-at-minimum =
    Budget { $budget } has { $field } { $value }, which allows no eviction once { $workload } is at { $least } { $least ->
        [one] replica
       *[other] replicas
    }, the fewest that its autoscaler runs ({ $bound }).
finding-budget-at-minimum-result = While load is low, a drain of their node never ends, a node group's update fails, and Cluster Autoscaler keeps the node.
finding-budget-job = Budget { $budget } selects the pods of { $workload }, and also those of { $kind } { $job }.
finding-budget-job-result = It works out { $field } from its pods' owners, and a Job has no scale. While such a pod exists, even a completed one, the budget allows no eviction, and a drain never ends.
finding-budget-job-runs = It works out { $field } from its pods' owners, and a Job has no scale. Each time that the Job runs, the budget allows no eviction until the Job has been deleted.
finding-budget-job-counts = A running pod of the Job counts as available, so a drain may take { $workload } below minAvailable.
finding-replicas-set = The manifest of { $workload } sets replicas to { $replicas }, although { $kind } { $autoscaler } sizes it.
finding-replicas-set-result = Each apply resets it to { $replicas }, whatever the load, until the autoscaler has scaled it again.
finding-lacks-request = The autoscaler { $autoscaler } aims at a utilization of { $resource }, and in { $workload } there is no { $resource } request for { $containers }.
finding-lacks-request-never = A utilization is a share of the request, so the metric fails, and the autoscaler never follows the load.
finding-lacks-request-never-in = A utilization is a share of the request, so that metric fails. The others can still scale it out, but it never scales in.
finding-no-target = The autoscaler { $autoscaler } is for { $kind } { $target }, and its scaleTargetRef matches no object.
finding-nearest-target = The nearest is { $nearest }.
finding-no-target-result = It scales nothing, not even to its minimum.
finding-target-elsewhere = This rests on the workloads in the input. If its target is in other files, add those.
finding-autoscalers-overlap = The autoscalers { $autoscalers } are about the same pods.
finding-autoscalers-overlap-result = Each reports AmbiguousSelector, and none follows the load.
finding-one-node = The spread rule of { $workload } has only { $domain } to count, and no minDomains.
finding-one-node-result = The rule is met with all { $most } pods there. None is Pending, so no second node is ever added, and one failure takes them all.
finding-scaled-in = Its autoscaler left it so when it scaled in from { $before } to { $after }: the pods that go are picked with no regard to the rule.
finding-needs = The annotation skewlab/needs of { $workload } is "{ $value }", which is neither a number of pods, such as "2", nor a percentage, such as "50%".
finding-needs-result = Outages are judged as if it were not there.
finding-needs-more = The annotation skewlab/needs of { $workload } asks for { $count } pods, and it is sure of only { $replicas }.
finding-needs-more-result = It has less than it needs even with no outage.

## Their fixes

fix-bound = Set { $field } of { $autoscaler } to { $replicas }
fix-start-first = Roll out with maxSurge 1 and maxUnavailable 0
fix-recreate = Roll out with the strategy Recreate
fix-add-budget = Add a budget with maxUnavailable 1
fix-narrow-budget = Add { $label } to the budget's selector
fix-exclude-jobs = Leave the pods of Jobs out of the budget's selector
fix-add-missing-requests = Give each container the request that the autoscaler needs
fix-target = Aim it at { $target }
fix-delete-autoscaler = Delete the autoscaler { $autoscaler }
cost-other-autoscaler = Its metrics and bounds no longer count, unless they are moved to the other autoscaler.
cost-lower-peak = Under the highest load, each pod has more to do.
cost-surge = A rollout needs room for one more pod, and an old and a new pod run side by side.
cost-recreate = At each rollout all its pods are down until the new ones are ready.
cost-slower-drain = A drain waits for each replacement to be ready.
cost-job-evicted = The budget no longer protects the Job's pods.
cost-replicas-removed = On a running cluster the first apply without it drops to one replica for a moment, unless the field is first removed with kubectl apply edit-last-applied.
cost-usual-need = It then needs one ready pod, or a majority if it is a StatefulSet of three or more.
