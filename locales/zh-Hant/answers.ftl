## The outage matrix

outage-lose-zone = 失去可用區 { $zone }
outage-lose-node = 失去節點 { $node }
outage-drain = 排空 { $node }
outage-roll-out = 滾動更新
outage-add-replica = 增加一個副本
outage-install = 從頭安裝
outage-or-alike = { $title }（或另外 { $others } 個等價節點之一）
outage-unknown = 叢集觸及了 Skewlab 的上限，因此結果不明。
outage-already-down = 它一開始就沒有就緒的 Pod。
outage-unharmed = 它沒有失去任何就緒的 Pod。
outage-rolls = 滾動更新在 { $time } 內完成，就緒數從未低於 { $lowest }/{ $desired }。
outage-grows = 新副本在 { $time } 後就緒。
outage-installs = 它的 Pod 在 { $time } 後全部就緒。
outage-dips = 就緒數降到 { $lowest }/{ $desired }，並在 { $time } 後復原。
outage-goes-down = 就緒的 Pod 降到零，並在 { $time } 後復原。
outage-drain-stuck = 它有一個 Pod 無法驅逐，排空永遠不會結束。就緒數為 { $last }/{ $desired }。
outage-rollout-stuck = 滾動更新永遠不會結束。就緒數為 { $last }/{ $desired }，其中仍有舊的 Pod。
outage-never-grows = 新副本永遠不會就緒：就緒數停在 { $last }/{ $desired }。
outage-never-installs = 重新安裝後，就緒數最多只到 { $last }/{ $desired }。
outage-never = 就緒數降到 { $lowest }/{ $desired } 且永遠不會復原：最後停在 { $last }。

## Odds

odds-headline = { $share }{ $trouble }。
odds-share-all = 全部 { $runs } 次執行都
odds-share-about = 大約每 { $of } 次執行有 { $part } 次
odds-share = { $runs } 次執行中有 { $hits } 次
odds-trouble-error = 超過 Skewlab 的上限
odds-trouble-named-pending = 讓 { $pods } 停在 Pending
odds-trouble-pending = 讓 { $workload } 有 Pod 停在 Pending
odds-trouble-short = 讓 { $workload } 就緒的 Pod 不足
odds-trouble-skewed = 讓 { $workload } 超過 maxSkew
odds-trouble-one-zone = 讓 { $workload } 全部集中在一個可用區
odds-error = 以錯誤結束
odds-ending = 各可用區 { $shape }，{ $state }
odds-named-pending = { $pods } Pending
odds-pending = { $count } 個 Pending
odds-ready = 就緒 { $ready }/{ $desired }
odds-skewed = 超過 maxSkew
odds-one-zone = 全在同一個可用區
odds-all-ready = 全部就緒
