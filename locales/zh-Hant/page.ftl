## The top bar

page-untitled = 未命名的情境
page-open = 開啟
page-open-files = 開啟檔案…
page-open-files-note = 或拖放到頁面上
page-add-files = 加入檔案…
page-add-files-note = 加到這個情境
page-blank = 空白情境
page-example = 範例
page-example-zones = 三個可用區
page-example-load = 尖峰時段的自動擴縮
page-example-eks = EKS 上的可用區遷移
page-draft-age = 草稿，{ $age }前
page-undo = 復原
page-redo = 重做
page-download = 下載成檔案
page-theme = 淺色或深色主題
page-language = 語言 (Language)
page-language-failed = 無法取得該語言，請檢查網路連線。

## Panes

page-panes = 窗格
page-editor = 編輯器
page-board = 看板
page-inspector = 檢視器
page-timeline = 時間軸
page-pane-left = 顯示左側窗格
page-pane-bottom = 顯示底部窗格
page-pane-right = 顯示右側窗格
page-manual = 手冊
page-manual-help = 在新分頁中開啟。教學有中文版，其餘為英文
page-manual-start = tutorial.zh-Hant
page-editor-width = 編輯器寬度
page-inspector-width = 檢視器寬度
page-timeline-height = 時間軸高度

## The editor

page-scenario = 情境
page-scenario-yaml = 情境 YAML
page-scenario-hint = 貼上資源清單、helm template 的輸出，或 kubectl get -o yaml 的結果。
page-scenario-note = 貼上或拖入你自己的
page-file = 檔案
page-files = 檔案
page-file-hint = 步驟可以讀取這個檔案。
page-file-unapplied = 尚未套用
page-file-apply = 再次套用
page-file-discard = 捨棄修改
page-new-file = 新增供步驟讀取的檔案
page-new-file-title = 新增檔案
page-new-file-help = 檔案名稱。terraform apply、kubectl apply -f 等步驟可以讀取它。
page-new-file-button = 新增檔案
page-problems = 問題
page-errors = { $count } 個錯誤
page-warnings = { $count } 個警告
page-error = 錯誤
page-warning = 警告
page-note = 提示
page-problem-at = { $severity } · 第 { $line } 行
page-drop-open = 開啟
page-drop-open-note = 取代這個情境
page-drop-add = 加入

## Notices and dialogs

page-file-lost = 無法載入 { $name }。如果網路正常，Skewlab 可能已更新，請重新載入頁面
page-bad-link = 這個連結無法開啟，以下內容並非來自該連結。{ $fault }
page-crash = 引擎停止了（{ $cause }）。你的文字仍然保留，下一次變更會由新的引擎執行。
page-engine-version = 它與頁面的版本不同，請重新載入
page-not-started = Skewlab 無法啟動：{ $cause }
page-engine-no-blob = 在沙箱框架中，Content-Security-Policy 必須允許 worker-src blob:
page-engine-not-loaded = 無法載入它的指令碼
page-text-overtaken = 文字在這段期間變更了，請再試一次。
page-condensing = 正在讀取大型檔案…
page-condensed = 為了能在頁面中開啟，文字省略了 managedFields 和 JSON 的縮排。兩者都不影響結果。
page-text-limit = 超過頁面 { $limit } MiB 的文字上限。
page-unreadable = 無法讀取 { $name }：{ $fault }
page-run-again = 重新執行
page-dismiss = 關閉
page-cancel = 取消
page-changed-running = 執行中的叢集
page-changed-setup = 初始設定
page-step-failed = 第 { $number } 步失敗

## The timeline

page-seconds = { $count } 秒
page-minutes = { $count } 分鐘
page-hours = { $count } 小時
page-days = { $count } 天
page-at-start = 開始 · { $clock }
page-at-step = 第 { $step }/{ $steps } 步 · { $clock }
page-step-back = 後退
page-step-forward = 前進
page-play = 播放
page-pause = 暫停
page-go-to-end = 跳到最後
page-timeline-view = 時間軸檢視
page-ready-pods = 就緒的 Pod
page-ready-over-time = 就緒 Pod 數的變化
page-events = 事件
page-steps = 步驟
page-moment = 顯示的時刻
page-nodes-removed = 移除的節點
page-removal = { $node } 被移除（{ $by }）：{ $why }
page-none-ready = 全部未就緒
page-down-to = 剩 { $count } 個就緒
page-dip = { $what }，共 { $length }
page-dip-so-far = { $what }，已 { $length }
page-timer-in = { $wait }後
page-skip = 快轉
page-skip-to-timer = 快轉到下一個計時器

## The console

page-console = 主控台
page-console-note = 會造成變更的指令將成為一個步驟
page-console-large = 放大主控台
page-transcript = 步驟與輸出
page-try = 試試
page-or = 或
page-command = kubectl 指令
page-command-hint = kubectl …（Tab 補齊，↑ 叫出歷史指令）
page-show-step = 顯示這個步驟之後的看板
page-edit-step = 編輯第 { $number } 步
page-edit-step-help = 之後的步驟會重新執行。
page-remove-step = 移除第 { $number } 步
page-save = 儲存

## The editor's search and folding

page-search-find = 尋找
page-search-replacement = 取代為
page-search-next = 下一個
page-search-previous = 上一個
page-search-all = 全部
page-search-case = 區分大小寫
page-search-regexp = 正規表示式
page-search-word = 全字比對
page-search-replace = 取代
page-search-replace-all = 全部取代
page-fold = 摺疊
page-unfold = 展開

## For screen readers

page-board-summary = { $nodes } 個節點，{ $pods } 個 Pod，{ $pending } 個 Pending，{ $moved } 個移動或新增。
page-skip-to-board = 跳到看板
page-skip-to-console = 跳到主控台
