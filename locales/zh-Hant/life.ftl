## Timers

timer-pod-exit = 執行結束
timer-cron-job = 啟動下一個 Job
timer-quota-recount = 被重新統計，不再計入卡在終止中的 Pod
timer-no-such-node = 因它指定的節點不存在而被刪除

## Assumptions

assumed-start-time = 假設 Pod 在 init 容器和探針允許的最早時刻就緒；不是單純 sleep 的 init 容器耗時一秒。若程式更慢，請給 Pod 加上註解，例如 skewlab/starts-in: 45s。
assumed-gate-opens = 假設有控制器在 Pod 的容器就緒 { $time } 後開啟 { $family } 的就緒閘門。可用註解 skewlab/starts-in 指定其他時間。
assumed-gate-stays-shut = 假設沒有任何東西會開啟就緒閘門 { $gate }，所以它的 Pod 永遠不會就緒。若有控制器負責，請用 Pod 註解說明時間，例如 skewlab/starts-in: 30s。
assumed-job-time = 假設 Job 的 Pod 執行 { $time } 後成功。可用 Pod 註解另行指定，例如 skewlab/runs-for: 2h 或 forever。
assumed-hook-time = 假設 hook 的 Pod 執行 { $time } 後成功。可用 Pod 註解另行指定，例如 skewlab/runs-for: 2m。
assumed-idle-hooks = 起點視為首次安裝，所以這些屬於其他時機的 hook 不會執行：{ $names }。
assumed-job-managed-elsewhere = Job { $name } 交由 { $manager } 管理，而後者未被模擬，所以它在這裡沒有 Pod。
assumed-cron-skips = CronJob { $name } 的執行已趨穩定，所以在長時間等待中只模擬最初和最後的若干次。
assumed-cron-pile = CronJob { $name } 已有 { $count } 個未結束的 Job，在有 Job 結束之前這裡不再啟動新的。真實的 CronJob 會無限制地繼續。
assumed-endless-rejection = kubelet 拒絕 { $owner } 的 Pod，而後者會無休止地重建。這裡在 { $count } 次之後讓後續的 Pod 等待，直到能被接納。
assumed-endless-collection = 指定了不存在的節點 { $node } 的 Pod 會被無休止地刪除和重建。這裡在同一擁有者的 { $count } 個之後保留後續的 Pod。

## Why a pod that has a node is not ready

life-node-absent = 該 Pod 綁定的節點 { $node } 不存在，所以沒有人會啟動它。
life-node-down = 該 Pod 的節點 { $node } 已故障。
life-node-unready = 該 Pod 的節點 { $node } 未就緒，不會啟動任何 Pod。
life-rejected = { $node } 的 kubelet 拒絕該 Pod 及其每個替代者：{ $message }
life-unready-as-found = 該 Pod 的狀態顯示它未就緒，而 Skewlab 看不到原因，所以它保持未就緒。
life-no-disk = 該 Pod 在等待磁碟：{ $message }
life-out-of-memory = 該 Pod 的容器 { $container } 因超出記憶體上限而被終止。
life-init-never-ends = 該 Pod 永遠不會就緒，因為它的 init 容器 { $container } 會一直休眠。
life-never-starts = 該 Pod 永遠不會就緒，它的註解 skewlab/starts-in 是這樣寫的。
life-startup-probe-gives-up = 該 Pod 永遠不會就緒：容器 { $container } 需要 { $needs } 才能啟動，而 startupProbe 在 { $time } 後就會終止它。請調高探針的 failureThreshold。
life-gate-shut = 該 Pod 永遠不會就緒，因為這裡沒有任何東西會開啟它的就緒閘門 { $gate }。若有控制器負責，請用 Pod 註解說明時間，例如 skewlab/starts-in: 30s。
life-container-never-ready = 該 Pod 永遠不會就緒，因為它的某個容器已結束，或卡在 postStart hook 中。
life-initializing = 該 Pod 在等待它的 init 容器 { $container }。
life-gate-opening = 該 Pod 在等待控制器開啟它的就緒閘門 { $gate }。
life-starting = 該 Pod 正在啟動。
life-starts-in = 該 Pod 需要 { $time } 才能啟動，它的註解 skewlab/starts-in 是這樣寫的。
life-probe-delay = 該 Pod 的容器 { $container } 要在啟動 { $time } 後才可能通過探針。

## Why a deleted pod is still there

life-finalizer = 該 Pod 被它的 finalizer 保留：{ $names }。
life-stop-unconfirmed = 該 Pod 一直處於 Terminating，因為 { $node } 的 kubelet 不在，無法確認它已停止。
life-stops-at-grace = 該 Pod 要用完 { $time } 的寬限期才會停止。
life-pre-stop = 該 Pod 的 preStop hook 讓它多留 { $time }。
life-stops-in = 該 Pod 需要 { $time } 才能停止，它的註解 skewlab/stops-in 是這樣寫的。
life-stopping = 該 Pod 正在停止。
