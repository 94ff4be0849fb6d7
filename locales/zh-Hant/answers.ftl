## The outage matrix

outage-lose-zone = 失去可用區 { $zone }
outage-lose-node = 失去節點 { $node }
outage-drain = 排空 { $node }
outage-roll-out = 滾動更新
outage-add-replica = 增加一個副本
outage-install = 從頭安裝
outage-or-alike = { $title }（或另外 { $others } 個等價節點之一）
outage-unknown = 叢集拒絕了命令，或觸及了 Skewlab 的上限，因此結果不明。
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
odds-trouble-step = 讓第 { $step } 步失敗
odds-trouble-step-names-pod = 讓第 { $step } 步失敗：它指定的 Pod 在每次執行中名稱都不同
odds-trouble-named-pending = 讓 { $pods } 停在 Pending
odds-trouble-pending = 讓 { $workload } 有 Pod 停在 Pending
odds-trouble-short = 讓 { $workload } 就緒的 Pod 不足
odds-trouble-skewed = 讓 { $workload } 超過 maxSkew
odds-trouble-one-zone = 讓 { $workload } 全部集中在一個可用區
odds-error = 以錯誤結束
odds-step-fails = 第 { $step } 步失敗：{ $command }
odds-after-failure = { $ending }（第 { $step } 步失敗）
odds-ending = 各可用區 { $shape }，{ $state }
odds-named-pending = { $pods } Pending
odds-pending = { $count } 個 Pending
odds-ready = 就緒 { $ready }/{ $desired }
odds-skewed = 超過 maxSkew
odds-one-zone = 全在同一個可用區
odds-all-ready = 全部就緒

## The tabs above the board

answers-views = 叢集的檢視方式
answers-placement = 放置
answers-findings = 發現
answers-outages = 故障演練
answers-odds = 機率
answers-compare = 比較
answers-back-to-outages = 回到故障演練
answers-back-to-odds = 回到機率
answers-stale = 目前的文字無法執行，因此沒有新的結果。
answers-progress = 進度
answers-stop = 停止
answers-resume = 繼續
answers-line = 第 { $line } 行
answers-not-listed = 另有 { $count } 個未列出。
answers-fit-fits = 可以放在這裡
answers-fit-crowded = 被其他 Pod 擋住
answers-fit-barred = 已排除

## Findings and fixes

answers-findings-title = 哪裡默默出了錯
answers-findings-about = Kubernetes 會不聲不響接受的錯誤，依最後一個步驟之後的叢集判斷。
answers-findings-none = 沒有發現問題。
answers-findings-serious = 嚴重
answers-findings-warning = 警告
answers-findings-note = 提示
answers-findings-manual = 查看手冊（英文）
answers-findings-silence = 若要忽略，請為物件加上註解 skewlab/ignore: { $rule }
answers-findings-omitted = 另有 { $count } 項未列出，skewlab check 會全部列出。
answers-findings-silenced = 有 { $count } 項已由註解忽略。
answers-fixes-find = 尋找修正方法
answers-fixes-none = Skewlab 已知的修改在重新執行後，都無法在不影響其他 Pod 的前提下解決問題。
answers-fixes-untried = Skewlab 沒有可為此嘗試的修改。
answers-fixes-verified = 以下修正經重新執行驗證有效，且不會卡住其他 Pod：
answers-fixes-apply = 套用
answers-fixes-apply-named = 套用：{ $fix }
answers-fixes-cost = 代價：
answers-fixes-diff = 修改內容
answers-fixes-brings = 它會帶來新的發現：{ $finding }

## The outages' tab

answers-outages-title = 故障時誰撐得住
answers-outages-about = 每個事件都接在最後一個步驟之後執行。儲存格顯示最低的就緒 Pod 數與復原所需的時間。
answers-outages-event = 事件
answers-outages-cell = { $event }，{ $workload }：
answers-outages-hint = 指向儲存格可查看說明，點選則會以情境開啟。
answers-outages-left = 已移除這次故障的步驟。
answers-outages-never = 不會復原
answers-outages-stuck = 卡住
answers-outages-waiting = 尚未執行
answers-outages-unconcerned = 不適用
answers-outages-survives = 每個工作負載都保有所需的 Pod，且都能從每個事件中復原。
answers-outages-nothing-runs = 沒有任何東西在執行：所有工作負載一開始就沒有就緒的 Pod。
answers-outages-some-down = 有 { $count } 個工作負載一開始就沒有就緒的 Pod。
answers-outages-failures = 有 { $count } 個儲存格的工作負載會低於所需、卡住，或永遠得不到要求的 Pod。
answers-outages-key-good = 不受影響
answers-outages-key-dips = 保有所需，但會下降或一直不足
answers-outages-key-bad = 低於所需、卡住或無法擴充
answers-outages-key-down = 本來就沒有就緒的 Pod
answers-outages-method = 失去或排空的節點不會回來。工作負載需要一個就緒的 Pod，三個副本以上的 StatefulSet 需要過半數，除非註解 skewlab/needs 另有指定。時間從事件發生時算起，包含探針、preStop 與註解所決定的 Pod 啟動和停止時間。增加副本、尖峰負載與從頭安裝顯示的是最後的就緒數。
answers-outages-more-workloads = 另有 { $count } 個工作負載的結果不比這些差。skewlab check --survive 會列出所有失敗。
answers-outages-more-events = 另有 { $count } 個事件的影響不比列出的大。

## The odds' tab

answers-odds-title = 哪些結果由運氣決定
answers-odds-about = 同分時的選擇、滾動更新的順序與 Auto Scaling 群組的可用區都是隨機的。這些是模型的機率，不是真實叢集的量測值。
answers-odds-more = 再執行 { $count } 次
answers-odds-open = 開啟這樣的一次執行
answers-odds-seed = 開啟這樣的一次執行：seed { $seed }
answers-odds-left = seed 已還原。
answers-odds-calm = { $runs } 次執行中，沒有一次留下 Pending 的 Pod、失衡的分散，或全擠在一個可用區的工作負載。
answers-odds-always-fails = 第 { $step } 步在每次執行中都失敗，以下是它失敗之後的機率。
answers-odds-can-skew = { $workload } 的滾動更新可能以失衡收場。
answers-odds-restart = 重新啟動它並重新統計
answers-odds-pinned = 對照：釘選的情境
answers-odds-run = 整次執行
answers-odds-nodes = 節點
answers-odds-others = 另有 { $count } 次執行以更少見的方式結束。
answers-odds-method = seed 1 到 { $runs }，各取最後一個步驟之後的結果。工作負載的就緒 Pod 依可用區計數，由多到少排列。

## The comparison's tab

answers-compare-title = 前後對照
answers-compare-about = 先釘選看板目前的狀態，再做些修改，或在時間軸上移動。
answers-compare-pin = 釘選目前狀態
answers-compare-pin-again = 改釘選目前狀態
answers-compare-restore = 還原成釘選的文字
answers-compare-unpin = 取消釘選
answers-compare-pinned = 已釘選
answers-compare-now = 現在
answers-compare-same = 目前還沒有差異。
answers-compare-totals = 總計
answers-compare-ready = 就緒的 Pod
answers-compare-pending = Pending 的 Pod
answers-compare-nodes = 運作中的節點
answers-compare-zones = 各可用區的請求量
answers-compare-memory = 記憶體
answers-compare-no-zone = 沒有可用區
answers-compare-pending-for = { $count } 個 Pending：{ $why }
answers-compare-unready = { $count } 個未就緒
answers-compare-lost = { $count } 個在故障的節點上
answers-compare-no-pods = 沒有 Pod
answers-compare-zone-down = 可用區故障
answers-compare-nodes-down = { $count } 個節點故障
answers-compare-move = { $node } { $change }
answers-compare-new = 新增
answers-compare-gone = 已消失
answers-compare-changed = 有變動

## The inspector

inspector-overview = 總覽
inspector-back = 回到總覽
inspector-show-yaml = 顯示 YAML
inspector-actions = 操作
inspector-autoscaler = 自動擴縮器
inspector-object = 叢集中的物件
inspector-stranded = 能接受 Pod 的節點都無法掛載這個磁碟。請讓它的可用區重新有節點，或是放棄它：刪除 PVC 後，StatefulSet 的 Pod 會用空的磁碟重新啟動。
inspector-delete-claim = 刪除它的 PVC
inspector-orphan = 不會再有 PVC 使用這個磁碟。在刪除之前，它會保留資料，也會繼續計費。
inspector-delete-disk = 刪除磁碟
inspector-orphaned = 已孤立，沒有 PersistentVolume
inspector-refused = Pod 從未建立
inspector-why-pending = 為什麼 Pending？
inspector-why-here = 為什麼在這裡？
inspector-why-refused = 為什麼沒有 Pod？
inspector-triage = 逐項排查
inspector-scores = 評分
inspector-chosen = 獲選
inspector-grid = 節點與規則
inspector-grid-past = 這是它被排程當時的情況。看板上的標記則表示它現在能去哪裡。
inspector-fixes = 修正方法
inspector-passes = 通過
inspector-fails = 未通過
inspector-not-tried = 未檢查
inspector-admits = 通過的節點數
inspector-and-alike = { $node } 及另外 { $count } 個同類節點
inspector-domain = 拓撲域
inspector-pods = Pod 數
inspector-skew = 放入後的偏差
inspector-fact-node = 節點
inspector-fact-requests = 請求
inspector-fact-limits = 上限
inspector-fact-qos-class = QoS 等級
inspector-fact-priority = 優先順序
inspector-fact-claims = PVC
inspector-fact-claim = PVC
inspector-fact-labels = 標籤
inspector-fact-latest-events = 最近的事件
inspector-fact-allocatable = 可分配量
inspector-fact-taints = 污點
inspector-fact-zone = 可用區
inspector-fact-size = 大小
inspector-fact-storageclass = StorageClass
inspector-fact-reclaim-policy = 回收策略
inspector-fact-access-modes = 存取模式
inspector-fact-in-the-cloud = 在雲端
inspector-largest-cpu = 最大的 CPU 請求
inspector-largest-memory = 最大的記憶體請求
inspector-disk-slots = 磁碟名額
inspector-a-month = 每月 { $price }
inspector-move-untick = 取消勾選可用區
inspector-move-untick-rest = ，查看節點群組的變更計畫。
inspector-move-drag = 拖曳節點
inspector-move-drag-rest = 的名稱到另一個可用區，磁碟會留在原地。
inspector-move-flip = 切換規則
inspector-move-flip-rest = （在可用區上方），看看哪些 Pod 會移動。
inspector-move-click = 點選 Pod
inspector-move-click-rest = ，了解它為什麼在那裡，或為什麼 Pending。
inspector-workloads = 工作負載
inspector-totals = { $pods } 個 Pod，{ $nodes } 個節點
inspector-no-workloads = 還沒有工作負載。請在看板上方新增，或貼上資源清單或整個 chart。
inspector-assumptions = 假設
inspector-fewer = 減少 { $name } 的副本
inspector-more = 增加 { $name } 的副本
inspector-ready = 就緒 { $ready }/{ $desired }
inspector-cost = 每月費用
inspector-cost-nodes = 節點
inspector-cost-disks = 磁碟
inspector-cost-orphans = 孤立的磁碟
