## Autoscalers of pods, and the load that drives them

timer-hpa-scales = scales { $name } to { $replicas }, once its window or its rate allows
timer-hpa-looks = looks at its metrics again
timer-keda-window = opens or closes the window of a cron trigger
timer-keda-idle = scales { $name } to { $replicas }, as its cool-down ends
assumed-no-load = A pod autoscaler has metrics only once sim load gives its workload a demand. Until then it holds its bounds and does nothing else.
assumed-load-shared = A workload's ready pods share its load evenly, each up to its limits. Load neither slows a pod nor kills it.
assumed-rollout = An Argo Rollout rolls as a Deployment. Its steps, pauses, analyses, promotions and added anti-affinity are passed over.
assumed-keda-idle = A KEDA trigger is inactive until sim load gives it a value, or its cron window opens, so a workload that may sleep has no pods.
assumed-keda-trigger = The { $trigger } trigger of ScaledObject { $name } is not modelled: it asks for no replicas.
assumed-keda-formula = The scalingModifiers of ScaledObject { $name } are not modelled: each trigger counts by itself.

## The slider

load-label = Load
load-on = Load on { $name }
load-replicas = replicas { $replicas } ({ $least }–{ $most })
load-replicas-help = The replicas that its autoscaler asks for, and its bounds
load-none = is autoscaled, and has no load yet
load-met = meets its target
load-asleep = sleeps until its trigger is active
load-at-minimum = is held at minReplicas
load-at-maximum = needs more than maxReplicas
load-waits-to-shrink = waits before it scales in
load-waits-to-grow = waits before it scales out
load-not-ready =
    { $count ->
        [one] has 1 pod that is not ready
       *[other] has { $count } pods that are not ready
    }
load-no-request = cannot scale: a container has no request
load-no-metric = cannot scale in: a metric has no value
load-rivals = cannot scale: two autoscalers select its pods
load-switched-off = is at 0 replicas, which switches its autoscaler off

## The timeline

load-against-target = Demand: { $metric } { $demand }. Ready pods serve { $capacity } at the autoscaler's target.
load-against-requests = Demand: { $metric } { $demand }. Ready pods request { $capacity }.
load-peak-against = Demand: the maximum of { $most } pods. Ready: { $ready }.
load-taken-away = No load
