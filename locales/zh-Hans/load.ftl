## Pod 自动扩缩器，以及驱动它的负载

timer-hpa-scales = 在稳定窗口或速率允许后，将 { $name } 扩缩到 { $replicas } 个副本
timer-hpa-looks = 再次查看指标
timer-keda-window = 开启或关闭 cron 触发器的时间段
timer-keda-idle = 在冷却结束后，将 { $name } 缩减到 { $replicas } 个副本
assumed-no-load = 只有用 sim load 为工作负载设定需求后，Pod 自动扩缩器才有指标。在此之前，它只维持副本数的上下限。
assumed-load-shared = 工作负载的就绪 Pod 平分其负载，每个 Pod 最多用到自己的限额。负载不会使 Pod 变慢，也不会将其终止。
assumed-rollout = Argo Rollout 按 Deployment 的方式滚动更新。其步骤、暂停、分析、提升和附加的反亲和性均被略过。
assumed-keda-idle = 在 sim load 给出数值或 cron 时间段开启之前，KEDA 触发器处于非活动状态，因此可以缩到零的工作负载没有 Pod。
assumed-keda-trigger = 未模拟 ScaledObject { $name } 的 { $trigger } 触发器：它不要求任何副本。
assumed-keda-formula = 未模拟 ScaledObject { $name } 的 scalingModifiers：每个触发器单独计算。

## 滑块

load-label = 负载
load-on = { $name } 的负载
load-replicas = 副本 { $replicas }（{ $least }–{ $most }）
load-replicas-help = 自动扩缩器要求的副本数及其上下限
load-none = 会自动扩缩，目前没有负载
load-met = 已达到目标
load-asleep = 休眠中，等待触发器激活
load-at-minimum = 保持在 minReplicas
load-at-maximum = 所需副本数超过 maxReplicas
load-waits-to-shrink = 等待缩容
load-waits-to-grow = 等待扩容
load-not-ready = 有 { $count } 个 Pod 未就绪
load-no-request = 无法扩缩：有容器未设置请求量
load-no-metric = 无法缩容：有指标没有数值
load-rivals = 无法扩缩：两个自动扩缩器选中了它的 Pod
load-switched-off = 副本数为 0，自动扩缩器因此停用

## 时间线

load-against-target = 需求：{ $metric } { $demand }。按自动扩缩器的目标，就绪的 Pod 可承担 { $capacity }。
load-against-requests = 需求：{ $metric } { $demand }。就绪的 Pod 共请求 { $capacity }。
load-peak-against = 需求：上限 { $most } 个 Pod。就绪：{ $ready } 个。
load-taken-away = 没有负载
