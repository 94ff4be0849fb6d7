## Autoscalers of pods, and the load that drives them

timer-hpa-scales = scales { $name } to { $replicas }, once its window or its rate allows
timer-hpa-looks = looks at its metrics again
timer-keda-idle = scales { $name } to { $replicas }, as its cool-down ends
assumed-no-load = A pod autoscaler has metrics only once `sim load` gives its workload a demand. Until then it holds its bounds and does nothing else.
assumed-load-shared = A workload's ready pods share its load evenly, each up to its limits. Load neither slows a pod nor kills it.
assumed-rollout = An Argo Rollout rolls as a Deployment. Its steps, pauses, analyses, promotions and added anti-affinity are passed over.
assumed-keda-idle = A KEDA trigger is inactive until `sim load` gives it a value, so a workload that may sleep has no pods.
assumed-keda-trigger = The { $trigger } trigger of ScaledObject { $name } is not modelled: it asks for no replicas.
assumed-keda-formula = The scalingModifiers of ScaledObject { $name } are not modelled: each trigger counts by itself.
