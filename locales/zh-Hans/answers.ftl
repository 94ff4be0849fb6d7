## The outage matrix

outage-lose-zone = 失去可用区 { $zone }
outage-lose-node = 失去节点 { $node }
outage-drain = 排空 { $node }
outage-roll-out = 滚动更新
outage-add-replica = 增加一个副本
outage-install = 从头安装
outage-or-alike = { $title }（或另外 { $others } 个等价节点之一）
outage-unknown = 集群拒绝了命令，或触及了 Skewlab 的上限，因此结果不明。
outage-already-down = 它一开始就没有就绪的 Pod。
outage-unharmed = 它没有失去任何就绪的 Pod。
outage-rolls = 滚动更新在 { $time } 内完成，就绪数从未低于 { $lowest }/{ $desired }。
outage-grows = 新副本在 { $time } 后就绪。
outage-installs = 它的 Pod 在 { $time } 后全部就绪。
outage-dips = 就绪数降到 { $lowest }/{ $desired }，并在 { $time } 后恢复。
outage-goes-down = 就绪的 Pod 降到零，并在 { $time } 后恢复。
outage-drain-stuck = 它有一个 Pod 无法驱逐，排空永远不会结束。就绪数为 { $last }/{ $desired }。
outage-rollout-stuck = 滚动更新永远不会结束。就绪数为 { $last }/{ $desired }，其中仍有旧的 Pod。
outage-never-grows = 新副本永远不会就绪：就绪数停在 { $last }/{ $desired }。
outage-never-installs = 重新安装后，就绪数最多只到 { $last }/{ $desired }。
outage-never = 就绪数降到 { $lowest }/{ $desired } 且永远不会恢复：最后停在 { $last }。

## Odds

odds-headline = { $share }{ $trouble }。
odds-share-all = 全部 { $runs } 次运行都
odds-share-about = 大约每 { $of } 次运行有 { $part } 次
odds-share = { $runs } 次运行中有 { $hits } 次
odds-trouble-error = 超过 Skewlab 的上限
odds-trouble-step = 让第 { $step } 步失败
odds-trouble-step-names-pod = 让第 { $step } 步失败：它指定的 Pod 在每次运行中名称都不同
odds-trouble-named-pending = 让 { $pods } 停在 Pending
odds-trouble-pending = 让 { $workload } 有 Pod 停在 Pending
odds-trouble-short = 让 { $workload } 就绪的 Pod 不足
odds-trouble-skewed = 让 { $workload } 超过 maxSkew
odds-trouble-one-zone = 让 { $workload } 全部集中在一个可用区
odds-error = 以错误结束
odds-step-fails = 第 { $step } 步失败：{ $command }
odds-after-failure = { $ending }（第 { $step } 步失败）
odds-ending = 各可用区 { $shape }，{ $state }
odds-named-pending = { $pods } Pending
odds-pending = { $count } 个 Pending
odds-ready = 就绪 { $ready }/{ $desired }
odds-skewed = 超过 maxSkew
odds-one-zone = 全在同一个可用区
odds-all-ready = 全部就绪

## The tabs above the board

answers-views = 集群的视图
answers-placement = 放置
answers-findings = 发现
answers-outages = 故障演练
answers-odds = 概率
answers-compare = 比较
answers-back-to-outages = 回到故障演练
answers-back-to-odds = 回到概率
answers-stale = 目前的文本无法运行，因此没有新的结果。
answers-progress = 进度
answers-stop = 停止
answers-resume = 继续
answers-line = 第 { $line } 行
answers-not-listed = 另有 { $count } 个未列出。
answers-fit-fits = 可以放在这里
answers-fit-crowded = 被其他 Pod 挡住
answers-fit-barred = 已排除

## Findings and fixes

answers-findings-title = 哪里默默出了错
answers-findings-about = Kubernetes 会不声不响接受的错误，依最后一个步骤之后的集群判断。
answers-findings-none = 没有发现问题。
answers-findings-serious = 严重
answers-findings-warning = 警告
answers-findings-note = 提示
answers-findings-manual = 查看手册（英文）
answers-findings-silence = 若要忽略，请为对象加上注解 skewlab/ignore: { $rule }
answers-findings-omitted = 另有 { $count } 项未列出，skewlab check 会全部列出。
answers-findings-silenced = 有 { $count } 项已由注解忽略。
answers-fixes-find = 查找修复方法
answers-fixes-none = Skewlab 已知的修改在重新运行后，都无法在不影响其他 Pod 的前提下解决问题。
answers-fixes-untried = Skewlab 没有可为此尝试的修改。
answers-fixes-verified = 以下修正经重新运行验证有效，且不会卡住其他 Pod：
answers-fixes-apply = 应用
answers-fixes-apply-named = 应用：{ $fix }
answers-fixes-cost = 代价：
answers-fixes-diff = 修改内容
answers-fixes-brings = 它会带来新的发现：{ $finding }

## The outages' tab

answers-outages-title = 故障时谁撑得住
answers-outages-about = 每个事件都接在最后一个步骤之后运行。单元格显示最低的就绪 Pod 数与恢复所需的时间。
answers-outages-event = 事件
answers-outages-cell = { $event }，{ $workload }：
answers-outages-hint = 指向单元格可查看说明，点击则会以场景打开。
answers-outages-left = 已移除这次故障的步骤。
answers-outages-never = 不会恢复
answers-outages-stuck = 卡住
answers-outages-waiting = 尚未运行
answers-outages-unconcerned = 不适用
answers-outages-survives = 每个工作负载都保有所需的 Pod，且都能从每个事件中恢复。
answers-outages-nothing-runs = 没有任何东西在运行：所有工作负载一开始就没有就绪的 Pod。
answers-outages-some-down = 有 { $count } 个工作负载一开始就没有就绪的 Pod。
answers-outages-failures = 有 { $count } 个单元格的工作负载会低于所需、卡住，或永远得不到要求的 Pod。
answers-outages-key-good = 不受影响
answers-outages-key-dips = 保有所需，但会下降或一直不足
answers-outages-key-bad = 低于所需、卡住或无法扩容
answers-outages-key-down = 本来就没有就绪的 Pod
answers-outages-method = 失去或排空的节点不会回来。工作负载需要一个就绪的 Pod，三个副本以上的 StatefulSet 需要过半数，除非注解 skewlab/needs 另有指定。时间从事件发生时算起，包含探针、preStop 与注解所决定的 Pod 启动和停止时间。增加副本、峰值负载与从头安装显示的是最后的就绪数。
answers-outages-more-workloads = 另有 { $count } 个工作负载的结果不比这些差。skewlab check --survive 会列出所有失败。
answers-outages-more-events = 另有 { $count } 个事件的影响不比列出的大。

## The odds' tab

answers-odds-title = 哪些结果由运气决定
answers-odds-about = 同分时的选择、滚动更新的顺序与 Auto Scaling 组的可用区都是随机的。这些是模型的概率，不是真实集群的量测值。
answers-odds-more = 再运行 { $count } 次
answers-odds-open = 打开这样的一次运行
answers-odds-seed = 打开这样的一次运行：seed { $seed }
answers-odds-left = seed 已还原。
answers-odds-calm = { $runs } 次运行中，没有一次留下 Pending 的 Pod、失衡的分散，或全挤在一个可用区的工作负载。
answers-odds-always-fails = 第 { $step } 步在每次运行中都失败，以下是它失败之后的概率。
answers-odds-can-skew = { $workload } 的滚动更新可能以失衡收场。
answers-odds-restart = 重启它并重新统计
answers-odds-pinned = 对照：固定的场景
answers-odds-run = 整次运行
answers-odds-nodes = 节点
answers-odds-others = 另有 { $count } 次运行以更少见的方式结束。
answers-odds-method = seed 1 到 { $runs }，各取最后一个步骤之后的结果。工作负载的就绪 Pod 依可用区计数，由多到少排列。

## The comparison's tab

answers-compare-title = 前后对照
answers-compare-about = 先固定看板目前的状态，再做些修改，或在时间线上移动。
answers-compare-pin = 固定目前状态
answers-compare-pin-again = 改固定目前状态
answers-compare-restore = 还原成固定的文本
answers-compare-unpin = 取消固定
answers-compare-pinned = 已固定
answers-compare-now = 现在
answers-compare-same = 目前还没有差异。
answers-compare-totals = 总计
answers-compare-ready = 就绪的 Pod
answers-compare-pending = Pending 的 Pod
answers-compare-nodes = 运行中的节点
answers-compare-zones = 各可用区的请求量
answers-compare-memory = 内存
answers-compare-no-zone = 没有可用区
answers-compare-pending-for = { $count } 个 Pending：{ $why }
answers-compare-unready = { $count } 个未就绪
answers-compare-lost = { $count } 个在故障的节点上
answers-compare-no-pods = 没有 Pod
answers-compare-zone-down = 可用区故障
answers-compare-nodes-down = { $count } 个节点故障
answers-compare-move = { $node } { $change }
answers-compare-new = 添加
answers-compare-gone = 已消失
answers-compare-changed = 有变动

## The inspector

inspector-overview = 总览
inspector-back = 回到总览
inspector-show-yaml = 显示 YAML
inspector-actions = 操作
inspector-autoscaler = 自动扩缩器
inspector-object = 集群中的对象
inspector-stranded = 能接受 Pod 的节点都无法挂载这个磁盘。请让它的可用区重新有节点，或是放弃它：删除 PVC 后，StatefulSet 的 Pod 会用空的磁盘重新启动。
inspector-delete-claim = 删除它的 PVC
inspector-orphan = 不会再有 PVC 使用这个磁盘。在删除之前，它会保留数据，也会继续计费。
inspector-delete-disk = 删除磁盘
inspector-orphaned = 已孤立，没有 PersistentVolume
inspector-refused = Pod 从未创建
inspector-why-pending = 为什么 Pending？
inspector-why-here = 为什么在这里？
inspector-why-refused = 为什么没有 Pod？
inspector-triage = 逐项排查
inspector-scores = 评分
inspector-chosen = 获选
inspector-grid = 节点与规则
inspector-grid-past = 这是它被调度时的情况。看板上的标记则表示它现在能去哪里。
inspector-fixes = 修复方法
inspector-passes = 通过
inspector-fails = 未通过
inspector-not-tried = 未检查
inspector-admits = 通过的节点数
inspector-and-alike = { $node } 及另外 { $count } 个同类节点
inspector-domain = 拓扑域
inspector-pods = Pod 数
inspector-skew = 放入后的偏差
inspector-fact-node = 节点
inspector-fact-requests = 请求
inspector-fact-limits = 上限
inspector-fact-qos-class = QoS 等级
inspector-fact-priority = 优先级
inspector-fact-claims = PVC
inspector-fact-claim = PVC
inspector-fact-labels = 标签
inspector-fact-latest-events = 最近的事件
inspector-fact-allocatable = 可分配量
inspector-fact-taints = 污点
inspector-fact-zone = 可用区
inspector-fact-size = 大小
inspector-fact-storageclass = StorageClass
inspector-fact-reclaim-policy = 回收策略
inspector-fact-access-modes = 访问模式
inspector-fact-in-the-cloud = 在云端
inspector-largest-cpu = 最大的 CPU 请求
inspector-largest-memory = 最大的内存请求
inspector-disk-slots = 磁盘名额
inspector-a-month = 每月 { $price }
inspector-move-untick = 取消勾选可用区
inspector-move-untick-rest = ，查看节点组的变更计划。
inspector-move-drag = 拖动节点
inspector-move-drag-rest = 的名称到另一个可用区，磁盘会留在原地。
inspector-move-flip = 切换规则
inspector-move-flip-rest = （在可用区上方），看看哪些 Pod 会移动。
inspector-move-click = 点击 Pod
inspector-move-click-rest = ，了解它为什么在那里，或为什么 Pending。
inspector-workloads = 工作负载
inspector-totals = { $pods } 个 Pod，{ $nodes } 个节点
inspector-no-workloads = 还没有工作负载。请在看板上方添加，或粘贴清单或整个 chart。
inspector-assumptions = 假设
inspector-fewer = 减少 { $name } 的副本
inspector-more = 增加 { $name } 的副本
inspector-ready = 就绪 { $ready }/{ $desired }
inspector-cost = 每月费用
inspector-cost-nodes = 节点
inspector-cost-disks = 磁盘
inspector-cost-orphans = 孤立的磁盘
