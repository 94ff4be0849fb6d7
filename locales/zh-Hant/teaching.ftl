## Presenting

presenter = 簡報
presenter-start = 簡報
presenter-leave = 離開簡報（Escape）
presenter-full-screen = 全螢幕（F）
presenter-console = 主控台
presenter-slide = 投影片
presenter-back = 上一步
presenter-show-answer = 顯示答案
presenter-show-why = 顯示原因
presenter-end = 結束
presenter-keys = 用 ← → 或 PageUp、PageDown 切換步驟，按 Escape 離開。

## Handing in

hand-in = 交作業
hand-in-name = 你的姓名（講師認得的寫法）
hand-in-make = 產生我的作業
hand-in-pitch = 你會得到一個連結和一個檔案，內含你的姓名、作答和預測。任選其一傳給講師：Skewlab 不會傳送任何內容。
hand-in-link = 要繳交的連結
hand-in-download = 下載檔案
hand-in-private =
    { $count ->
        [0] 連結不含註解。檔案保留你的全部文字。
       *[other] 連結不含註解和 { $count } 個私密值。檔案保留你的全部文字。
    }
hand-in-link-too-long = 你的作答太長，無法放進連結。請繳交檔案，它保留你的全部文字。
hand-in-link-differs = 連結不含私密值，而少了它們，你的作答會得到不同的評判。請繳交檔案，它保留你的全部文字。
hand-in-failed = 無法開啟作業：{ $cause }
hand-in-of = { $name } 的作業。在這裡做的變更不會儲存。

## Lessons that came by link

course-linked = 來自連結
course-linked-summary = 別人傳給你的課程，保存在這個瀏覽器中。
course-remove = 移除{ $lesson }
course-removed = 已移除。再次開啟它的連結即可找回，進度仍在。
course-for-trainers = 你是講師？

## The trainer's table

class-title = 批改作業
class-pitch = 每份作答都會在這裡重演，並依你自己這份課程來評判。所有內容都不會離開這個瀏覽器。
class-drop = 把檔案、資料夾或 zip 壓縮檔拖到這裡，或貼上含有連結的文字。
class-choose-files = 選擇檔案
class-choose-folder = 選擇資料夾
class-paste = 從聊天、郵件或試算表複製的連結
class-add-links = 加入連結
class-pasted = 貼上 { $number }
class-opened = 開啟的連結
class-own-lessons = 你自己的課程
class-own-lessons-note = 本網站的課程和你課程頁上的課程不必加入。
class-add-lesson = 加入課程檔案
class-download = 下載 CSV
class-clear = 清空表格
class-progress = 正在重演第 { $number } 份，共 { $count } 份…
class-total = 共 { $count } 列
class-origin =
    { $origin ->
        [given] 依你的檔案 { $id } 評判
        [linked] 依你課程頁上的課程評判
       *[site] 依本網站的課程評判
    }
class-tally = { $count } 份中有 { $passed } 份通過
class-open = 開啟 { $name } 的作答
class-lesson-unknown = 這裡沒有它的課程，因此無法顯示步驟和目標。請在批改作業的頁面加入課程檔案。
class-no-name = 未署名
class-chose = 選了第 { $choice } 項。
class-no-verdict = 不作評判
class-all = 合計
class-name = 姓名
class-lesson = 課程
class-result = 結果
class-goal = 目標 { $number }
class-goals = 目標數
class-goals-met = 達成目標數
class-question = 問題 { $number }
class-questions = 問題數
class-predictions-right = 預測正確數
class-heading = { $short }：{ $words }
class-handed-in = 繳交時間
class-notes = 備註
class-source = 來源
class-passed = 通過
class-not-passed = 未通過
class-unfinished = 未完成
class-not-checked = 未檢查
class-met = 已達成
class-not-met = 未達成
class-right = 正確
class-wrong = 錯誤

## Notes on a hand-in

class-stopped = 課程共 { $count } 步，執行了 { $done } 步。
class-changed-setup = 變更了初始設定：{ $parts }。
class-ran-solution = 一字不差地執行了課程內附的解答。
class-astray = 學員的變更使該步的結果不同，因此問題 { $number } 不作評判。
class-other-version = 作答是在課程的另一個版本上完成的，依目前版本的目標評判。
class-other-steps = 作答是在課程的另一個版本上完成的，缺少目前版本的步驟。
class-other-questions = 針對另一個版本的問題所做的預測不計入。
class-namesake = 這個姓名下共有 { $count } 份作業，依時間這是第 { $number } 份。
class-no-lesson = 這裡沒有它的課程「{ $title }」。
class-does-not-run = 作答無法執行：{ $error }
class-unseen = 作答中有無法重演的部分。{ $part }
class-ran-away = 重演達到 { $seconds } 秒的上限，已停止。
class-crashed = 引擎在重演它時停止了。
class-after = 它位於「{ $words }」之後。
class-is-none = 其中沒有作業。
class-is-no-text = 這不是文字檔。請先解壓縮，或把其中的連結複製出來。
class-is-a-scenario = 這是課程或情境，不是作業。除非你把它加入為課程，否則不會用它來評判。
class-is-another-link = 這個連結開啟的是課程或情境，不是作業。學員要用「交作業」來產生作業。
class-is-cut-off = 這份作業被截斷了，或已不是有效的 JSON。請重新索取。
class-is-damaged = 這份作業已損毀：{ $fault }。請重新索取。
class-is-newer = 這份作業是由較新版本的 Skewlab 產生的。
class-is-too-large = 這份作業超過 { $limit } MiB 的上限。
