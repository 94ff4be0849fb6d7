## The lesson player

lesson = 課程
lesson-side = 課程或 YAML
lesson-offer = 這個情境附有說明或問題。
lesson-play = 以課程方式進行
lesson-actions = 這一課的操作
lesson-restart = 重新開始
lesson-keep = 把這個叢集帶到實驗場
lesson-progress = 這一課的進度
lesson-place = { $course } · 第 { $number } 課，共 { $count } 課
lesson-step = 第 { $number } 步，共 { $count } 步
lesson-run = 執行
lesson-predict-first = 請先做出預測。
lesson-or-type = 也可以在主控台輸入。
lesson-answer = 正解
lesson-yours = 你的預測
lesson-right = 和你預測的一樣。
lesson-wrong = 和你預測的不同。
lesson-astray = 因為你做過其他變更，這一步的結果與課程的描述不同。
lesson-rewind = 捨棄我的變更
lesson-continue = 繼續
lesson-challenge = 挑戰
lesson-any-route = 任何方法都可以：看板、主控台或 YAML。
lesson-goal-met = 已達成
lesson-goal-unmet = 未達成
lesson-goals-met = 已達成目標：{ $met }/{ $count }
lesson-goals-stale = YAML 可以執行後，會再次檢查目標。
lesson-show-hint = 顯示提示
lesson-hint = 提示 { $number }/{ $count }
lesson-show-solution = 顯示解答
lesson-solution = 其中一種解法
lesson-run-solution = 執行解答
lesson-solution-note = 會取代你的變更，可用「復原」找回。
lesson-passed = 挑戰成功。
lesson-finished = 完成這一課
lesson-next = 下一課
lesson-all = 所有課程
lesson-broken = 無法進行課程 { $name }：{ $fault }
lesson-not-listed = lessons/index.json 沒有列出它。
lesson-engine-stopped = 引擎在讀取它時停止了。

## The course page

course-lessons = 課程
course-playground = 實驗場
course-places = 實驗場或課程
course-title = 學會 Pod 會被放到哪裡，以及為什麼
course-pitch = 每一課都是一個小叢集，只要幾分鐘。先預測 Kubernetes 會怎麼做，再執行真正的指令，看看結果。
course-start = 開始：{ $lesson }
course-continue = 繼續：{ $lesson }
course-tally = 已完成 { $done } 課，共 { $count } 課
course-finished = 已完成
course-started = 進行中
course-broken = 無法列出課程：{ $fault }
course-kept = 進度只保存在這個瀏覽器中。
course-forget = 清除我的進度
course-forget-warning = 每一課都會從頭開始。實驗場中的草稿會保留。
course-forget-button = 清除
course-forgotten = 已清除你的進度。
lesson-try-again = 再試一次
lesson-unread =
    { $why ->
        [outside] { $path } 不在本網站內
        [sandbox] 只有伺服器傳送 Access-Control-Allow-Origin 時，沙箱框架才能讀取 { $path }
        [status] 無法載入 { $path }：伺服器回應了 { $status }
       *[silent] 無法載入 { $path }：沒有網路連線，或伺服器沒有回應
    }
