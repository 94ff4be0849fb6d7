## Pod 自動擴縮器，以及驅動它的負載

timer-hpa-scales = 在穩定時間窗或速率允許後，將 { $name } 擴縮到 { $replicas } 個副本
timer-hpa-looks = 再次查看指標
timer-keda-window = 開啟或關閉 cron 觸發器的時段
timer-keda-idle = 在冷卻結束後，將 { $name } 縮減到 { $replicas } 個副本
assumed-no-load = 只有用 sim load 為工作負載設定需求後，Pod 自動擴縮器才有指標。在此之前，它只維持副本數的上下限。
assumed-load-shared = 工作負載的就緒 Pod 平分其負載，每個 Pod 最多用到自己的限額。負載不會使 Pod 變慢，也不會將其終止。
assumed-rollout = Argo Rollout 依 Deployment 的方式滾動更新。其步驟、暫停、分析、提升和附加的反親和性均被略過。
assumed-keda-idle = 在 sim load 給出數值或 cron 時段開啟之前，KEDA 觸發器處於非作用狀態，因此可以縮到零的工作負載沒有 Pod。
assumed-keda-trigger = 未模擬 ScaledObject { $name } 的 { $trigger } 觸發器：它不要求任何副本。
assumed-keda-formula = 未模擬 ScaledObject { $name } 的 scalingModifiers：每個觸發器單獨計算。

## 滑桿

load-label = 負載
load-on = { $name } 的負載
load-replicas = 副本 { $replicas }（{ $least }–{ $most }）
load-replicas-help = 自動擴縮器要求的副本數及其上下限
load-none = 會自動擴縮，目前沒有負載
load-met = 已達到目標
load-asleep = 休眠中，等待觸發器啟動
load-at-minimum = 維持在 minReplicas
load-at-maximum = 所需副本數超過 maxReplicas
load-waits-to-shrink = 等待縮減
load-waits-to-grow = 等待擴充
load-not-ready = 有 { $count } 個 Pod 未就緒
load-no-request = 無法擴縮：有容器未設定請求量
load-no-metric = 無法縮減：有指標沒有數值
load-rivals = 無法擴縮：兩個自動擴縮器選中了它的 Pod
load-switched-off = 副本數為 0，自動擴縮器因此停用

## 時間軸

load-against-target = 需求：{ $metric } { $demand }。依自動擴縮器的目標，就緒的 Pod 可承擔 { $capacity }。
load-against-requests = 需求：{ $metric } { $demand }。就緒的 Pod 共請求 { $capacity }。
load-peak-against = 需求：上限 { $most } 個 Pod。就緒：{ $ready } 個。
load-taken-away = 沒有負載
