## Adding, and the head of a form

form-add-short = 新增
form-add-menu = 新增到叢集
form-invitation = 打造一個叢集
form-invitation-about = 新增一個工作負載，看它的 YAML 如何寫出、Pod 如何被排程。也可以貼上你自己的資源清單。
form-node-group = 節點群組
form-about-deployment = 彼此相同的副本
form-about-statefulset = 每個副本一個磁碟
form-about-daemonset = 每個節點一個 Pod
form-about-job = 執行完就結束的 Pod
form-about-group = 同一規格的機器
form-about-zone = 帶有第一個節點
form-new = 新增 { $kind }
form-add = 加入 { $kind }
form-preview = 將寫出的 YAML
form-edit = 編輯 { $name }
form-edit-menu = 編輯 { $name }…
form-resize = 調整規格…
form-adds-document = 它會加入初始設定。
form-adds-step = 它會透過一個步驟加入執行中的叢集。
form-edits-yaml = 每次變更都會修改 YAML，並從頭重演。
form-adds-commands = 每次變更都會在最後一步之後新增一道指令。
form-replace = 替換 { $name }
form-replace-about = 機器的規格無法變更，因此會排空它，由新機器取代。
edit-field-written = { $name }：已寫入 { $field }
edit-field-removed = { $name }：已從 { $field } 移除

## A row's buttons and notes

form-add-to = 新增：{ $name }
form-remove = 移除：{ $name }
form-suggestions = 選擇：{ $name }
form-less = 減少：{ $name }
form-more = 增加：{ $name }
form-not-set = 未設定
form-fixed = 表單無法表達這個值，請在 YAML 中修改。
form-also-has = 另有以下欄位，將保持不變：{ $fields }

## Refusals

form-unchanged = 它已經是這個值。
form-required = { $field } 不能留空。
form-not-a-count = 請輸入不小於 { $least } 的整數。
form-over-limit = 超過了 Skewlab 的上限 { $most }。
form-not-a-quantity = 「{ $text }」不是有效的數量。CPU 可寫 500m 或 2，記憶體或磁碟可寫 512Mi 或 4Gi。
form-not-a-share = 請輸入 Pod 數（如 1）或比例（如 25%）。
form-not-labels = 請把每個標籤寫成 key=value，並用逗號分隔。
form-not-a-name = 名稱最多 { $most } 個字元，只能用小寫英文字母、數字和連字號，且不能以連字號開頭或結尾。
form-name-taken = 已經有名為 { $name } 的 { $kind }。
form-no-such-type = EC2 沒有「{ $name }」這種執行個體類型。請輸入 m5.large 這樣的名稱。
form-no-labels = 它的 Pod 沒有可供選取的標籤。請先在 YAML 中加上。
form-row-gone = 表單顯示之後，這一項已經變了。
form-none = { $name } 沒有表單，請在 YAML 中修改。
form-karpenters-node = 這台機器由 Karpenter 選定，其規格取決於 NodePool { $pool } 的 requirements。

## Workloads

form-name = 名稱
form-namespace = 命名空間
form-image = 映像檔
form-replicas = 副本數
form-parallelism = 並行 Pod 數
form-autoscaled = 這個值由自動擴縮器 { $autoscaler } 設定，變更可能被它還原。
form-container = 容器 { $name }
form-whole-pod = 整個 Pod
form-cpu = CPU
form-memory = 記憶體
form-cpu-limit = CPU 上限
form-memory-limit = 記憶體上限
form-spread = 分散
form-spread-about = 讓它的 Pod 平均分散在各可用區或節點。
form-over-zones = 跨可用區
form-over-nodes = 跨節點
form-over-key = 跨 { $key }
form-zone = 可用區
form-node = 節點
form-domain = 拓撲域
form-max-skew = 最大偏差
form-min-domains = 最少域數
form-if-unmet = 無法滿足時
form-stays-pending = Pod 保持 Pending
form-goes-anyway = 仍然排程 Pod
form-counted-pods = 計入的 Pod
form-node-affinity = 節點親和性
form-node-affinity-about = 要求或偏好帶有某個標籤的節點。
form-node-selector = 僅限帶此標籤的節點
form-required-rule = 必須
form-required-term = 必須（備選 { $number }/{ $count }）
form-preferred-rule = 偏好
form-weight = 權重（最大 100）
form-label = 節點標籤
form-operator = 運算子
form-values = 值
form-value = 值
form-node-names = 依名稱指定節點
form-affinity = Pod 親和性
form-affinity-about = 讓它的 Pod 靠近其他 Pod。
form-anti-affinity = 反親和性
form-anti-affinity-about = 讓它的 Pod 彼此分開，或遠離其他 Pod。
form-own-pods = 它自己的 Pod
form-pods-of = { $name } 的 Pod
form-those-pods = 帶此標籤的 Pod
form-within = 範圍
form-tolerations = 容忍
form-tolerations-about = 允許它的 Pod 進入帶污點的節點。
form-example = 範例
form-every-taint = 所有污點
form-taint = 污點
form-effect = 效果
form-any-effect = 任何效果
form-seconds = 停留秒數
form-disks = 磁碟
form-disks-about-set = 每個副本各有一個，且永遠不會離開所在的可用區。
form-disks-about-shared = 一個 PVC，由它的所有 Pod 共用。
form-disks-stay = 變更會重新建立 StatefulSet，已有的磁碟保持不變。
form-disk-shared = 它的所有 Pod 共用這個 PVC。ReadWriteOnce 磁碟同一時間只供一個節點使用。
form-claim-elsewhere = 這裡沒有這個 PVC，無法編輯。
form-size = 大小
form-class = 儲存類別
form-default-class = 預設儲存類別
form-budget = 中斷預算
form-budget-about = 限制排空時一次最多帶走它的多少個 Pod。
form-bound = 限制方式
form-may-go = 最多可少幾個
form-must-stay = 至少保留幾個
form-pods-or-share = Pod 數或比例
form-covered-pods = 涵蓋的 Pod

## Nodes and node groups

form-instance-type = 執行個體類型
form-machine = { $cpus } vCPU，{ $memory } GiB
form-node-cpu = 可供 Pod 的 CPU
form-node-memory = 可供 Pod 的記憶體
form-node-pods = Pod 名額
form-desired = 節點數
form-min = 最少
form-max = 最多
form-zones = 可用區
form-capacity-type = 購買方式
form-spot = 更便宜，但可能被回收
form-node-labels = 節點的標籤

## A pod that is carried over the nodes

placing-move-hint = 拖曳 Pod
placing-move-hint-rest = { " " }經過各個節點，看它能放在哪裡。
placing-menu = 放到節點上…
placing-carrying = 正在為 { $pod } 選擇節點
placing-help = 點選一個節點，或使用方向鍵和 Enter。
placing-tally = 可放 { $count }/{ $nodes } 個節點
placing-fits = 放得下
placing-is-here = 目前在這裡
placing-ended = { $pod } 已結束或正在終止，不會再被排程。
placing-static = { $pod } 是靜態 Pod，由所在節點的 kubelet 執行，不經過排程器。

## The dialog of a drop

placing-title = 把 { $pod } 放到 { $node }
placing-would-fit = 這裡放得下。但 Pod 的位置只由排程器決定，所以需要把它引到這個節點。
placing-trying = 正在逐一重新執行，嘗試各種修改…
placing-verified = 以上每一項都實際執行過：Pod 到了那裡，也沒有讓其他 Pod 變成 Pending。修改初始設定會從頭重演，因此磁碟也可能建立在別處。
placing-none = 沒有找到能把它放到那裡的修改
placing-no-edit = 修改它的規則、請求或節點都無法排除這個障礙。
placing-disk-stays = 磁碟不會離開原地，Pod 只能去能掛載它的地方。請把節點帶到磁碟那裡，或刪除 PVC，放棄資料重新開始。
placing-daemon = DaemonSet 為每個節點建立一個 Pod，並依名稱把它綁定到該節點。
placing-in-the-past = 看板顯示的是較早的時刻。請回到最後再做變更。
placing-tried = 已嘗試：{ $edit }。{ $why }
placing-step-fails = 會有步驟失敗。
placing-goes-elsewhere = Pod 最後不會在那裡。
placing-loses = 會失去 { $what }。
placing-strands = 會有其他 Pod 變成 Pending（{ $what }）。
placing-strands-disk = 會讓磁碟受困：{ $what }。
placing-nothing-else = 其他 Pod 都不動。
placing-move = 還會移動 { $pods }：{ $from } → { $to }
placing-pods-of = { $workload } 的 { $count } 個 Pod
placing-more-moves = 另有 { $count } 項。
placing-restarts = 會重新啟動另外 { $count } 個 Pod。

## Its edits. Each can follow another in one sentence

placing-both = { $first }，並{ $second }
placing-uncordon = 解除封鎖 { $node }
placing-recover = 復原 { $node }
placing-untaint = 移除 { $node } 的污點 { $taint }
placing-tolerate = 讓 { $workload } 容忍 { $taint }
placing-label = 為 { $node } 加上標籤 { $label }
placing-unselect = 從 { $workload } 的 nodeSelector 中去掉 { $key }
placing-admit = 放寬 { $workload } 的節點親和性，使其包含 { $node }
placing-lower = 把 { $workload } 的 { $resource } 請求降到 { $amount }
placing-grow = 加大 { $node }（{ $resource }：{ $amount }）
placing-max-skew = 把 { $workload } 的 maxSkew 提高到 { $skew }
placing-schedule-anyway = 把 { $workload } 的分散規則改為 ScheduleAnyway
placing-soften = 把 { $workload } 的 { $field } 改為偏好
placing-delete = 刪除 { $pod }，讓它重新排程
placing-cordon-others = 在封鎖其他節點期間刪除 { $pod }
placing-prefer = 讓 { $workload } 偏好 { $node }
placing-pin = 把 { $workload } 固定在 { $node }
