## What an event does to a workload

outage-both = { $first }{ $second }
outage-peak = 峰值负载
outage-peak-alone = 仅自身的峰值负载
outage-peaks = 自动扩缩上限的 { $desired } 个 Pod 在 { $time } 后全部就绪。
outage-never-peaks = 自动扩缩要求 { $desired } 个 Pod，而就绪数最多只到 { $last }。
outage-below-need = 就绪数降到 { $lowest }/{ $desired }，低于所需的 { $needs } 个，并在 { $time } 后恢复。
outage-never-below-need = 就绪数降到 { $lowest }/{ $desired }，低于所需的 { $needs } 个，且永远不会恢复：最后停在 { $last }。
outage-accepted = 它的注解 skewlab/needs 接受这种情况。
outage-new-nodes-or-short = 若没有新节点，就绪数会停在 { $last }/{ $desired }。
outage-new-nodes-or-stuck = 若没有新节点，它会卡住。
outage-quoted = “{ $event }”
outage-fails = { $kind } { $workload } 撑不过“{ $event }”。{ $course }
outage-stays-short = { $kind } { $workload } 在“{ $event }”时保有所需的 Pod，但会一直不足。{ $course }
outage-wants-node = { $kind } { $workload } 需要更多节点才能完成“{ $event }”。{ $course }
outage-needs-new-nodes = { $kind } { $workload } 全靠新节点加入才撑过“{ $event }”。{ $course }
outage-likewise = { $events }也是如此。
outage-unknown-node = 再多一个节点就能容纳这个 Pod，而输入没有说明最多能有几个节点。加入你的节点或节点组才能确定。
outage-curable = 有一项修改能解决：{ $fix }。
outage-why-pending = 新的 Pod 会一直 Pending。{ $why }
outage-why-disk = 新的 Pod 被调度到节点 { $node }，却无法挂接 PVC { $claim } 的 ReadWriteOnce 磁盘，因为它正被节点 { $holder } 占用。
outage-why-pod = 它在等待 Pod { $pod }。{ $why }
outage-why-budget = 中断预算 { $budget } 把 Pod { $pod } 留在该节点上。

## The outages' tab

answers-outages-no-new-nodes = 不加入新节点
answers-outages-no-new-nodes-about = 不启动任何机器：既不为自动扩缩启动，也不替换失去的机器。
answers-outages-with-new-nodes = { $time } +节点
answers-outages-short = 有 { $count } 个单元格的工作负载保有所需的 Pod，但其余的一直补不上。
answers-outages-more-setbacks = 另有 { $count } 项问题不比列出的严重。

## Findings about rollouts, autoscalers and budgets

rule-rollout-hangs = 下一次滚动更新会卡住
rule-no-room-at-maximum = 自动扩缩的上限无法全部运行
rule-budget-blocks-at-minimum = 中断预算在 minReplicas 时不允许任何驱逐
rule-budget-selects-job = 中断预算也选中了 Job 的 Pod
rule-replicas-under-autoscaler = 有自动扩缩却仍设置了 replicas
rule-autoscaler-lacks-request = Pod 缺少自动扩缩所需的资源请求
rule-spread-over-one-node = 一个节点就满足了硬性分散规则
rule-autoscaler-target-missing = 自动扩缩的目标不存在
rule-autoscalers-overlap = 多个自动扩缩管到同一批 Pod
rule-needs-invalid = skewlab/needs 的值无效
finding-hangs = { $workload } 的下一次滚动更新会卡住。
finding-may-hang = { $workload } 的下一次滚动更新可能卡住：{ $tried } 个种子中有 { $hung } 个如此，例如种子 { $seed }。
finding-old-pods-stay = 它的 maxUnavailable 算出来是 0，所以新的 Pod 就绪之前，旧的都不会离开。
finding-on-twin-nodes = 这是以磁盘所在的可用区有第二个节点为前提，试跑时已把它加入默认集群。加入你自己的节点才能确定。
finding-on-fixed-nodes = 输入中没有任何东西会增加节点。如果集群有 Cluster Autoscaler，请把它和它的节点组加进来。
finding-next-rollouts-untried = 有 { $count } 个工作负载因为太耗时，没有试跑下一次滚动更新是否会卡住。
finding-peak = { $workload } 的自动扩缩设置 { $field } 为 { $most }，但其中只有 { $fit } 个 Pod 能运行。
finding-peaks = { $workloads } 的上限各自都容得下，但无法同时达到：那时 { $workload } 的 { $field } 是 { $most }，却只有 { $fit } 个 Pod。
finding-peak-result = 负载到来之前不会有任何迹象。
finding-peak-unjudged = 达到自动扩缩的上限时，{ $workloads } 的 Pod 需要比现有更多的节点，而输入没有说明最多能有几个。加入你的节点组才能判断。
finding-peaks-untried = 有 { $count } 个自动扩缩的上限因为太耗时而没有试跑。
finding-budget-is-minimum = 这正是自动扩缩 { $autoscaler } 的 { $field }。
finding-budget-at-minimum = 中断预算 { $budget } 设置 { $field } { $value }，一旦 { $workload } 缩到 { $least } 个副本，也就是自动扩缩运行的下限（{ $bound }），就不允许任何驱逐。
finding-budget-at-minimum-result = 负载低的时候，排空它们的节点永远不会结束，节点组的更新会失败，Cluster Autoscaler 也不会移除该节点。
finding-budget-job = 中断预算 { $budget } 选中了 { $workload } 的 Pod，也选中了 { $kind } { $job } 的 Pod。
finding-budget-job-result = 它依 Pod 的所有者计算 { $field }，而 Job 没有 scale。只要存在这样的 Pod，即使已经完成，预算就不允许任何驱逐，排空永远不会结束。
finding-budget-job-runs = 它依 Pod 的所有者计算 { $field }，而 Job 没有 scale。每次这个 Job 运行，在它被删除之前，预算都不允许任何驱逐。
finding-budget-job-counts = Job 运行中的 Pod 也算作可用，所以排空可能让 { $workload } 低于 minAvailable。
finding-replicas-set = { $workload } 的资源清单把 replicas 设为 { $replicas }，但它的副本数由 { $kind } { $autoscaler } 决定。
finding-replicas-set-result = 每次 apply 都会不管负载把它重置为 { $replicas }，直到自动扩缩再次调整为止。
finding-lacks-request = 自动扩缩 { $autoscaler } 以 { $resource } 的使用率为目标，但 { $workload } 的 { $containers } 没有 { $resource } 请求。
finding-lacks-request-never = 使用率是相对于请求计算的，所以这项指标会失败，自动扩缩永远不会跟随负载。
finding-lacks-request-never-in = 使用率是相对于请求计算的，所以这项指标会失败。其他指标仍能让它扩容，但它永远不会缩容。
finding-no-target = 自动扩缩 { $autoscaler } 的目标是 { $kind } { $target }，但它的 scaleTargetRef 不匹配任何对象。
finding-nearest-target = 最接近的是 { $nearest }。
finding-no-target-result = 它不会调整任何东西，连下限也不会维持。
finding-target-elsewhere = 这是以输入中的工作负载为前提。如果目标在其他文件里，请把它们加进来。
finding-autoscalers-overlap = 自动扩缩 { $autoscalers } 管到同一批 Pod。
finding-autoscalers-overlap-result = 它们都会报告 AmbiguousSelector，谁也不会跟随负载。
finding-one-node = { $workload } 的分散规则只有{ $domain } 可计算，也没有设置 minDomains。
finding-one-node-result = { $most } 个 Pod 全在那里也满足规则。没有 Pod 处于 Pending，所以永远不会加入第二个节点，一次故障就会失去全部。
finding-scaled-in = 这是自动扩缩从 { $before } 个缩到 { $after } 个时造成的：挑选要移除的 Pod 时不会考虑这条规则。
finding-needs = { $workload } 的注解 skewlab/needs 是“{ $value }”，既不是 Pod 数（例如“2”），也不是百分比（例如“50%”）。
finding-needs-result = 判断故障时会当作没有这个注解。
finding-needs-more = { $workload } 的注解 skewlab/needs 要求 { $count } 个 Pod，但它只保证有 { $replicas } 个。
finding-needs-more-result = 即使没有故障，它也低于所需。

## Their fixes

fix-bound = 把 { $autoscaler } 的 { $field } 设为 { $replicas }
fix-start-first = 以 maxSurge 1、maxUnavailable 0 滚动更新
fix-recreate = 改用 Recreate 策略更新
fix-add-budget = 加入 maxUnavailable 为 1 的中断预算
fix-narrow-budget = 在中断预算的选择器中加入 { $label }
fix-exclude-jobs = 让中断预算的选择器排除 Job 的 Pod
fix-add-missing-requests = 为每个容器加上自动扩缩所需的请求
fix-target = 把目标改为 { $target }
fix-delete-autoscaler = 删除自动扩缩 { $autoscaler }
cost-other-autoscaler = 它的指标与上下限不再生效，除非移到另一个自动扩缩里。
cost-lower-peak = 负载最高时，每个 Pod 要承担更多工作。
cost-surge = 滚动更新需要多一个 Pod 的空间，而且新旧 Pod 会同时运行。
cost-recreate = 每次更新时，它的所有 Pod 都会停止，直到新的就绪。
cost-slower-drain = 排空会等待每个替代的 Pod 就绪。
cost-job-evicted = 中断预算不再保护 Job 的 Pod。
cost-replicas-removed = 在运行中的集群上，第一次 apply 不含该字段的资源清单时会短暂降到一个副本，除非先用 kubectl apply edit-last-applied 移除该字段。
cost-usual-need = 之后它需要一个就绪的 Pod；若是三个副本以上的 StatefulSet，则需要过半数。
