## Pod 自动扩缩器，以及驱动它的负载

timer-hpa-scales = 在稳定窗口或速率允许后，将 { $name } 扩缩到 { $replicas } 个副本
timer-hpa-looks = 再次查看指标
timer-keda-idle = 在冷却结束后，将 { $name } 缩减到 { $replicas } 个副本
assumed-no-load = 只有用 `sim load` 为工作负载设定需求后，Pod 自动扩缩器才有指标。在此之前，它只维持副本数的上下限。
assumed-load-shared = 工作负载的就绪 Pod 平分其负载，每个 Pod 最多用到自己的限额。负载不会使 Pod 变慢，也不会将其终止。
assumed-rollout = Argo Rollout 按 Deployment 的方式滚动更新。其步骤、暂停、分析、提升和附加的反亲和性均被略过。
assumed-keda-idle = 在 `sim load` 给出数值之前，KEDA 触发器处于非活动状态，因此可以缩到零的工作负载没有 Pod。
assumed-keda-trigger = 未模拟 ScaledObject { $name } 的 { $trigger } 触发器：它不要求任何副本。
assumed-keda-formula = 未模拟 ScaledObject { $name } 的 scalingModifiers：每个触发器单独计算。
