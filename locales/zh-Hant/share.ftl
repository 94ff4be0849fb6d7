## The Share dialog

share-title = 分享
share-as = 分享方式
share-close = 關閉
share-link = 連結
share-embed = 嵌入
share-picture = 圖片
share-holds = 連結包含
share-holds-note = 任何拿到連結的人都能看到其中的名稱、標籤、映像檔、課程文字，以及 Skewlab 會讀取的值。連結不會傳送到任何伺服器。
share-left-out = 已略去
share-left-out-note = 其他所有的值都會換成預留位置：Secret 資料、環境變數的值、引數、註解（annotation）、自訂資源，以及與排程無關的 Terraform 和 Helm 值。
share-steps = { $count } 個步驟
share-files = 檔案 { $names }
share-others = 另外 { $count } 項
share-has-errors = 含有錯誤的文字。無法解析的文件只保留輪廓
share-private-values =
    { $count ->
        [0] 沒有：所有的值 Skewlab 都會讀取
       *[other] { $count } 個私密值
    }
share-private-in = 來自 { $names }
share-comments = { $count } 則註釋
share-keep-comments = 原樣保留 { $count } 則註釋
share-download-text = 下載全文
share-differs = 連結顯示的內容與你看到的不同。{ $difference }如需原樣分享，請下載為檔案；檔案會保留私密值。
share-exact = 連結中的完整文字
share-exact-cut = 後面還有內容，但太長，無法在這裡顯示。
share-lesson = 這會從頭開啟這一課，不包含你的答案或修改。
share-local = 這份 Skewlab 在你自己的電腦上執行，其他人無法開啟這個網址。
share-too-large = 這個情境太大，放不進連結，請改用檔案分享。檔案和連結不同，會保留私密值。
share-download-file = 下載檔案
share-opens-at = 開啟位置
share-start = 起點
share-step = 第 { $step } 步：{ $command }
share-last-step = 最後一步
share-copy-link = 複製連結
share-copy-snippet = 複製程式碼
share-copied = 已複製
share-copy-refused = 瀏覽器不允許使用剪貼簿。文字已選取，請按 Ctrl+C 或 ⌘C。
share-panes = 窗格
share-pane =
    { $pane ->
        [lesson] 課程
        [editor] YAML
       *[board] 看板
        [inspector] 檢視器
        [timeline] 時間軸
        [console] 主控台
    }
share-theme = 主題
share-automatic = 自動
share-light = 淺色
share-dark = 深色
share-language = 語言
share-read-only = 唯讀
share-form = 程式碼類型
share-element = HTML 元素
share-snippet = 程式碼
share-preview = 預覽
share-picture-note = 目前這個時刻的看板，包含其中的名稱與該步驟的指令。圖形與文字都能在簡報軟體中編輯。
share-download-picture = 下載 SVG
share-no-board = 文字能執行之後才有圖片。
share-failed = 無法開啟分享：{ $cause }

## An embedded page

embed-open = 在 Skewlab 開啟
embed-open-refused = 這個框架不能開啟新視窗。請把網址複製到新分頁。
embed-done = 完成
embed-read-only = 這是唯讀畫面。若要修改，請在 Skewlab 開啟。

## The board as SVG

picture-moment =
    { $step ->
        [0] { $settled ->
           *[true] 起點
            [false] 叢集啟動期間
        }
       *[other] { $settled ->
           *[true] 第 { $step } 步之後：{ $command }
            [false] 第 { $step } 步進行中：{ $command }
        }
    }
picture-credit = 由 Skewlab 模擬
picture-counts = { $nodes } 個節點，{ $pods } 個 Pod
picture-nodes-down = { $count } 個故障
picture-nodes-cordoned = { $count } 個已封鎖
picture-tiles = 每個方格是一個節點，填滿程度取 CPU 與記憶體 requests 中較高者。打叉：故障。斜線：已封鎖。
picture-more = 另有 { $count } 項
picture-more-pods = 另有 { $count } 個 Pod
picture-more-zones = 另有 { $count } 個可用區
picture-disks = { $count } 個磁碟
picture-missing-class = 不存在
picture-group = 節點群組
picture-group-sizes = 最小 { $min }，期望 { $desired }，最大 { $max }
picture-ready = { $ready }/{ $desired } 就緒

link-is-none = 這不是 Skewlab 的連結。
link-is-newer = 這個連結是由較新版本的 Skewlab 產生的。
link-is-cut-off = 這個連結被截斷了，缺少結尾。請向對方重新索取連結或檔案。
link-is-damaged = 這個連結已損毀。請向對方重新索取連結或檔案。
link-is-too-large = 這個連結中的文字超過 { $limit } MiB 的上限。
link-differs =
    { $step ->
        [0] 開始時，{ $what }。
       *[other] 第 { $step } 步之後，{ $what }。
    }
link-step-fails = 指令只在連結中失敗
link-step-succeeds = 指令只在原文中失敗
link-object-differs = { $object } 在兩者中不一樣
link-expectation-differs = 有一項預期只在其中之一成立
link-has-error = 連結中的文字有錯誤：{ $error }。
link-hides-errors = 錯誤位於連結省略的文字中。
