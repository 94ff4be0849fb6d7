## Presenting

presenter = 演示
presenter-start = 演示
presenter-leave = 退出演示（Escape）
presenter-full-screen = 全屏（F）
presenter-console = 控制台
presenter-slide = 幻灯片
presenter-back = 上一步
presenter-show-answer = 显示答案
presenter-show-why = 显示原因
presenter-end = 结束
presenter-keys = 用 ← → 或 PageUp、PageDown 切换步骤，按 Escape 退出。

## Handing in

hand-in = 交作业
hand-in-name = 你的姓名（讲师认得的写法）
hand-in-make = 生成我的作业
hand-in-pitch = 你会得到一个链接和一个文件，内含你的姓名、作答和预测。任选其一发给讲师：Skewlab 不会发送任何内容。
hand-in-link = 要提交的链接
hand-in-download = 下载文件
hand-in-private =
    { $count ->
        [0] 链接不含注释。文件保留你的全部文本。
       *[other] 链接不含注释和 { $count } 个私密值。文件保留你的全部文本。
    }
hand-in-link-too-long = 你的作答太长，无法放进链接。请提交文件，它保留你的全部文本。
hand-in-link-differs = 链接不含私密值，而少了它们，你的作答会得到不同的评判。请提交文件，它保留你的全部文本。
hand-in-failed = 无法打开作业：{ $cause }
hand-in-of = { $name } 的作业。在这里做的更改不会保存。

## Lessons that came by link

course-linked = 来自链接
course-linked-summary = 别人发给你的课程，保存在此浏览器中。
course-remove = 移除{ $lesson }
course-removed = 已移除。再次打开它的链接即可找回，进度仍在。
course-for-trainers = 你是讲师？

## The trainer's table

class-title = 批改作业
class-pitch = 每份作答都会在这里重演，并按你自己这份课程来评判。所有内容都不会离开此浏览器。
class-drop = 把文件、文件夹或 zip 压缩包拖到这里，或粘贴含有链接的文本。
class-choose-files = 选择文件
class-choose-folder = 选择文件夹
class-paste = 从聊天、邮件或表格复制的链接
class-add-links = 添加链接
class-pasted = 粘贴 { $number }
class-opened = 打开的链接
class-own-lessons = 你自己的课程
class-own-lessons-note = 本站的课程和你课程页上的课程无需添加。
class-add-lesson = 添加课程文件
class-download = 下载 CSV
class-clear = 清空表格
class-progress = 正在重演第 { $number } 份，共 { $count } 份…
class-total = 共 { $count } 行
class-origin =
    { $origin ->
        [given] 按你的文件 { $id } 评判
        [linked] 按你课程页上的课程评判
       *[site] 按本站的课程评判
    }
class-tally = { $count } 份中有 { $passed } 份通过
class-open = 打开 { $name } 的作答
class-lesson-unknown = 这里没有它的课程，因此无法显示步骤和目标。请在批改作业的页面添加课程文件。
class-no-name = 未署名
class-chose = 选了第 { $choice } 项。
class-no-verdict = 不作评判
class-all = 合计
class-name = 姓名
class-lesson = 课程
class-result = 结果
class-goal = 目标 { $number }
class-goals = 目标数
class-goals-met = 达成目标数
class-question = 问题 { $number }
class-questions = 问题数
class-predictions-right = 预测正确数
class-heading = { $short }：{ $words }
class-handed-in = 提交时间
class-notes = 备注
class-source = 来源
class-passed = 通过
class-not-passed = 未通过
class-unfinished = 未完成
class-not-checked = 未检查
class-met = 已达成
class-not-met = 未达成
class-right = 正确
class-wrong = 错误

## Notes on a hand-in

class-stopped = 课程共 { $count } 步，运行了 { $done } 步。
class-changed-setup = 更改了初始配置：{ $parts }。
class-ran-solution = 一字不差地运行了课程自带的解答。
class-astray = 学员的更改使该步的结果不同，因此问题 { $number } 不作评判。
class-other-version = 作答基于课程的另一个版本，按当前版本的目标评判。
class-other-steps = 作答基于课程的另一个版本，缺少当前版本的步骤。
class-other-questions = 针对另一个版本的问题所做的预测不计入。
class-namesake = 此姓名下共有 { $count } 份作业，按时间这是第 { $number } 份。
class-no-lesson = 这里没有它的课程“{ $title }”。
class-does-not-run = 作答无法运行：{ $error }
class-unseen = 作答中有无法重演的部分。{ $part }
class-ran-away = 重演达到 { $seconds } 秒的上限，已停止。
class-crashed = 引擎在重演它时停止了。
class-after = 它位于“{ $words }”之后。
class-is-none = 其中没有作业。
class-is-no-text = 这不是文本文件。请先解压，或把其中的链接复制出来。
class-is-a-scenario = 这是课程或场景，不是作业。除非你把它添加为课程，否则不会用它来评判。
class-is-another-link = 此链接打开的是课程或场景，不是作业。学员要用“交作业”来生成作业。
class-is-cut-off = 此作业被截断，或已不是有效的 JSON。请重新索取。
class-is-damaged = 此作业已损坏：{ $fault }。请重新索取。
class-is-newer = 此作业由较新版本的 Skewlab 生成。
class-is-too-large = 此作业超过了 { $limit } MiB 的上限。
