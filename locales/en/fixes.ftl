## What a fix does

fix-both = { $first }; { $second }
fix-needless-placed = It needs no fix: later in this step it gets node { $node }.
fix-needless-gone = It needs no fix: later in this step it is deleted.
fix-needless-admitted = It needs no fix: later in this step its pods are no longer refused.
fix-remove = Remove { $field }
fix-remove-rule = Remove the rule
fix-select = Select the pods by { $labels }
fix-select-nodes = Select nodes by { $label }
fix-own-namespace = Let the rule look in { $own }
fix-topology-key = Use the topology key { $key }
fix-max-skew = Set maxSkew to { $skew }
fix-min-domains = Set minDomains to { $count }
fix-honor-taints = Set nodeTaintsPolicy to Honor
fix-honor-affinity = Count only the nodes that the node affinity allows
fix-revisions-apart = Add { $key } to matchLabelKeys
fix-stop-first = Roll out with maxSurge 0 and maxUnavailable 1
fix-soften-spread = Change the spread rule to ScheduleAnyway
fix-harden-spread = Change the spread rule to DoNotSchedule
fix-add-spread = Add a spread rule over { $key }
fix-soften-term = Make the { $side } of { $workload } a preference
fix-require = Make the preference a requirement
fix-drop-selector = Drop { $key } from the nodeSelector
fix-tolerate = Tolerate the taint { $taint }
fix-toleration-seconds = Leave a dead node after five minutes
fix-priority = Give it the priority class system-node-critical
fix-scale =
    Scale to { $replicas } { $replicas ->
        [one] replica
       *[other] replicas
    }
fix-replace-pods = Delete { $pods }, to be placed afresh
fix-add-requests = Request 100m CPU and 128Mi of memory for each container
fix-add-limits = Give each container CPU and memory limits
fix-lower-request = Lower the pod's { $resource } request to { $amount }
fix-cap-memory =
    { $times ->
        [1] Lower the memory limits to the requests
       *[other] Lower the memory limits to { $times } times the requests
    }
fix-raise-quota = Raise the quota { $quota }
fix-widen-range = Widen the LimitRange { $range }
fix-allow-one = Set the budget to maxUnavailable 1
fix-delete-budget = Delete the budget { $budget }
fix-annotation = Set { $field } to "{ $value }"
fix-uncordon = Uncordon { $node }
fix-untaint = Remove the taint { $taint } from { $node }
fix-recover = Bring { $node } back
fix-label-node = Label { $node } with { $label }
fix-add-nodes =
    Add { $count } { $count ->
        [one] node
       *[other] nodes
    } like { $model }
fix-add-nodes-in =
    Add { $count } { $count ->
        [one] node
       *[other] nodes
    } in { $zones }
fix-add-larger-nodes =
    Add { $count } { $count ->
        [one] node
       *[other] nodes
    } whose allocatable { $resource } is { $amount }
fix-min-size = Raise the minimum size of { $group } to { $size }
fix-max-size = Raise the maximum size of { $group } to { $size }
fix-desired-size =
    Grow { $group } to { $size } { $size ->
        [one] node
       *[other] nodes
    }
fix-add-groups =
    { $count ->
        [1] Add a node group like { $group } in { $zones } alone
       *[other] Add a node group like { $group } for each of { $zones }
    }
fix-name-prefix = Name the group by a prefix
fix-destroy-first = Turn off create_before_destroy
fix-bind-late = Set { $class } to WaitForFirstConsumer
fix-add-class = Add the StorageClass { $class }
fix-use-class = Use the StorageClass { $class }
fix-add-claim = Add the claim { $claim }
fix-use-claim = Mount the claim { $claim }
fix-give-up-disk = Give up the disk of { $claims }
fix-retain = Set the reclaim policy to Retain
fix-delete-disk = Delete the disk

## What it costs

cost-both = { $first } { $second }
cost-none = Gives up nothing.
cost-if-meant = Gives up nothing, if that is what was meant.
cost-rule-takes-effect = The rule takes effect. If it is a hard one, a pod that cannot meet it waits.
cost-may-wait = A pod stays Pending when the place that the rule asks for has no room.
cost-waits-in-outage = While a zone is out, the replicas past maxSkew in each other zone stay Pending.
cost-gathers = While nodes are down or cordoned, replicas gather on the others, and stay there.
cost-fewer-domains =
    Accepts as few as { $count } { $count ->
        [one] domain
       *[other] domains
    }.
cost-less-even = One domain may hold { $skew } pods more than another.
cost-guarantee =
    { $sort ->
        [zone] Gives up the zone guarantee: replicas may gather in one zone.
       *[other] Gives up the guarantee that the pods stand apart.
    }
cost-not-beside = The pods may run far from their partner, or without one.
cost-revisions-share = During a rollout, an old pod and a new one may share a place.
cost-one-down =
    { $replicas ->
        [1] The only replica is down until its replacement is ready.
       *[other] One of the { $replicas } replicas is down until its replacement is ready.
    }
cost-other-budget = Only the pods that { $budget } selects stay protected, and on its terms.
cost-any-node = The pods may run on nodes that the rule kept them from.
cost-reserved-nodes = The pods may use nodes that the taint keeps for something else.
cost-evicted-sooner = A node that is only cut off for five minutes loses these pods.
cost-evicted-by-any = A node that is only cut off for five minutes loses these pods, and so does one with any other NoExecute taint.
cost-preempts = Pods of lower priority are evicted to make room.
cost-fewer =
    Runs { $count } { $count ->
        [one] replica
       *[other] replicas
    } fewer than was asked for.
cost-more = Takes more room, and the application has to work with several replicas.
cost-restart = Those pods restart, and nothing keeps this from happening again.
cost-guess = The amounts are placeholders: put in what the containers really use.
cost-less-reserved = If the pod really needs { $old }, it will be slowed or evicted on a busy node.
cost-oom = A container that needs more is killed.
cost-quota = The namespace may take more of the cluster.
cost-default-class = The pods get the cluster's default in place of that class.
cost-gates = The pods no longer wait for whatever was to open the gates.
cost-default-scheduler = The default scheduler places the pods, by its own rules.
cost-host-port = The pods can no longer be reached on port { $port } of their node. They need a Service.
cost-annotation-works = The autoscaler starts to heed it, which changes the nodes that it may remove.
cost-not-protected = Changes nothing: the nodes are as unprotected as they were.
cost-silenced = The findings that it names are hidden.
cost-uncordon = Undoes whatever the node was cordoned for.
cost-untaint = Any pod may then use the node.
cost-recover = Only possible if the machine can be repaired.
cost-label = Other pods that select this label may go there too.
cost-nodes =
    Pays for { $count } { $count ->
        [one] more node
       *[other] more nodes
    }.
cost-standing-nodes =
    Pays for at least { $count } { $count ->
        [one] node
       *[other] nodes
    } at all times.
cost-new-name = Replaces a group that exists, once. Its name then changes with each replacement, so nothing may select nodes by it.
cost-outage = Each replacement deletes the group's nodes before it makes new ones: an outage.
cost-new-disks-only = On a running cluster the class has to be recreated, and disks that exist stay where they are.
cost-any-zone = New disks may be made in any zone.
cost-driver = Needs the driver { $driver } in the cluster.
cost-other-class = The disks are of that class's type and price. On a running cluster the claims have to be recreated.
cost-new-disk = Makes an empty disk. Its size, 10Gi, is a placeholder.
cost-empty-disk = Loses the disk's data: the pod starts with an empty one.
cost-disk-left = The pod starts with an empty disk. The old one stays behind with its data, and is still billed.
cost-range = The new bounds hold for every pod of the namespace.
cost-data = Loses the disk's data for good.
cost-billed = A disk outlives its claim, and is billed until someone deletes it.
