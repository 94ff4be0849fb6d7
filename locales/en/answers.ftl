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
outage-unknown = The cluster ran into one of Skewlab's limits, so the outcome is unknown.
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
odds-trouble-named-pending = { $pods } Pending
odds-trouble-pending = a pod of { $workload } Pending
odds-trouble-short = { $workload } short of ready pods
odds-trouble-skewed = { $workload } past its maxSkew
odds-trouble-one-zone = all of { $workload } in one zone
odds-error = it ends in an error
odds-ending = { $shape } by zone, { $state }
odds-named-pending = { $pods } Pending
odds-pending = { $count } Pending
odds-ready = { $ready } of { $desired } ready
odds-skewed = past maxSkew
odds-one-zone = all in one zone
odds-all-ready = all ready
