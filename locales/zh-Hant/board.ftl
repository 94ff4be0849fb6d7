## What a control did to the text, or why it could not

edit-has-errors = 請先修正文字中的錯誤。
edit-unreadable = 文字有語法錯誤，請先修正。
edit-not-found = 文字中已經沒有這個項目。
edit-would-duplicate = 這個 Pod 在同一個 topologyKey 上已有另一種模式的限制，而 Kubernetes 每種模式只允許一個。
edit-entangled = 文字的其他部分依賴這一段（可能是透過錨點），請手動編輯。
edit-step-removed = 已移除步驟 { $step }
edit-overridden = { $edit }，直到某個步驟改變它為止
edit-field-set = { $name } 的 { $field } 改為 { $value }
edit-replayed = { $edit }，各步驟已從頭重演
edit-absent = 初始設定中沒有 { $what }。請切換到執行中的叢集。
edit-rule-of = { $workload } 的這條規則
edit-node-of = { $zone } 的某個節點
edit-no-step = 這會修改情境本身，不會新增步驟。
edit-gone = 最後一個步驟之後，叢集中沒有 { $name }。
edit-replaced-since = { $name } 後來已被另一個同名物件取代。步驟一律加在最後，請先跳到結尾。
edit-changed-since = { $name } 在目前顯示的時刻之後已有變化。步驟一律加在最後，請先跳到結尾。
edit-rule-gone = 最後一個步驟之後，叢集中沒有這條規則。
edit-immutable-rules = { $kind } 建立之後就無法變更它的規則。
edit-file-replaced = 有步驟會取代 { $file }。請切換到執行中的叢集，或在檔案的分頁中編輯。
edit-group-in-file = 已在 { $file } 中修改 { $group }
edit-discarded = 已捨棄對 { $file } 的修改
edit-already-applied = { $file } 套用之後沒有再修改過。
edit-terraform-by-hand = { $address } 在根模組中沒有自己的區塊，請在檔案的分頁中手動修改。
edit-terraform-unmanaged = 節點群組 { $group } 不是由 Terraform 管理。
edit-terraform-has-errors = 請先修正 Terraform 檔案：terraform plan 會指出問題所在。
edit-custom-allocatable = AWS CLI 無法建立 allocatable 與 { $group } 相同的節點群組。請切換到初始設定。
edit-group-sizes = { $group } 一開始有 { $desired } 個節點，範圍是 { $min } 到 { $max }
edit-starts-in = { $name } 一開始位於 { $zone }
edit-starts-in-no-zone = { $name } 一開始不屬於任何可用區
edit-starts-cordoned = { $name } 一開始即已封鎖
edit-starts-uncordoned = { $name } 一開始未封鎖
edit-starts-as = { $name } 一開始是 { $condition }
edit-starts-tainted = 已修改 { $name } 一開始的污點：{ $change }
edit-starts-labelled = 已修改 { $name } 一開始的標籤：{ $change }
edit-added = 已新增 { $name }
edit-removed = 已移除 { $name }
edit-already-so = { $name } 一開始就是這樣。若要抵銷某個步驟，請切換到執行中的叢集。
edit-label-form = 請寫 { $label }=VALUE 來設定標籤，或寫 { $label }- 來移除。
edit-taint-form = 污點必須指定 effect，例如 { $taint }:NoSchedule。

## The toolbar and the notes under it

board-mode = 變更套用到
board-mode-auto = 自動
board-mode-auto-help = 拖曳和選單作用於執行中的叢集；切換規則、增減數量和新增節點在還沒有步驟時修改初始設定，之後同樣新增步驟。
board-mode-running = 執行中的叢集
board-mode-running-help = 每次變更都會新增一個步驟。其他 Pod 不動，磁碟留在原處。
board-mode-setup = 初始設定
board-mode-setup-help = 每次變更都直接修改 YAML，並從頭重演。
board-per-month = /月
board-zone = 可用區
board-add-a-zone = 新增可用區
board-add-zone = 新增
board-add-zone-help = 請輸入名稱。它一開始會有一個與其他節點相同的節點。
board-none-yet = 文字能夠執行之後才會有看板。
board-stale = 已過時：這是上一份能執行的文字的看板。
board-unseen = 此看板並不完整。
board-unseen-more = 「發現」中還列出了另外 { $count } 項。
board-unseen-show = 顯示
board-show-error = 顯示錯誤
board-cancelled = 已取消。你的文字仍然保留。
board-run-again = 重新執行
board-cancel = 取消
board-progress = 進度
board-progress-waiting = 處理中…
board-progress-reading = 正在讀取文字
board-progress-checking = 正在檢查物件
board-progress-creating = 正在建立物件
board-progress-scheduling = 正在排程 Pod
board-progress-playing = 正在執行步驟
board-progress-count = { $done } / { $total }

## Search and filters

board-filters = 搜尋與篩選
board-search = 尋找 Pod、節點或磁碟
board-namespace = 命名空間
board-all-namespaces = 所有命名空間
board-workload = 工作負載
board-all-workloads = 所有工作負載
board-which-nodes = 顯示的節點
board-all-nodes = 所有節點
board-troubled-nodes = 有問題的節點
board-changed-nodes = 剛接收 Pod 的節點
board-totals = { $nodes }，{ $pods }
board-matching = { $pods } / { $all_pods } 個 Pod，{ $nodes } / { $all_nodes } 個節點
board-clear-filters = 全部顯示
board-just-moved = { $count } 個剛移動

## Zones, nodes, pods and disks

board-nodes = { $count } 個節點
board-pods = { $count } 個 Pod
board-disks = { $count } 個磁碟
board-more-disks = 另有 { $count } 個磁碟，可用搜尋找到
board-unready-pods = { $count } 個未就緒
board-leaving-pods = { $count } 個 Terminating
board-map-help = 每個方格是一個節點，requests 佔比越高顏色越濃。藍色表示剛接收 Pod，黃色表示已封鎖或有未就緒的 Pod，紅色表示故障。按一下即可前往。
board-no-zone = 無可用區
board-no-nodes = 沒有節點
board-no-match = 沒有符合的節點
board-zone-actions = 可用區 { $zone } 的操作
board-add-node-to = 在 { $zone } 新增節點
board-node-actions = 節點 { $node } 的操作
board-node-help = 把它拖曳到其他可用區，或按左右方向鍵。
board-node-group = 所屬的節點群組
board-node-unnoticed = 已故障，尚未被發現
board-node-cordoned = 已封鎖
board-node-taint = 污點 { $taint }
board-node-label = 標籤 { $label }
board-node-absent = 它的節點 { $node } 不在這裡
board-disk-zone-empty = 它的磁碟在 { $zone }，那裡沒有節點
board-gauge-cpu = CPU
board-gauge-memory = 記憶體
board-gauge-pods = Pod
board-gauge-requested = { $label }：requests 佔 { $requested }%
board-gauge-limits = { $label }：requests 佔 { $requested }%，limits 佔 { $limits }%
board-overcommitted = 超額配置：limits { $limits }%
board-gauge-used = 實際用量：{ $used }%
board-pod-unready = 未就緒
board-pod-uses = 使用 { $amount }
board-pod-restarts = 重新啟動 { $count } 次
board-disk-stranded = 受困
board-disk-waiting = Pod Pending
board-disk-unused = 未使用
board-disk-orphaned = 無主
board-disk-orphaned-price = 無主，{ $price }/月
board-disk-unbound = 尚無磁碟
board-disk-for = 供 { $pod } 使用
board-all-placed = 每個 Pod 都有節點。
board-never-created = { $workload }：Pod 未能建立
board-more-pending = 顯示 { $workload } 的 Pending Pod
board-more-pending-workloads = 另有 { $count } 個，屬於其他工作負載

## Rules

board-flip = { $name } 的 { $field }。按一下改為 { $other }。
board-flip-replays = 磁碟不會移動，所以切換會從頭重演各步驟。
board-flip-step-made = 這個 StorageClass 由步驟建立，所以切換只影響新的磁碟。
board-flip-new-disks = 切換只影響新的磁碟。若要改變現有磁碟的位置，請使用初始設定。
board-default-class = 預設 StorageClass
board-missing-class = 有 PVC 在等待這個不存在的 StorageClass
board-add-class = 新增它
board-skew = 偏差 { $skew } { $sign } { $most }
board-skew-help = Pod 最多的拓撲域減去最少的，再與 maxSkew 比較
board-spread-by = 依 { $key } 分散
board-uncounted = 不計入
board-uncounted-help = 這裡沒有任何節點計入這條規則
board-matching-in = { $zone } 有 { $count } 個符合的 Pod
board-in-domains = 分布於 { $count } 個拓撲域
board-more-rules = 另有 { $count } 個工作負載設有分散規則，依工作負載篩選即可查看。

## Node groups, and the plan for a change of their zones

board-size-min = 最小
board-size-desired = 期望
board-size-max = 最大
board-size-lower = 調低 { $group } 的{ $size }節點數
board-size-raise = 調高 { $group } 的{ $size }節點數
board-group-in = { $group } 位於 { $zone }
board-group-not-here = 不在此區
plan-take-out = 將 { $group } 撤出 { $zone }
plan-extend = 將 { $group } 擴展到 { $zone }
plan-running = 節點群組的可用區無法變更，所以要整個替換：先排空它的節點，再由新節點接手。
plan-setup = 會直接修改文字並從頭重演，就像這個群組本來就是如此。
plan-apply = 套用
plan-fails = 這樣會失敗
plan-strands = 這些磁碟會受困
plan-leaves-pending = 這些 Pod 會停在 Pending
plan-loses = 這些 Pod 會遺失
plan-harmless = 不會有磁碟受困，不會遺失 Pod，也不會有其他 Pod 停在 Pending。
plan-cost = 每月費用：目前 { $before }，之後 { $after }。
plan-stranded-disk = { $disk } 留在 { $zone }，但那裡沒有節點能執行它的 Pod
plan-pending-pod = { $pod }：{ $reason }
plan-lost-pod = { $pod } 將永久遺失：沒有控制器會重新建立它
plan-lost-replicas = { $workload }：{ $count } 個 Pod 不會被重新建立

## Menus

menu-move-to = 移到 { $zone }
menu-add-node = 新增節點
menu-remove-zone = 移除可用區
menu-every-node = { $zone } 的所有節點
menu-every-zoneless-node = 所有不屬於可用區的節點
menu-cordon = 封鎖
menu-uncordon = 解除封鎖
menu-drain = 排空
menu-taint = 加上污點
menu-taint-title = 為 { $nodes } 加上污點
menu-taint-help = 格式是 key=value:Effect，Effect 可以是 NoSchedule、PreferNoSchedule 或 NoExecute。結尾加上 - 即可移除。
menu-label = 加上標籤
menu-label-title = 為 { $nodes } 加上標籤
menu-label-help = 格式是 key=value；寫 key- 即可移除。
menu-fail = 模擬故障
menu-recover = 復原
menu-delete = 刪除
menu-delete-pod = 刪除 Pod
menu-restart = 重新啟動工作負載
menu-scale-up = 增加副本
menu-scale-down = 減少副本
