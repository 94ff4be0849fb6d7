## The rules' titles

rule-selector-matches-nothing = 选择器没有匹配任何 Pod
rule-selector-misses-own-pods = 分散规则没有计入自己的 Pod
rule-topology-key-missing = 节点缺少拓扑键
rule-max-skew-too-large = maxSkew 太大，没有约束力
rule-min-domains-missing = 少了可用区，却没有 minDomains
rule-min-domains-unreachable = minDomains 无法达到
rule-unusable-domain-counted = 无法使用的节点被算作一个拓扑域
rule-rollout-can-end-skewed = 滚动更新后可能分布不均
rule-spread-out-of-balance = Pod 的分布超出分散规则
rule-more-replicas-than-domains = 副本数超过反亲和性的上限
rule-no-room-to-surge = 滚动更新没有空间放新的 Pod
rule-preference-not-met = 偏好规则没有达成
rule-replicas-pinned = 所有副本都被绑在同一处
rule-replicas-together = 所有副本都落在同一处
rule-immediate-binding = 在多个可用区使用 Immediate 绑定
rule-storage-class-missing = 已绑定磁盘的 StorageClass 不存在
rule-reclaim-policy-delete = 有状态的数据会随 PVC 删除
rule-released-disk = 已释放的磁盘仍在计费
rule-group-may-leave-zone = 节点组可能离开磁盘所在的可用区
rule-multi-zone-group = 单一可用区的磁盘搭配跨可用区的节点组
rule-fixed-group-name = 固定的节点组名称搭配 create_before_destroy
rule-no-requests = 没有资源请求
rule-request-too-large = 资源请求大于任何节点
rule-memory-limits-over-node = 内存限制远超过节点容量
rule-long-toleration = 对故障节点的容忍时间过长
rule-node-no-longer-matches = Pod 的规则已不匹配所在节点
rule-budget-allows-no-disruption = 中断预算不允许任何驱逐
rule-autoscaler-annotation-ignored = Cluster Autoscaler 的注解没有作用
rule-unknown-finding-name = skewlab/ignore 指定的检查项不存在

## Shared pieces

finding-domains =
    { $sort ->
        [node] { $count } 个节点
        [zone] { $count } 个可用区
       *[other] { $count } 个 { $key } 的值
    }
finding-domain =
    { $sort ->
        [node] 节点 { $value }
        [zone] 可用区 { $value }
       *[other] { $key }={ $value }
    }
finding-more = 另外 { $count } 个
finding-on-starter = 这是以默认集群的三个节点为前提。加入你自己的节点才能确定。
finding-on-input = 这是以输入中的 Pod 为前提。如果它所指的 Pod 在其他文件里，请一并加入。
finding-rollouts-untried = 有 { $count } 个 Deployment 的滚动更新因为太耗时而没有试跑。
finding-node-unselected = 节点 { $node } 不匹配 Pod 的节点亲和性
finding-node-tainted = 节点 { $node } 有 Pod 不容忍的污点 { $taint }
finding-node-cordoned = 节点 { $node } 已被封锁（cordon）
finding-node-lacks = 节点 { $node } 没有标签 { $label }
finding-rule-does-nothing = 这条规则什么都没算到，所以副本可能全落在同一处，一次故障就会全部失效。
finding-preference-does-nothing = 这条规则对 Pod 的去向没有任何影响。
finding-no-node-accepts = 没有节点能通过，所以它的 Pod 会一直 Pending。
finding-ceiling = { $replicas } 个副本中最多只能调度 { $ceiling } 个，其余会一直 Pending。
finding-ceiling-later = 那里的 Pod 一旦被替换（例如排空或滚动更新），{ $replicas } 个副本中最多只能调度 { $ceiling } 个。
finding-ceiling-reached = 不论其他节点还有多少空间，最多只能调度 { $ceiling } 个副本，再多的会一直 Pending。
finding-rollout-hangs = 滚动更新会卡住：新的 Pod 要等旧的离开，而旧的要等新的就绪才能离开。
finding-stays-so = 没有任何机制会移动它们。失去{ $domain } 就会失去 { $replicas } 个副本中的 { $most } 个。
finding-not-retried = 偏好只是多项评分之一，而且只评估一次。它们会留在原处。

## Selectors and topology keys

finding-selector =
    { $nearest ->
        [none] { $workload } 的选择器 { $selector } 没有匹配任何 Pod。
       *[other] { $workload } 的选择器 { $selector } 没有匹配任何 Pod。最接近的实际标签是 { $nearest }。
    }
finding-selector-absent = { $workload } 有一条规则的 labelSelector 没有任何标签，所以不会计入任何 Pod。
finding-selector-namespace = { $workload } 的反亲和性在 { $listed } 查找自己的 Pod，但它们在命名空间 { $own }。
finding-affinity-never-met = 在这样的 Pod 开始运行之前，它的新 Pod 会一直 Pending。
finding-selector-misses =
    { $nearest ->
        [none] { $workload } 的分散选择器 { $selector } 匹配的是 { $other } 的 Pod，而不是自己的。
       *[other] { $workload } 的分散选择器 { $selector } 匹配的是 { $other } 的 Pod；自己的 Pod 标签是 { $nearest }。
    }
finding-selector-misses-result = 调度一个副本不会改变任何计数，所以它们可能全落在同一处。
finding-key-nowhere =
    { $nearest ->
        [none] { $workload } 可用的节点都没有标签 { $key }。
       *[other] { $workload } 可用的节点都没有标签 { $key }，不过有 { $nearest }。
    }
finding-key-partly = { $workload } 的规则需要标签 { $key }，但 { $nodes } 没有这个标签。
finding-key-partly-unused = 不论其他节点有多满，它的 Pod 都不会调度到那里。
finding-key-partly-shared = 规则在那里不生效，所以这种节点上可以聚集任意多个副本。
finding-key-partly-unweighed = 这项偏好不会计入这种节点上的 Pod。

## Spread

finding-max-skew = { $workload } 的 maxSkew 是 { $skew }，而这条规则只计入 { $pods } 个 Pod。
finding-max-skew-result = 就算全部集中在 { $domain }，规则仍然成立，所以它从不拒绝任何节点。
finding-one-zone = { $workload } 的可用区分散只有 { $zone } 可计算，又没有 minDomains。
finding-zone-lost = { $zones } 没有节点可计算，所以 { $workload } 的可用区分散没有计入它，而且没有 minDomains。
finding-zone-lost-result = 只剩 { $left }、其中一区有 { $most } 个 Pod，规则仍然成立。其他可用区出现后，它们也不会移走。
finding-min-domains = { $workload } 要求 minDomains { $wanted }，但只有 { $found }可用。
finding-unusable-domain = { $workload } 的分散规则计入了无法使用的{ $domain }：{ $why }。
finding-rollout = 滚动更新期间，{ $workload } 的分散规则会把新旧 Pod 一起计算。
finding-rollout-result = 试跑时，第 { $rollout } 次滚动更新让副本在 { $domains }的分布变成 { $counts }，超过 maxSkew { $skew }。没有任何机制会把它调平。
finding-imbalance = { $workload } 在{ $fullest } 有 { $most } 个 Pod，在{ $emptiest } 有 { $least } 个，超过 maxSkew { $skew }。

## Affinity

finding-too-few-domains = { $workload } 有 { $replicas } 个必须彼此分开的副本，却只有 { $room }。
finding-no-surge = { $workload } 的副本必须彼此分开，已用完全部 { $room }，而它的 maxUnavailable 算出来是 0。
finding-shared = { $workload } 偏好让副本分开，但有 { $most } 个同在{ $fullest }，而{ $empty } 一个也没有。
finding-not-beside = { $workload } 偏好靠近 { $other }，但有 { $count } 个 Pod 在别处。
finding-not-preferred = { $workload } 偏好 { $node } 这类节点，但有 { $count } 个 Pod 在别处。
finding-prefers-nothing = { $workload } 能用的节点中，没有一个符合它偏好的节点亲和性。
finding-prefers-closed = { $workload } 偏好的节点它无法使用：{ $why }。
finding-pinned = { $workload } 的 { $replicas } 个副本都被 { $by } 绑在{ $domain }。
finding-pinned-result = 失去{ $domain } 就会同时失去全部副本。
finding-together = { $workload } 的 { $replicas } 个副本都在{ $domain }，也没有规则让它们分开。

## Disks and node groups

finding-immediate = StorageClass { $class } 会在 Pod 有节点之前，就立刻在 { $zones } 个可用区之一创建磁盘。
finding-immediate-result = Pod 必须跟着磁盘走；如果规则或空间不足让它进不了那个可用区，就会一直 Pending。
finding-class-missing = StorageClass { $class } 不存在，但有 { $count } 个已绑定的 PVC 指定它，例如 { $claim }。
finding-class-missing-result = 已绑定的磁盘照常工作，但新的副本、新的 PVC 或重新安装都会一直 Pending。
finding-class-not-dumped = 转储中没有任何 StorageClass，所以无从得知 { $class } 是否还在。请加入这个命令的输出：kubectl get sc -o yaml
finding-reclaim = { $workloads } 的 { $count } 块磁盘，回收策略是 Delete。
finding-reclaim-result = 删除 PVC 或它的命名空间，就会销毁磁盘和其中的数据。
finding-released = PV { $volume }（{ $size }）处于 Released：它的 PVC { $claim } 已经不在了。
finding-forgotten = 磁盘 { $disk }（{ $gib } GiB）的 PV { $volume } 已被删除，所以集群里看不到它。
finding-released-result = 新的 PVC 不会用到它，而它会持续计费，直到有人删除。
finding-may-leave = 节点组 { $group } 跨 { $count } 个可用区，却可能缩到 { $min } 个节点，而它的 Pod 在 { $zones } 有磁盘。
finding-outside-zones = 节点组 { $group } 的可用区不含 { $zones }，但它在那里还有节点，它的 Pod 在那里也有磁盘。
finding-may-leave-result = 节点组并不知道磁盘的存在。某个可用区没有节点时，磁盘在那里的 Pod 就无法调度。受影响的有 { $pods }。
finding-multi-zone = 节点组 { $group } 跨 { $count } 个可用区，上面却有被磁盘绑在单一可用区的 Pod：{ $pods }。
finding-multi-zone-result = 自动扩缩无法指定新节点的可用区。需要在磁盘旁获得空间的 Pod，可能等不到节点，或等到别的可用区的节点。
finding-fixed-name = { $address } 使用固定名称 { $group }，又设置了 create_before_destroy。
finding-fixed-name-result = 变更子网或实例类型时，会要求创建第二个同名节点组，每次 apply 都会以 409 失败。

## Resources and disruption

finding-no-requests = { $workload } 的 Pod 没有请求 CPU，也没有请求内存。
finding-no-requests-result = 不论节点有多满，它们都会被调度上去；内存不足时，也最先被驱逐。
finding-too-large = { $workload } 的 { $resource } 请求是 { $asked }，而它可用的最大节点只有 { $largest }。
finding-memory = 节点 { $node } 上的内存限制合计 { $limits }，但它只有 { $memory }。其中 { $workload } 的限制超出请求最多。
finding-memory-result = 如果 Pod 用到限制允许的量，节点会先耗尽内存，连没有超过限制的 Pod 也会被驱逐或终止。
finding-toleration = { $workload } 容忍 { $taint } 达 { $seconds } 秒。
finding-toleration-result = 节点故障时，它的 Pod 会留在上面 { $minutes } 分钟，而不是 5 分钟，这段时间不会有替代的 Pod。
finding-toleration-endless = { $workload } 无限期容忍 { $taint }。
finding-toleration-endless-result = 节点故障时，它的 Pod 会留在上面直到节点被删除，这段时间不会有替代的 Pod。
finding-mismatch = Pod { $pod } 若重新调度，无法回到目前的位置：{ $why }。
finding-replacement-pending = 它会继续运行，但现在已没有合适的节点，所以替代它的 Pod 会一直 Pending。
finding-replacement-moves = 它会在规则不允许的地方继续运行，而替代它的 Pod 会调度到别的节点。
finding-budget = 中断预算 { $budget } 对 { $pods } 个 Pod 设置 { $field } { $value }，所以即使全部就绪也不允许任何驱逐。
finding-budget-bare = 中断预算 { $budget } 依 Pod 的所有者计算 { $field }，但这些 Pod 没有所有者，所以不允许任何驱逐。
finding-budgets-overlap = 中断预算 { $other } 和 { $budget } 都选中 Pod { $pod }，而有两个预算的 Pod 无法被驱逐。
finding-budget-result = 排空它们的节点永远不会结束，节点组的更新会失败，自动扩缩也不会移除该节点。

## Annotations

finding-annotation-label = { $key } 被写成标签，但 Cluster Autoscaler 只读取注解。
finding-annotation-misplaced = { $key } 写在 { $holder } 上，但 Cluster Autoscaler 只在 { $reader } 上读取它。
finding-annotation-unknown =
    { $nearest ->
        [none] Cluster Autoscaler 没有 { $key } 这个注解。
       *[other] Cluster Autoscaler 没有 { $key } 这个注解。最接近的是 { $nearest }。
    }
finding-annotation-value = Cluster Autoscaler 无法识别 { $key } 的值“{ $value }”。
finding-annotation-daemon = { $key } 写在 DaemonSet 的 Pod 上，而这种 Pod 从不会让节点被保留。
finding-annotation-result = Cluster Autoscaler 保留或移除节点时，会当它不存在。
finding-unknown-name =
    { $nearest ->
        [none] 没有名为 { $name } 的检查项。
       *[other] 没有名为 { $name } 的检查项。最接近的是 { $nearest }。
    }
finding-unknown-name-result = 这个名称不会隐藏任何检查结果。
