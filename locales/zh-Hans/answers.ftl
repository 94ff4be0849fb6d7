## The outage matrix

outage-lose-zone = 失去可用区 { $zone }
outage-lose-node = 失去节点 { $node }
outage-drain = 排空 { $node }
outage-roll-out = 滚动更新
outage-add-replica = 增加一个副本
outage-install = 从头安装
outage-or-alike = { $title }（或另外 { $others } 个等价节点之一）
outage-unknown = 集群触及了 Skewlab 的上限，因此结果不明。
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
odds-trouble-named-pending = 让 { $pods } 停在 Pending
odds-trouble-pending = 让 { $workload } 有 Pod 停在 Pending
odds-trouble-short = 让 { $workload } 就绪的 Pod 不足
odds-trouble-skewed = 让 { $workload } 超过 maxSkew
odds-trouble-one-zone = 让 { $workload } 全部集中在一个可用区
odds-error = 以错误结束
odds-ending = 各可用区 { $shape }，{ $state }
odds-named-pending = { $pods } Pending
odds-pending = { $count } 个 Pending
odds-ready = 就绪 { $ready }/{ $desired }
odds-skewed = 超过 maxSkew
odds-one-zone = 全在同一个可用区
odds-all-ready = 全部就绪
