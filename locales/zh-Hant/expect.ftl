expect-at-start = 一開始：{ $problem }
expect-after-step = 第 { $step } 步之後：{ $problem }
expect-after-solution = 套用解答之後：{ $problem }
expect-in-trial = 在叢集的複本上試驗：{ $problem }
expect-passed-untouched = 什麼都沒做，挑戰就通過了。
expect-missing-step = 課程的步驟「{ $command }」被移除了。請把它放回去，再從那裡解決問題。

expect-subject =
    { $subject ->
       *[pods] Pod
        [nodes] 節點
        [claims] PVC
        [volumes] PV
        [disks] 磁碟
        [events] 事件
    }
expect-filtered = { $subject }（{ $filter }）
expect-conditions = { $first }，{ $rest }
expect-condition = { $field }：{ $value }
expect-field =
    { $field ->
        [name] 名稱
        [namespace] 命名空間
        [workload] 工作負載
        [labels] 標籤
        [status] 狀態
        [node] 節點
        [nodeLabels] 節點標籤
        [zone] 可用區
        [message] 訊息
        [taint] 污點
        [class] StorageClass
        [claim] PVC
        [kind] 種類
        [reason] 原因
       *[other] { $field }
    }
expect-status =
    { $status ->
        [Cordoned] 已封鎖
        [Attached] 已掛接
        [Detached] 未掛接
        [Orphaned] 已孤立
       *[other] { $status }
    }
expect-at-least = 至少 { $min }
expect-at-most = 最多 { $max }
expect-between = { $min } 到 { $max }
expect-count = { $what }：預期 { $wanted }，實際為 { $found }。
expect-throughout = { $what }：預期全程 { $wanted }，但一度為 { $found }。
expect-sometime = { $what }：預期某一時刻為 { $wanted }，但始終為 { $found }。
expect-at-no-moment = 任何時刻都不成立。最終：{ $problem }
expect-counts = { $what }，依{ $by }計：預期 { $wanted }，實際為 { $found }。
expect-skew = { $what }，依{ $by }計：預期偏差 { $wanted }，實際為 { $skew }，分布是 { $found }。

expect-command-failed = 預期「{ $command }」成功，但它失敗了：「{ $output }」。
expect-command-succeeded = 預期「{ $command }」失敗，但它成功了。
expect-prints = 預期「{ $command }」輸出「{ $wanted }」，實際為{ $found }。
expect-omits = 預期「{ $command }」不輸出「{ $unwanted }」，實際為「{ $output }」。
expect-equals = 預期「{ $command }」的輸出正好是「{ $wanted }」，實際為{ $found }。
expect-found-text = 「{ $output }」
expect-found-nothing = 空白
expect-found-json = 內容不符的 { $count } 行 JSON
