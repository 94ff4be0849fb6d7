## The rules' titles

rule-selector-matches-nothing = 選擇器沒有符合任何 Pod
rule-selector-misses-own-pods = 分散規則沒有計入自己的 Pod
rule-topology-key-missing = 節點缺少拓撲鍵
rule-max-skew-too-large = maxSkew 太大，沒有約束力
rule-min-domains-missing = 少了可用區，卻沒有 minDomains
rule-min-domains-unreachable = minDomains 無法達到
rule-unusable-domain-counted = 無法使用的節點被算成一個拓撲域
rule-rollout-can-end-skewed = 滾動更新後可能分布不均
rule-spread-out-of-balance = Pod 的分布超出分散規則
rule-more-replicas-than-domains = 副本數超過反親和性的上限
rule-no-room-to-surge = 滾動更新沒有空間放新的 Pod
rule-preference-not-met = 偏好規則沒有達成
rule-replicas-pinned = 所有副本都被綁在同一處
rule-replicas-together = 所有副本都落在同一處
rule-immediate-binding = 在多個可用區使用 Immediate 綁定
rule-storage-class-missing = 已綁定磁碟的 StorageClass 不存在
rule-reclaim-policy-delete = 有狀態的資料會隨 PVC 刪除
rule-released-disk = 已釋出的磁碟仍在計費
rule-group-may-leave-zone = 節點群組可能離開磁碟所在的可用區
rule-multi-zone-group = 單一可用區的磁碟搭配跨可用區的節點群組
rule-fixed-group-name = 固定的群組名稱搭配 create_before_destroy
rule-no-requests = 沒有資源請求
rule-request-too-large = 資源請求大於任何節點
rule-memory-limits-over-node = 記憶體限制遠超過節點容量
rule-long-toleration = 對故障節點的容忍時間過長
rule-node-no-longer-matches = Pod 的規則已不符合所在節點
rule-budget-allows-no-disruption = 中斷預算不允許任何驅逐
rule-autoscaler-annotation-ignored = Cluster Autoscaler 的註解沒有作用
rule-unknown-finding-name = skewlab/ignore 指定的檢查項目不存在

## Shared pieces

finding-domains =
    { $sort ->
        [node] { $count } 個節點
        [zone] { $count } 個可用區
       *[other] { $count } 個 { $key } 的值
    }
finding-domain =
    { $sort ->
        [node] 節點 { $value }
        [zone] 可用區 { $value }
       *[other] { $key }={ $value }
    }
finding-more = 另外 { $count } 個
finding-on-starter = 這是以預設叢集的三個節點為前提。加入你自己的節點才能確定。
finding-on-input = 這是以輸入中的 Pod 為前提。如果它所指的 Pod 在其他檔案裡，請一併加入。
finding-rollouts-untried = 有 { $count } 個 Deployment 的滾動更新因為太耗時而沒有試跑。
finding-node-unselected = 節點 { $node } 不符合 Pod 的節點親和性
finding-node-tainted = 節點 { $node } 有 Pod 不容忍的污點 { $taint }
finding-node-cordoned = 節點 { $node } 已被封鎖（cordon）
finding-node-lacks = 節點 { $node } 沒有標籤 { $label }
finding-rule-does-nothing = 這條規則什麼都沒算到，所以副本可能全落在同一處，一次故障就會全部失效。
finding-preference-does-nothing = 這條規則對 Pod 的去向沒有任何影響。
finding-no-node-accepts = 沒有節點能通過，所以它的 Pod 會一直 Pending。
finding-ceiling = { $replicas } 個副本中最多只能排程 { $ceiling } 個，其餘會一直 Pending。
finding-ceiling-later = 那裡的 Pod 一旦被取代（例如排空或滾動更新），{ $replicas } 個副本中最多只能排程 { $ceiling } 個。
finding-ceiling-reached = 不論其他節點還有多少空間，最多只能排程 { $ceiling } 個副本，再多的會一直 Pending。
finding-rollout-hangs = 滾動更新會卡住：新的 Pod 要等舊的離開，而舊的要等新的就緒才能離開。
finding-stays-so = 沒有任何機制會搬動它們。失去{ $domain } 就會失去 { $replicas } 個副本中的 { $most } 個。
finding-not-retried = 偏好只是多項評分之一，而且只評估一次。它們會留在原處。

## Selectors and topology keys

finding-selector =
    { $nearest ->
        [none] { $workload } 的選擇器 { $selector } 沒有符合任何 Pod。
       *[other] { $workload } 的選擇器 { $selector } 沒有符合任何 Pod。最接近的實際標籤是 { $nearest }。
    }
finding-selector-absent = { $workload } 有一條規則的 labelSelector 沒有任何標籤，所以不會計入任何 Pod。
finding-selector-namespace = { $workload } 的反親和性在 { $listed } 尋找自己的 Pod，但它們在命名空間 { $own }。
finding-affinity-never-met = 在這樣的 Pod 開始執行之前，它的新 Pod 會一直 Pending。
finding-selector-misses =
    { $nearest ->
        [none] { $workload } 的分散選擇器 { $selector } 符合的是 { $other } 的 Pod，而不是自己的。
       *[other] { $workload } 的分散選擇器 { $selector } 符合的是 { $other } 的 Pod；自己的 Pod 標籤是 { $nearest }。
    }
finding-selector-misses-result = 排程一個副本不會改變任何計數，所以它們可能全落在同一處。
finding-key-nowhere =
    { $nearest ->
        [none] { $workload } 可用的節點都沒有標籤 { $key }。
       *[other] { $workload } 可用的節點都沒有標籤 { $key }，不過有 { $nearest }。
    }
finding-key-partly = { $workload } 的規則需要標籤 { $key }，但 { $nodes } 沒有這個標籤。
finding-key-partly-unused = 不論其他節點有多滿，它的 Pod 都不會排到那裡。
finding-key-partly-shared = 規則在那裡不生效，所以這種節點上可以聚集任意多個副本。
finding-key-partly-unweighed = 這項偏好不會計入這種節點上的 Pod。

## Spread

finding-max-skew = { $workload } 的 maxSkew 是 { $skew }，而這條規則只計入 { $pods } 個 Pod。
finding-max-skew-result = 就算全部集中在 { $domain }，規則仍然成立，所以它從不拒絕任何節點。
finding-one-zone = { $workload } 的可用區分散只有 { $zone } 可計算，又沒有 minDomains。
finding-zone-lost = { $zones } 沒有節點可計算，所以 { $workload } 的可用區分散沒有計入它，而且沒有 minDomains。
finding-zone-lost-result = 只剩 { $left }、其中一區有 { $most } 個 Pod，規則仍然成立。其他可用區出現後，它們也不會搬走。
finding-min-domains = { $workload } 要求 minDomains { $wanted }，但只有 { $found }可用。
finding-unusable-domain = { $workload } 的分散規則計入了無法使用的{ $domain }：{ $why }。
finding-rollout = 滾動更新期間，{ $workload } 的分散規則會把新舊 Pod 一起計算。
finding-rollout-result = 試跑時，第 { $rollout } 次滾動更新讓副本在 { $domains }的分布變成 { $counts }，超過 maxSkew { $skew }。沒有任何機制會把它調平。
finding-imbalance = { $workload } 在{ $fullest } 有 { $most } 個 Pod，在{ $emptiest } 有 { $least } 個，超過 maxSkew { $skew }。

## Affinity

finding-too-few-domains = { $workload } 有 { $replicas } 個必須彼此分開的副本，卻只有 { $room }。
finding-no-surge = { $workload } 的副本必須彼此分開，已用完全部 { $room }，而它的 maxUnavailable 算出來是 0。
finding-shared = { $workload } 偏好讓副本分開，但有 { $most } 個同在{ $fullest }，而{ $empty } 一個也沒有。
finding-not-beside = { $workload } 偏好靠近 { $other }，但有 { $count } 個 Pod 在別處。
finding-not-preferred = { $workload } 偏好 { $node } 這類節點，但有 { $count } 個 Pod 在別處。
finding-prefers-nothing = { $workload } 能用的節點中，沒有一個符合它偏好的節點親和性。
finding-prefers-closed = { $workload } 偏好的節點它無法使用：{ $why }。
finding-pinned = { $workload } 的 { $replicas } 個副本都被 { $by } 綁在{ $domain }。
finding-pinned-result = 失去{ $domain } 就會同時失去全部副本。
finding-together = { $workload } 的 { $replicas } 個副本都在{ $domain }，也沒有規則讓它們分開。

## Disks and node groups

finding-immediate = StorageClass { $class } 會在 Pod 有節點之前，就立刻在 { $zones } 個可用區之一建立磁碟。
finding-immediate-result = Pod 必須跟著磁碟走；如果規則或空間不足讓它進不了那個可用區，就會一直 Pending。
finding-class-missing = StorageClass { $class } 不存在，但有 { $count } 個已綁定的 PVC 指定它，例如 { $claim }。
finding-class-missing-result = 已綁定的磁碟照常運作，但新的副本、新的 PVC 或重新安裝都會一直 Pending。
finding-class-not-dumped = 傾印中沒有任何 StorageClass，所以無從得知 { $class } 是否還在。請加入這個命令的輸出：kubectl get sc -o yaml
finding-reclaim = { $workloads } 的 { $count } 顆磁碟，回收政策是 Delete。
finding-reclaim-result = 刪除 PVC 或它的命名空間，就會銷毀磁碟和其中的資料。
finding-released = PV { $volume }（{ $size }）處於 Released：它的 PVC { $claim } 已經不在了。
finding-forgotten = 磁碟 { $disk }（{ $gib } GiB）的 PV { $volume } 已被刪除，所以叢集裡看不到它。
finding-released-result = 新的 PVC 不會用到它，而它會持續計費，直到有人刪除。
finding-may-leave = 節點群組 { $group } 橫跨 { $count } 個可用區，卻可能縮到 { $min } 個節點，而它的 Pod 在 { $zones } 有磁碟。
finding-outside-zones = 節點群組 { $group } 的可用區不含 { $zones }，但它在那裡還有節點，它的 Pod 在那裡也有磁碟。
finding-may-leave-result = 群組並不知道磁碟的存在。某個可用區沒有節點時，磁碟在那裡的 Pod 就無法排程。受影響的有 { $pods }。
finding-multi-zone = 節點群組 { $group } 橫跨 { $count } 個可用區，上面卻有被磁碟綁在單一可用區的 Pod：{ $pods }。
finding-multi-zone-result = 自動擴縮無法指定新節點的可用區。需要在磁碟旁取得空間的 Pod，可能等不到節點，或等到別的可用區的節點。
finding-fixed-name = { $address } 使用固定名稱 { $group }，又設定了 create_before_destroy。
finding-fixed-name-result = 變更子網路或執行個體類型時，會要求建立第二個同名群組，每次 apply 都會以 409 失敗。

## Resources and disruption

finding-no-requests = { $workload } 的 Pod 沒有請求 CPU，也沒有請求記憶體。
finding-no-requests-result = 不論節點有多滿，它們都會被排上去；記憶體不足時，也最先被驅逐。
finding-too-large = { $workload } 的 { $resource } 請求是 { $asked }，而它可用的最大節點只有 { $largest }。
finding-memory = 節點 { $node } 上的記憶體限制合計 { $limits }，但它只有 { $memory }。其中 { $workload } 的限制超出請求最多。
finding-memory-result = 如果 Pod 用到限制允許的量，節點會先耗盡記憶體，連沒有超過限制的 Pod 也會被驅逐或終止。
finding-toleration = { $workload } 容忍 { $taint } 達 { $seconds } 秒。
finding-toleration-result = 節點故障時，它的 Pod 會留在上面 { $minutes } 分鐘，而不是 5 分鐘，這段時間不會有替代的 Pod。
finding-toleration-endless = { $workload } 無限期容忍 { $taint }。
finding-toleration-endless-result = 節點故障時，它的 Pod 會留在上面直到節點被刪除，這段時間不會有替代的 Pod。
finding-mismatch = Pod { $pod } 若重新排程，無法回到目前的位置：{ $why }。
finding-replacement-pending = 它會繼續執行，但現在已沒有適合的節點，所以替代它的 Pod 會一直 Pending。
finding-replacement-moves = 它會在規則不允許的地方繼續執行，而替代它的 Pod 會排到別的節點。
finding-budget = 中斷預算 { $budget } 對 { $pods } 個 Pod 設定 { $field } { $value }，所以即使全部就緒也不允許任何驅逐。
finding-budget-bare = 中斷預算 { $budget } 依 Pod 的擁有者計算 { $field }，但這些 Pod 沒有擁有者，所以不允許任何驅逐。
finding-budgets-overlap = 中斷預算 { $other } 和 { $budget } 都選到 Pod { $pod }，而有兩個預算的 Pod 無法被驅逐。
finding-budget-result = 排空它們的節點永遠不會結束，節點群組的更新會失敗，自動擴縮也不會移除該節點。

## Annotations

finding-annotation-label = { $key } 被寫成標籤，但 Cluster Autoscaler 只讀取註解。
finding-annotation-misplaced = { $key } 寫在 { $holder } 上，但 Cluster Autoscaler 只在 { $reader } 上讀取它。
finding-annotation-unknown =
    { $nearest ->
        [none] Cluster Autoscaler 沒有 { $key } 這個註解。
       *[other] Cluster Autoscaler 沒有 { $key } 這個註解。最接近的是 { $nearest }。
    }
finding-annotation-value = Cluster Autoscaler 看不懂 { $key } 的值「{ $value }」。
finding-annotation-daemon = { $key } 寫在 DaemonSet 的 Pod 上，而這種 Pod 從不會讓節點被保留。
finding-annotation-result = Cluster Autoscaler 保留或移除節點時，會當它不存在。
finding-unknown-name =
    { $nearest ->
        [none] 沒有名為 { $name } 的檢查項目。
       *[other] 沒有名為 { $name } 的檢查項目。最接近的是 { $nearest }。
    }
finding-unknown-name-result = 這個名稱不會隱藏任何檢查結果。
