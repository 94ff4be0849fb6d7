expect-at-start = 一开始：{ $problem }
expect-after-step = 第 { $step } 步之后：{ $problem }
expect-after-solution = 应用解答之后：{ $problem }
expect-in-trial = 在集群的拷贝上试验：{ $problem }
expect-passed-untouched = 什么都没做，挑战就通过了。
expect-missing-step = 课程的步骤“{ $command }”被移除了。请把它放回去，再从那里解决问题。

expect-subject =
    { $subject ->
       *[pods] Pod
        [nodes] 节点
        [claims] PVC
        [volumes] PV
        [disks] 磁盘
        [events] 事件
    }
expect-filtered = { $subject }（{ $filter }）
expect-conditions = { $first }，{ $rest }
expect-condition = { $field }：{ $value }
expect-field =
    { $field ->
        [name] 名称
        [namespace] 命名空间
        [workload] 工作负载
        [labels] 标签
        [status] 状态
        [node] 节点
        [nodeLabels] 节点标签
        [zone] 可用区
        [message] 消息
        [taint] 污点
        [class] StorageClass
        [claim] PVC
        [kind] 种类
        [reason] 原因
       *[other] { $field }
    }
expect-status =
    { $status ->
        [Cordoned] 已封锁
        [Attached] 已挂接
        [Detached] 未挂接
        [Orphaned] 已孤立
       *[other] { $status }
    }
expect-at-least = 至少 { $min }
expect-at-most = 最多 { $max }
expect-between = { $min } 到 { $max }
expect-count = { $what }：预期 { $wanted }，实际为 { $found }。
expect-throughout = { $what }：预期全程 { $wanted }，但一度为 { $found }。
expect-sometime = { $what }：预期某一时刻为 { $wanted }，但始终为 { $found }。
expect-at-no-moment = 任何时刻都不成立。最终：{ $problem }
expect-counts = { $what }，按{ $by }计：预期 { $wanted }，实际为 { $found }。
expect-skew = { $what }，按{ $by }计：预期偏差 { $wanted }，实际为 { $skew }，分布是 { $found }。

expect-command-failed = 预期“{ $command }”成功，但它失败了：“{ $output }”。
expect-command-succeeded = 预期“{ $command }”失败，但它成功了。
expect-prints = 预期“{ $command }”输出“{ $wanted }”，实际为{ $found }。
expect-omits = 预期“{ $command }”不输出“{ $unwanted }”，实际为“{ $output }”。
expect-equals = 预期“{ $command }”的输出正好是“{ $wanted }”，实际为{ $found }。
expect-found-text = “{ $output }”
expect-found-nothing = 空白
expect-found-json = 内容不符的 { $count } 行 JSON
