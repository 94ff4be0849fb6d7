## Adding, and the head of a form

form-add-short = 添加
form-add-menu = 添加到集群
form-invitation = 搭建一个集群
form-invitation-about = 添加一个工作负载，看它的 YAML 如何写出、Pod 如何被调度。也可以粘贴你自己的清单。
form-node-group = 节点组
form-about-deployment = 彼此相同的副本
form-about-statefulset = 每个副本一块磁盘
form-about-daemonset = 每个节点一个 Pod
form-about-job = 运行完就结束的 Pod
form-about-group = 同一规格的机器
form-about-zone = 带有第一个节点
form-new = 新建 { $kind }
form-add = 添加 { $kind }
form-preview = 将写出的 YAML
form-edit = 编辑 { $name }
form-edit-menu = 编辑 { $name }…
form-resize = 调整规格…
form-adds-document = 它会添加到初始配置中。
form-adds-step = 它会通过一个步骤添加到运行中的集群。
form-edits-yaml = 每次更改都会修改 YAML，并从头重演。
form-adds-commands = 每次更改都会在最后一步之后添加一条命令。
form-replace = 替换 { $name }
form-replace-about = 机器的规格无法更改，因此会排空它，由新机器取代。
edit-field-written = { $name }：已写入 { $field }
edit-field-removed = { $name }：已从 { $field } 移除

## A row's buttons and notes

form-add-to = 添加：{ $name }
form-remove = 移除：{ $name }
form-suggestions = 选择：{ $name }
form-less = 减少：{ $name }
form-more = 增加：{ $name }
form-not-set = 未设置
form-fixed = 表单无法表达此值，请在 YAML 中修改。
form-also-has = 另有以下字段，将保持不变：{ $fields }

## Refusals

form-unchanged = 它已经是这个值。
form-required = { $field } 不能为空。
form-not-a-count = 请输入不小于 { $least } 的整数。
form-over-limit = 超过了 Skewlab 的上限 { $most }。
form-not-a-quantity = “{ $text }”不是有效的数量。CPU 可写 500m 或 2，内存或磁盘可写 512Mi 或 4Gi。
form-not-a-share = 请输入 Pod 数（如 1）或比例（如 25%）。
form-not-labels = 请把每个标签写成 key=value，并用逗号分隔。
form-not-a-name = 名称最多 { $most } 个字符，只能用小写英文字母、数字和连字符，且不能以连字符开头或结尾。
form-name-taken = 已经有名为 { $name } 的 { $kind }。
form-no-such-type = EC2 没有“{ $name }”这种实例类型。请输入 m5.large 这样的名称。
form-no-labels = 它的 Pod 没有可供选择的标签。请先在 YAML 中添加。
form-row-gone = 表单显示之后，这一项已经变了。
form-none = { $name } 没有表单，请在 YAML 中修改。
form-karpenters-node = 这台机器由 Karpenter 选定，其规格取决于 NodePool { $pool } 的 requirements。

## Workloads

form-name = 名称
form-namespace = 命名空间
form-image = 镜像
form-replicas = 副本数
form-parallelism = 并行 Pod 数
form-autoscaled = 此值由自动扩缩器 { $autoscaler } 设定，更改可能被它撤销。
form-container = 容器 { $name }
form-whole-pod = 整个 Pod
form-cpu = CPU
form-memory = 内存
form-cpu-limit = CPU 上限
form-memory-limit = 内存上限
form-spread = 分散
form-spread-about = 让它的 Pod 均匀分布在各可用区或节点。
form-over-zones = 跨可用区
form-over-nodes = 跨节点
form-over-key = 跨 { $key }
form-zone = 可用区
form-node = 节点
form-domain = 拓扑域
form-max-skew = 最大偏差
form-min-domains = 最少域数
form-if-unmet = 无法满足时
form-stays-pending = Pod 保持 Pending
form-goes-anyway = 仍然调度 Pod
form-counted-pods = 计入的 Pod
form-node-affinity = 节点亲和性
form-node-affinity-about = 要求或偏好带有某个标签的节点。
form-node-selector = 仅限带此标签的节点
form-required-rule = 必须
form-required-term = 必须（备选 { $number }/{ $count }）
form-preferred-rule = 偏好
form-weight = 权重（最大 100）
form-label = 节点标签
form-operator = 运算符
form-values = 值
form-value = 值
form-node-names = 按名称指定节点
form-affinity = Pod 亲和性
form-affinity-about = 让它的 Pod 靠近其他 Pod。
form-anti-affinity = 反亲和性
form-anti-affinity-about = 让它的 Pod 彼此分开，或远离其他 Pod。
form-own-pods = 它自己的 Pod
form-pods-of = { $name } 的 Pod
form-those-pods = 带此标签的 Pod
form-within = 范围
form-tolerations = 容忍
form-tolerations-about = 允许它的 Pod 进入带污点的节点。
form-example = 示例
form-every-taint = 所有污点
form-taint = 污点
form-effect = 效果
form-any-effect = 任何效果
form-seconds = 停留秒数
form-disks = 磁盘
form-disks-about-set = 每个副本各有一块，且永远不会离开所在的可用区。
form-disks-about-shared = 一个 PVC，由它的所有 Pod 共用。
form-disks-stay = 更改会重新创建 StatefulSet，已有的磁盘保持不变。
form-disk-shared = 它的所有 Pod 共用这个 PVC。ReadWriteOnce 磁盘同一时间只供一个节点使用。
form-claim-elsewhere = 这里没有这个 PVC，无法编辑。
form-size = 大小
form-class = 存储类
form-default-class = 默认存储类
form-budget = 中断预算
form-budget-about = 限制排空时一次最多带走它的多少个 Pod。
form-bound = 限制方式
form-may-go = 最多可少几个
form-must-stay = 至少保留几个
form-pods-or-share = Pod 数或比例
form-covered-pods = 涵盖的 Pod

## Nodes and node groups

form-instance-type = 实例类型
form-machine = { $cpus } vCPU，{ $memory } GiB
form-node-cpu = 可供 Pod 的 CPU
form-node-memory = 可供 Pod 的内存
form-node-pods = Pod 名额
form-desired = 节点数
form-min = 最少
form-max = 最多
form-zones = 可用区
form-capacity-type = 购买方式
form-spot = 更便宜，但可能被回收
form-node-labels = 节点的标签

## A pod that is carried over the nodes

placing-move-hint = 拖动 Pod
placing-move-hint-rest = { " " }经过各个节点，看它能放在哪里。
placing-menu = 放到节点上…
placing-carrying = 正在为 { $pod } 选择节点
placing-help = 点击一个节点，或使用方向键和 Enter。
placing-tally = 可放 { $count }/{ $nodes } 个节点
placing-fits = 放得下
placing-is-here = 目前在这里
placing-ended = { $pod } 已结束或正在终止，不会再被调度。
placing-static = { $pod } 是静态 Pod，由所在节点的 kubelet 运行，不经过调度器。

## The dialog of a drop

placing-title = 把 { $pod } 放到 { $node }
placing-would-fit = 这里放得下。但 Pod 的位置只由调度器决定，所以需要把它引到这个节点。
placing-trying = 正在逐一重新运行，尝试各种修改…
placing-verified = 以上每一项都实际运行过：Pod 到了那里，也没有让其他 Pod 变成 Pending。修改初始配置会从头重演，因此磁盘也可能创建在别处。
placing-none = 没有找到能把它放到那里的修改
placing-no-edit = 修改它的规则、请求或节点都无法消除这个障碍。
placing-disk-stays = 磁盘不会离开原地，Pod 只能去能挂载它的地方。请把节点带到磁盘那里，或删除 PVC，放弃数据重新开始。
placing-daemon = DaemonSet 为每个节点创建一个 Pod，并按名称把它绑定到该节点。
placing-in-the-past = 看板显示的是较早的时刻。请回到末尾再做更改。
placing-tried = 已尝试：{ $edit }。{ $why }
placing-step-fails = 会有步骤失败。
placing-goes-elsewhere = Pod 最终不会在那里。
placing-loses = 会失去 { $what }。
placing-strands = 会有其他 Pod 变成 Pending（{ $what }）。
placing-strands-disk = 会让磁盘受困：{ $what }。
placing-nothing-else = 其他 Pod 都不动。
placing-move = 还会移动 { $pods }：{ $from } → { $to }
placing-pods-of = { $workload } 的 { $count } 个 Pod
placing-more-moves = 另有 { $count } 项。
placing-restarts = 会重启另外 { $count } 个 Pod。

## Its edits. Each can follow another in one sentence

placing-both = { $first }，并{ $second }
placing-uncordon = 解除封锁 { $node }
placing-recover = 恢复 { $node }
placing-untaint = 移除 { $node } 的污点 { $taint }
placing-tolerate = 让 { $workload } 容忍 { $taint }
placing-label = 给 { $node } 加上标签 { $label }
placing-unselect = 从 { $workload } 的 nodeSelector 中去掉 { $key }
placing-admit = 放宽 { $workload } 的节点亲和性，使其包含 { $node }
placing-lower = 把 { $workload } 的 { $resource } 请求降到 { $amount }
placing-grow = 加大 { $node }（{ $resource }：{ $amount }）
placing-max-skew = 把 { $workload } 的 maxSkew 提高到 { $skew }
placing-schedule-anyway = 把 { $workload } 的分散规则改为 ScheduleAnyway
placing-soften = 把 { $workload } 的 { $field } 改为偏好
placing-delete = 删除 { $pod }，让它重新调度
placing-cordon-others = 在封锁其他节点期间删除 { $pod }
placing-prefer = 让 { $workload } 偏好 { $node }
placing-pin = 把 { $workload } 固定在 { $node }
