## The rules' titles

rule-selector-matches-nothing = A selector matches no pod
rule-selector-misses-own-pods = A spread rule does not count its own pods
rule-topology-key-missing = Nodes lack a topology key
rule-max-skew-too-large = maxSkew is too large to bind
rule-min-domains-missing = A zone is lost, and there is no minDomains
rule-min-domains-unreachable = minDomains cannot be reached
rule-unusable-domain-counted = Unusable nodes count as a domain
rule-rollout-can-end-skewed = A rollout can end skewed
rule-spread-out-of-balance = Pods stand outside their spread rule
rule-more-replicas-than-domains = More replicas than anti-affinity allows
rule-no-room-to-surge = A rollout has no room to surge
rule-preference-not-met = A preferred rule was not met
rule-replicas-pinned = All replicas are pinned to one place
rule-replicas-together = All replicas ended up in one place
rule-immediate-binding = Immediate binding in several zones
rule-storage-class-missing = The StorageClass of bound disks is missing
rule-reclaim-policy-delete = Stateful data goes with its claim
rule-released-disk = A released disk is still billed
rule-group-may-leave-zone = A node group may leave a disk's zone
rule-multi-zone-group = One multi-zone group under zonal disks
rule-fixed-group-name = A fixed group name with create_before_destroy
rule-no-requests = No resource requests
rule-request-too-large = A request is larger than any node
rule-memory-limits-over-node = Memory limits are far over a node
rule-long-toleration = A long toleration of dead nodes
rule-node-no-longer-matches = A pod's rules no longer match its node
rule-budget-allows-no-disruption = A budget allows no disruption
rule-autoscaler-annotation-ignored = An autoscaler annotation does nothing
rule-unknown-finding-name = skewlab/ignore names no finding

## Shared pieces

finding-domains =
    { $sort ->
        [node] { $count } { $count ->
                [one] node
               *[other] nodes
            }
        [zone] { $count } { $count ->
                [one] zone
               *[other] zones
            }
       *[other] { $count } { $count ->
                [one] value
               *[other] values
            } of { $key }
    }
finding-domain =
    { $sort ->
        [node] node { $value }
        [zone] zone { $value }
       *[other] { $key }={ $value }
    }
finding-more = { $count } more
finding-on-starter = This rests on the starter cluster's three nodes. Add your own nodes to be sure.
finding-on-input = This rests on the pods in the input. If the ones that it means are in other files, add those.
finding-rollouts-untried =
    The rollouts of { $count } { $count ->
        [one] Deployment
       *[other] Deployments
    } were not tried, as that would take too long.
finding-node-unselected = node { $node } does not match the pod's node affinity
finding-node-tainted = node { $node } has the taint { $taint }, which the pod does not tolerate
finding-node-cordoned = node { $node } is cordoned
finding-node-lacks = node { $node } does not have the label { $label }
finding-rule-does-nothing = The rule counts nothing, so every replica may land in one place, and one failure can take them all.
finding-preference-does-nothing = The rule has no effect on where the pods go.
finding-no-node-accepts = No node passes, so its pods stay Pending.
finding-ceiling = At most { $ceiling } of its { $replicas } replicas can be placed. The rest stay Pending.
finding-ceiling-later = Once the pods there are replaced, as in a drain or a rollout, at most { $ceiling } of its { $replicas } replicas can be placed.
finding-ceiling-reached = That caps its replicas at { $ceiling }, however much room the other nodes have. Any further one stays Pending.
finding-rollout-hangs = A rollout hangs: the new pod waits for an old one to leave, and no old one may leave until the new one is ready.
finding-stays-so = Nothing moves them. Losing { $domain } takes { $most } of the { $replicas } replicas.
finding-not-retried = A preference is one score among several, and is weighed only once. They stay where they are.

## Selectors and topology keys

finding-selector =
    { $nearest ->
        [none] The selector { $selector } of { $workload } matches no pod.
       *[other] The selector { $selector } of { $workload } matches no pod. The nearest real label is { $nearest }.
    }
finding-selector-absent = A rule of { $workload } has no labels in its labelSelector, so it counts no pod.
finding-selector-namespace = The anti-affinity of { $workload } looks for its own pods in { $listed }, but they are in the namespace { $own }.
finding-affinity-never-met = Its new pods stay Pending until such a pod runs.
finding-selector-misses =
    { $nearest ->
        [none] The spread selector { $selector } of { $workload } matches the pods of { $other }, and not its own.
       *[other] The spread selector { $selector } of { $workload } matches the pods of { $other }, and not its own, which have { $nearest }.
    }
finding-selector-misses-result = Placing a replica changes no count, so all of them may go to the same place.
finding-key-nowhere =
    { $nearest ->
        [none] No node that { $workload } could use has the label { $key }.
       *[other] No node that { $workload } could use has the label { $key }. They do have { $nearest }.
    }
finding-key-partly = A rule of { $workload } needs the label { $key }, which is missing from { $nodes }.
finding-key-partly-unused = Its pods never go there, however full the other nodes are.
finding-key-partly-shared = The rule does not apply there, so any number of replicas may gather on such a node.
finding-key-partly-unweighed = The preference does not count the pods on such a node.

## Spread

finding-max-skew = { $workload } has maxSkew { $skew }, and the rule counts only { $pods } pods.
finding-max-skew-result = The rule is met even with all of them in { $domain }, so it never refuses a node.
finding-one-zone = The zone spread of { $workload } has only { $zone } to count, and no minDomains.
finding-zone-lost = The zone spread of { $workload } does not count { $zones }, for lack of a node there, and has no minDomains.
finding-zone-lost-result = The rule is met with { $left }, and { $most } pods in one. They stay there when another zone comes up.
finding-min-domains = { $workload } asks for minDomains { $wanted }, and has only { $found } to go to.
finding-unusable-domain = The spread rule of { $workload } counts { $domain }, which it cannot use: { $why }.
finding-rollout = During a rollout, the spread rule of { $workload } counts the old pods with the new.
finding-rollout-result = In a trial, rollout { $rollout } left the replicas { $counts } over { $domains }, past maxSkew { $skew }. Nothing evens that out.
finding-imbalance = { $workload } has { $most } pods in { $fullest } and { $least } in { $emptiest }, past maxSkew { $skew }.

## Affinity

finding-too-few-domains = { $workload } has { $replicas } replicas that must keep apart, and only { $room } for them.
finding-no-surge = The replicas of { $workload } must keep apart and need all of its { $room }, and its maxUnavailable comes to 0.
finding-shared = { $workload } prefers its replicas apart, yet { $most } share { $fullest } while { $empty } has none.
finding-not-beside =
    { $workload } prefers to run near { $other }, and has { $count } { $count ->
        [one] pod
       *[other] pods
    } elsewhere.
finding-not-preferred =
    { $workload } prefers nodes such as { $node }, and has { $count } { $count ->
        [one] pod
       *[other] pods
    } elsewhere.
finding-prefers-nothing = No node that { $workload } could use matches its preferred node affinity.
finding-prefers-closed = { $workload } prefers nodes that it cannot use: { $why }.
finding-pinned = The { $replicas } replicas of { $workload } are all tied to { $domain }, by { $by }.
finding-pinned-result = Losing { $domain } takes them all at once.
finding-together = The { $replicas } replicas of { $workload } all share { $domain }, and no rule keeps them apart.

## Disks and node groups

finding-immediate = StorageClass { $class } makes each disk at once, in one of { $zones } zones, before its pod has a node.
finding-immediate-result = The pod must follow its disk, and stays Pending if its rules or a lack of room keep it out of that zone.
finding-class-missing =
    StorageClass { $class } does not exist, and is named by { $count } { $count ->
        [one] bound claim
       *[other] bound claims
    }, such as { $claim }.
finding-class-missing-result = The bound disks go on working. A new replica, a new claim or a fresh install stays Pending.
finding-class-not-dumped = The dump has no StorageClass, so it does not tell whether { $class } still exists. Add the output of: kubectl get sc -o yaml
finding-reclaim =
    The reclaim policy is Delete for { $count } { $count ->
        [one] disk
       *[other] disks
    } of { $workloads }.
finding-reclaim-result = Deleting a claim, or its namespace, destroys the disk and its data.
finding-released = Volume { $volume } ({ $size }) is Released: its claim { $claim } is gone.
finding-forgotten = Disk { $disk } ({ $gib } GiB) has outlived its volume { $volume }, so nothing in the cluster shows it.
finding-released-result = No new claim will get it, and it is billed until someone deletes it.
finding-may-leave =
    Node group { $group } may shrink to { $min } { $min ->
        [one] node
       *[other] nodes
    } over { $count } { $count ->
        [one] zone
       *[other] zones
    }, and its pods have disks in { $zones }.
finding-outside-zones = Node group { $group } does not list { $zones }, where it still has a node and its pods have disks.
finding-may-leave-result = The group knows nothing of disks. A zone left without a node strands the pod whose disk is there: this concerns { $pods }.
finding-multi-zone = Node group { $group } spans { $count } zones, and carries pods that a disk ties to one: { $pods }.
finding-multi-zone-result = An autoscaler cannot pick a new node's zone. A pod that needs room beside its disk may get no node, or one in another zone.
finding-fixed-name = { $address } has the fixed name { $group }, and create_before_destroy.
finding-fixed-name-result = A change of subnets or instance types asks for a second group of that name, and every apply fails with a 409.

## Resources and disruption

finding-no-requests = The pods of { $workload } request neither CPU nor memory.
finding-no-requests-result = They are placed on a node however full it is, and are the first to be evicted when memory runs short.
finding-too-large = The { $resource } request of { $workload } is { $asked }, and the largest node that it may use has { $largest }.
finding-memory = The memory limits on node { $node } add up to { $limits }, and it has { $memory }. Those of { $workload } stand furthest above their requests.
finding-memory-result = If the pods use what their limits allow, the node runs out first, and pods that are within their limits are evicted or killed.
finding-toleration = { $workload } tolerates { $taint } for { $seconds } seconds.
finding-toleration-result = When a node dies, its pods stay bound to it for { $minutes } minutes in place of 5, and nothing replaces them.
finding-toleration-endless = { $workload } tolerates { $taint } with no time limit.
finding-toleration-endless-result = When a node dies, its pods stay bound to it until the node is deleted, and nothing replaces them.
finding-mismatch = Pod { $pod } could not be placed where it runs: { $why }.
finding-replacement-pending = It runs on, but no node suits it now, so its replacement will stay Pending.
finding-replacement-moves = It runs on where its rules forbid, and its replacement will go to another node.
finding-budget =
    Budget { $budget } has { $field } { $value } for { $pods } { $pods ->
        [one] pod
       *[other] pods
    }, so it allows no eviction even when all are ready.
finding-budget-bare = Budget { $budget } works out { $field } from its pods' owners, and they have none, so it allows no eviction.
finding-budgets-overlap = Budgets { $other } and { $budget } both select pod { $pod }, and a pod with two budgets cannot be evicted.
finding-budget-result = A drain of their node never ends, a node group's update fails, and the autoscaler keeps the node.

## Annotations

finding-annotation-label = { $key } is written as a label, and the autoscaler reads it only as an annotation.
finding-annotation-misplaced = { $key } is on a { $holder }, and the autoscaler reads it only on a { $reader }.
finding-annotation-unknown =
    { $nearest ->
        [none] Cluster Autoscaler has no annotation { $key }.
       *[other] Cluster Autoscaler has no annotation { $key }. The nearest real one is { $nearest }.
    }
finding-annotation-value = The autoscaler does not understand the value "{ $value }" of { $key }.
finding-annotation-daemon = { $key } is on a DaemonSet's pods, which never keep a node.
finding-annotation-result = The autoscaler keeps or removes nodes as if it were not there.
finding-unknown-name =
    { $nearest ->
        [none] There is no finding named { $name }.
       *[other] There is no finding named { $name }. The nearest is { $nearest }.
    }
finding-unknown-name-result = That name silences nothing.
