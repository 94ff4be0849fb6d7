## What a control did to the text, or why it could not

edit-has-errors = 请先修正文本中的错误。
edit-unreadable = 文本有语法错误，请先修正。
edit-not-found = 文本中已没有这一项。
edit-would-duplicate = 该 Pod 在同一个 topologyKey 上已有另一种模式的约束，而 Kubernetes 每种模式只允许一个。
edit-entangled = 文本的其他部分依赖这一段（可能是通过锚点），请手动编辑。
edit-step-removed = 已移除步骤 { $step }
edit-overridden = { $edit }，直到某个步骤改变它为止
edit-field-set = { $name } 的 { $field } 改为 { $value }
edit-replayed = { $edit }，各步骤已从头重演
edit-absent = 初始配置中没有 { $what }。请切换到运行中的集群。
edit-rule-of = { $workload } 的这条规则
edit-node-of = { $zone } 的某个节点
edit-no-step = 这会修改场景本身，不会新增步骤。
edit-gone = 最后一个步骤之后，集群中没有 { $name }。
edit-replaced-since = { $name } 后来已被另一个同名对象取代。步骤总是加在最后，请先跳到结尾。
edit-changed-since = { $name } 在当前显示的时刻之后已有变化。步骤总是加在最后，请先跳到结尾。
edit-rule-gone = 最后一个步骤之后，集群中没有这条规则。
edit-immutable-rules = { $kind } 创建之后就无法更改它的规则。
edit-file-replaced = 有步骤会替换 { $file }。请切换到运行中的集群，或在文件的标签页中编辑。
edit-group-in-file = 已在 { $file } 中修改 { $group }
edit-discarded = 已放弃对 { $file } 的修改
edit-already-applied = { $file } 应用之后没有再修改过。
edit-terraform-by-hand = { $address } 在根模块中没有自己的块，请在文件的标签页中手动修改。
edit-terraform-unmanaged = 节点组 { $group } 不由 Terraform 管理。
edit-terraform-has-errors = 请先修正 Terraform 文件：terraform plan 会指出问题所在。
edit-custom-allocatable = AWS CLI 无法创建 allocatable 与 { $group } 相同的节点组。请切换到初始配置。
edit-group-sizes = { $group } 初始有 { $desired } 个节点，范围是 { $min } 到 { $max }
edit-starts-in = { $name } 初始位于 { $zone }
edit-starts-in-no-zone = { $name } 初始不属于任何可用区
edit-starts-cordoned = { $name } 初始即已封锁
edit-starts-uncordoned = { $name } 初始未封锁
edit-starts-as = { $name } 初始为 { $condition }
edit-starts-tainted = 已修改 { $name } 的初始污点：{ $change }
edit-starts-labelled = 已修改 { $name } 的初始标签：{ $change }
edit-added = 已添加 { $name }
edit-removed = 已移除 { $name }
edit-already-so = { $name } 初始就是这样。若要抵消某个步骤，请切换到运行中的集群。
edit-label-form = 请写 { $label }=VALUE 来设置标签，或写 { $label }- 来移除。
edit-taint-form = 污点必须指定 effect，例如 { $taint }:NoSchedule。

## The toolbar and the notes under it

board-mode = 更改应用到
board-mode-auto = 自动
board-mode-auto-help = 拖动和菜单作用于运行中的集群；切换规则、增减数量和添加节点在还没有步骤时修改初始配置，之后同样新增步骤。
board-mode-running = 运行中的集群
board-mode-running-help = 每次更改都会新增一个步骤。其他 Pod 不动，磁盘留在原处。
board-mode-setup = 初始配置
board-mode-setup-help = 每次更改都直接修改 YAML，并从头重演。
board-per-month = /月
board-zone = 可用区
board-add-a-zone = 添加可用区
board-add-zone = 添加
board-add-zone-help = 请输入名称。它初始会有一个与其他节点相同的节点。
board-none-yet = 文本能够运行之后才会有看板。
board-stale = 已过时：这是上一份能运行的文本的看板。
board-unseen = 此看板并不完整。
board-unseen-more = “发现”中还列出了另外 { $count } 项。
board-unseen-show = 显示
board-show-error = 显示错误
board-cancelled = 已取消。你的文本仍然保留。
board-run-again = 重新运行
board-cancel = 取消
board-progress = 进度
board-progress-waiting = 处理中…
board-progress-reading = 正在读取文本
board-progress-checking = 正在检查对象
board-progress-creating = 正在创建对象
board-progress-scheduling = 正在调度 Pod
board-progress-playing = 正在运行步骤
board-progress-count = { $done } / { $total }

## Search and filters

board-filters = 搜索与筛选
board-search = 查找 Pod、节点或磁盘
board-namespace = 命名空间
board-all-namespaces = 所有命名空间
board-workload = 工作负载
board-all-workloads = 所有工作负载
board-which-nodes = 显示的节点
board-all-nodes = 所有节点
board-troubled-nodes = 有问题的节点
board-changed-nodes = 刚接收 Pod 的节点
board-totals = { $nodes }，{ $pods }
board-matching = { $pods } / { $all_pods } 个 Pod，{ $nodes } / { $all_nodes } 个节点
board-clear-filters = 全部显示
board-just-moved = { $count } 个刚移动

## Zones, nodes, pods and disks

board-nodes = { $count } 个节点
board-pods = { $count } 个 Pod
board-disks = { $count } 个磁盘
board-more-disks = 另有 { $count } 个磁盘，可通过搜索找到
board-unready-pods = { $count } 个未就绪
board-leaving-pods = { $count } 个 Terminating
board-map-help = 每个方格是一个节点，requests 占比越高颜色越浓。蓝色表示刚接收 Pod，黄色表示已封锁或有未就绪的 Pod，红色表示故障。单击即可前往。
board-no-zone = 无可用区
board-no-nodes = 没有节点
board-no-match = 没有匹配的节点
board-zone-actions = 可用区 { $zone } 的操作
board-add-node-to = 在 { $zone } 添加节点
board-node-actions = 节点 { $node } 的操作
board-node-help = 把它拖到其他可用区，或按左右方向键。
board-node-group = 所属的节点组
board-node-unnoticed = 已故障，尚未被发现
board-node-cordoned = 已封锁
board-node-taint = 污点 { $taint }
board-node-label = 标签 { $label }
board-node-absent = 它的节点 { $node } 不在这里
board-disk-zone-empty = 它的磁盘在 { $zone }，那里没有节点
board-gauge-cpu = CPU
board-gauge-memory = 内存
board-gauge-pods = Pod
board-gauge-requested = { $label }：requests 占 { $requested }%
board-gauge-limits = { $label }：requests 占 { $requested }%，limits 占 { $limits }%
board-overcommitted = 超额分配：limits { $limits }%
board-gauge-used = 实际用量：{ $used }%
board-pod-unready = 未就绪
board-pod-uses = 使用 { $amount }
board-pod-restarts = 重启 { $count } 次
board-disk-stranded = 受困
board-disk-waiting = Pod Pending
board-disk-unused = 未使用
board-disk-orphaned = 无主
board-disk-orphaned-price = 无主，{ $price }/月
board-disk-unbound = 尚无磁盘
board-disk-for = 供 { $pod } 使用
board-all-placed = 每个 Pod 都有节点。
board-never-created = { $workload }：Pod 未能创建
board-more-pending = 显示 { $workload } 的 Pending Pod
board-more-pending-workloads = 另有 { $count } 个，属于其他工作负载

## Rules

board-flip = { $name } 的 { $field }。单击改为 { $other }。
board-flip-replays = 磁盘不会移动，所以切换会从头重演各步骤。
board-flip-step-made = 这个 StorageClass 由步骤创建，所以切换只影响新的磁盘。
board-flip-new-disks = 切换只影响新的磁盘。若要改变现有磁盘的位置，请使用初始配置。
board-default-class = 默认 StorageClass
board-missing-class = 有 PVC 在等待这个不存在的 StorageClass
board-add-class = 添加它
board-skew = 偏差 { $skew } { $sign } { $most }
board-skew-help = Pod 最多的拓扑域减去最少的，再与 maxSkew 比较
board-spread-by = 按 { $key } 分散
board-uncounted = 不计入
board-uncounted-help = 这里没有任何节点计入这条规则
board-matching-in = { $zone } 有 { $count } 个匹配的 Pod
board-in-domains = 分布于 { $count } 个拓扑域
board-more-rules = 另有 { $count } 个工作负载设有分散规则，按工作负载筛选即可查看。

## Node groups, and the plan for a change of their zones

board-size-min = 最小
board-size-desired = 期望
board-size-max = 最大
board-size-lower = 调低 { $group } 的{ $size }节点数
board-size-raise = 调高 { $group } 的{ $size }节点数
board-group-in = { $group } 位于 { $zone }
board-group-not-here = 不在此区
plan-take-out = 将 { $group } 撤出 { $zone }
plan-extend = 将 { $group } 扩展到 { $zone }
plan-running = 节点组的可用区无法更改，所以要整体替换：先排空它的节点，再由新节点接替。
plan-setup = 会直接修改文本并从头重演，就像这个节点组本来就是如此。
plan-apply = 应用
plan-fails = 这样会失败
plan-strands = 这些磁盘会受困
plan-leaves-pending = 这些 Pod 会停在 Pending
plan-loses = 这些 Pod 会丢失
plan-harmless = 不会有磁盘受困，不会丢失 Pod，也不会有其他 Pod 停在 Pending。
plan-cost = 每月费用：目前 { $before }，之后 { $after }。
plan-stranded-disk = { $disk } 留在 { $zone }，但那里没有节点能运行它的 Pod
plan-pending-pod = { $pod }：{ $reason }
plan-lost-pod = { $pod } 将永久丢失：没有控制器会重新创建它
plan-lost-replicas = { $workload }：{ $count } 个 Pod 不会被重新创建

## Menus

menu-move-to = 移到 { $zone }
menu-add-node = 添加节点
menu-remove-zone = 移除可用区
menu-every-node = { $zone } 的所有节点
menu-every-zoneless-node = 所有不属于可用区的节点
menu-cordon = 封锁
menu-uncordon = 解除封锁
menu-drain = 排空
menu-taint = 添加污点
menu-taint-title = 为 { $nodes } 添加污点
menu-taint-help = 格式为 key=value:Effect，Effect 可以是 NoSchedule、PreferNoSchedule 或 NoExecute。结尾加上 - 即可移除。
menu-label = 添加标签
menu-label-title = 为 { $nodes } 添加标签
menu-label-help = 格式为 key=value；写 key- 即可移除。
menu-fail = 模拟故障
menu-recover = 恢复
menu-delete = 删除
menu-delete-pod = 删除 Pod
menu-restart = 重启工作负载
menu-scale-up = 增加副本
menu-scale-down = 减少副本
