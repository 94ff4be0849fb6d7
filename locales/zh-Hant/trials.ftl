## What an event does to a workload

outage-both = { $first }{ $second }
outage-peak = 尖峰負載
outage-peak-alone = 僅自身的尖峰負載
outage-peaks = 自動擴縮上限的 { $desired } 個 Pod 在 { $time } 後全部就緒。
outage-never-peaks = 自動擴縮要求 { $desired } 個 Pod，而就緒數最多只到 { $last }。
outage-below-need = 就緒數降到 { $lowest }/{ $desired }，低於所需的 { $needs } 個，並在 { $time } 後復原。
outage-never-below-need = 就緒數降到 { $lowest }/{ $desired }，低於所需的 { $needs } 個，且永遠不會復原：最後停在 { $last }。
outage-accepted = 它的註解 skewlab/needs 接受這種情況。
outage-new-nodes-or-short = 若沒有新節點，就緒數會停在 { $last }/{ $desired }。
outage-new-nodes-or-stuck = 若沒有新節點，它會卡住。
outage-quoted = 「{ $event }」
outage-fails = { $kind } { $workload } 撐不過「{ $event }」。{ $course }
outage-stays-short = { $kind } { $workload } 在「{ $event }」時保有所需的 Pod，但會一直不足。{ $course }
outage-wants-node = { $kind } { $workload } 需要更多節點才能完成「{ $event }」。{ $course }
outage-needs-new-nodes = { $kind } { $workload } 全靠新節點加入才撐過「{ $event }」。{ $course }
outage-likewise = { $events }也是如此。
outage-unknown-node = 再多一個節點就能容納這個 Pod，而輸入沒有說明最多能有幾個節點。加入你的節點或節點群組才能確定。
outage-curable = 有一項修改能解決：{ $fix }。
outage-why-pending = 新的 Pod 會一直 Pending。{ $why }
outage-why-disk = 新的 Pod 被排程到節點 { $node }，卻無法掛接 PVC { $claim } 的 ReadWriteOnce 磁碟，因為它正被節點 { $holder } 佔用。
outage-why-pod = 它在等待 Pod { $pod }。{ $why }
outage-why-budget = 中斷預算 { $budget } 把 Pod { $pod } 留在該節點上。

## The outages' tab

answers-outages-no-new-nodes = 不加入新節點
answers-outages-no-new-nodes-about = 不啟動任何機器：既不為自動擴縮啟動，也不替換失去的機器。
answers-outages-with-new-nodes = { $time } +節點
answers-outages-short = 有 { $count } 個儲存格的工作負載保有所需的 Pod，但其餘的一直補不上。
answers-outages-more-setbacks = 另有 { $count } 項問題不比列出的嚴重。

## Findings about rollouts, autoscalers and budgets

rule-rollout-hangs = 下一次滾動更新會卡住
rule-no-room-at-maximum = 自動擴縮的上限無法全部執行
rule-budget-blocks-at-minimum = 中斷預算在 minReplicas 時不允許任何驅逐
rule-budget-selects-job = 中斷預算也選到了 Job 的 Pod
rule-replicas-under-autoscaler = 有自動擴縮卻仍設定了 replicas
rule-autoscaler-lacks-request = Pod 缺少自動擴縮所需的資源請求
rule-spread-over-one-node = 一個節點就滿足了硬性分散規則
rule-autoscaler-target-missing = 自動擴縮的目標不存在
rule-autoscalers-overlap = 多個自動擴縮管到同一批 Pod
rule-needs-invalid = skewlab/needs 的值無效
finding-hangs = { $workload } 的下一次滾動更新會卡住。
finding-may-hang = { $workload } 的下一次滾動更新可能卡住：{ $tried } 個種子中有 { $hung } 個如此，例如種子 { $seed }。
finding-old-pods-stay = 它的 maxUnavailable 算出來是 0，所以新的 Pod 就緒之前，舊的都不會離開。
finding-on-twin-nodes = 這是以磁碟所在的可用區有第二個節點為前提，試跑時已把它加入預設叢集。加入你自己的節點才能確定。
finding-on-fixed-nodes = 輸入中沒有任何東西會增加節點。如果叢集有 Cluster Autoscaler，請把它和它的節點群組加進來。
finding-next-rollouts-untried = 有 { $count } 個工作負載因為太耗時，沒有試跑下一次滾動更新是否會卡住。
finding-peak = { $workload } 的自動擴縮設定 { $field } 為 { $most }，但其中只有 { $fit } 個 Pod 能執行。
finding-peaks = { $workloads } 的上限各自都容得下，但無法同時達到：那時 { $workload } 的 { $field } 是 { $most }，卻只有 { $fit } 個 Pod。
finding-peak-result = 負載到來之前不會有任何跡象。
finding-peak-unjudged = 達到自動擴縮的上限時，{ $workloads } 的 Pod 需要比現有更多的節點，而輸入沒有說明最多能有幾個。加入你的節點群組才能判斷。
finding-peaks-untried = 有 { $count } 個自動擴縮的上限因為太耗時而沒有試跑。
finding-budget-is-minimum = 這正是自動擴縮 { $autoscaler } 的 { $field }。
finding-budget-at-minimum = 中斷預算 { $budget } 設定 { $field } { $value }，一旦 { $workload } 縮到 { $least } 個副本，也就是自動擴縮執行的下限（{ $bound }），就不允許任何驅逐。
finding-budget-at-minimum-result = 負載低的時候，排空它們的節點永遠不會結束，節點群組的更新會失敗，Cluster Autoscaler 也不會移除該節點。
finding-budget-job = 中斷預算 { $budget } 選到了 { $workload } 的 Pod，也選到了 { $kind } { $job } 的 Pod。
finding-budget-job-result = 它依 Pod 的擁有者計算 { $field }，而 Job 沒有 scale。只要存在這樣的 Pod，即使已經完成，預算就不允許任何驅逐，排空永遠不會結束。
finding-budget-job-runs = 它依 Pod 的擁有者計算 { $field }，而 Job 沒有 scale。每次這個 Job 執行，在它被刪除之前，預算都不允許任何驅逐。
finding-budget-job-counts = Job 執行中的 Pod 也算作可用，所以排空可能讓 { $workload } 低於 minAvailable。
finding-replicas-set = { $workload } 的資源清單把 replicas 設為 { $replicas }，但它的副本數由 { $kind } { $autoscaler } 決定。
finding-replicas-set-result = 每次 apply 都會不管負載把它重設為 { $replicas }，直到自動擴縮再次調整為止。
finding-lacks-request = 自動擴縮 { $autoscaler } 以 { $resource } 的使用率為目標，但 { $workload } 的 { $containers } 沒有 { $resource } 請求。
finding-lacks-request-never = 使用率是相對於請求計算的，所以這項指標會失敗，自動擴縮永遠不會跟隨負載。
finding-lacks-request-never-in = 使用率是相對於請求計算的，所以這項指標會失敗。其他指標仍能讓它擴充，但它永遠不會縮減。
finding-no-target = 自動擴縮 { $autoscaler } 的目標是 { $kind } { $target }，但它的 scaleTargetRef 不符合任何物件。
finding-nearest-target = 最接近的是 { $nearest }。
finding-no-target-result = 它不會調整任何東西，連下限也不會維持。
finding-target-elsewhere = 這是以輸入中的工作負載為前提。如果目標在其他檔案裡，請把它們加進來。
finding-autoscalers-overlap = 自動擴縮 { $autoscalers } 管到同一批 Pod。
finding-autoscalers-overlap-result = 它們都會回報 AmbiguousSelector，誰也不會跟隨負載。
finding-one-node = { $workload } 的分散規則只有{ $domain } 可計算，也沒有設定 minDomains。
finding-one-node-result = { $most } 個 Pod 全在那裡也滿足規則。沒有 Pod 處於 Pending，所以永遠不會加入第二個節點，一次故障就會失去全部。
finding-scaled-in = 這是自動擴縮從 { $before } 個縮到 { $after } 個時造成的：挑選要移除的 Pod 時不會考慮這條規則。
finding-needs = { $workload } 的註解 skewlab/needs 是「{ $value }」，既不是 Pod 數（例如「2」），也不是百分比（例如「50%」）。
finding-needs-result = 判斷故障時會當作沒有這個註解。
finding-needs-more = { $workload } 的註解 skewlab/needs 要求 { $count } 個 Pod，但它只保證有 { $replicas } 個。
finding-needs-more-result = 即使沒有故障，它也低於所需。

## Their fixes

fix-bound = 把 { $autoscaler } 的 { $field } 設為 { $replicas }
fix-start-first = 以 maxSurge 1、maxUnavailable 0 滾動更新
fix-recreate = 改用 Recreate 策略更新
fix-add-budget = 加入 maxUnavailable 為 1 的中斷預算
fix-narrow-budget = 在中斷預算的選擇器中加入 { $label }
fix-exclude-jobs = 讓中斷預算的選擇器排除 Job 的 Pod
fix-add-missing-requests = 為每個容器加上自動擴縮所需的請求
fix-target = 把目標改為 { $target }
fix-delete-autoscaler = 刪除自動擴縮 { $autoscaler }
cost-other-autoscaler = 它的指標與上下限不再生效，除非移到另一個自動擴縮裡。
cost-lower-peak = 負載最高時，每個 Pod 要承擔更多工作。
cost-surge = 滾動更新需要多一個 Pod 的空間，而且新舊 Pod 會同時執行。
cost-recreate = 每次更新時，它的所有 Pod 都會停止，直到新的就緒。
cost-slower-drain = 排空會等待每個替代的 Pod 就緒。
cost-job-evicted = 中斷預算不再保護 Job 的 Pod。
cost-replicas-removed = 在執行中的叢集上，第一次 apply 不含該欄位的資源清單時會短暫降到一個副本，除非先用 kubectl apply edit-last-applied 移除該欄位。
cost-usual-need = 之後它需要一個就緒的 Pod；若是三個副本以上的 StatefulSet，則需要過半數。
