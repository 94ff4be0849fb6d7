## The lesson player

lesson = 课程
lesson-side = 课程或 YAML
lesson-offer = 此场景附有说明或问题。
lesson-play = 以课程方式进行
lesson-actions = 本课的操作
lesson-restart = 重新开始
lesson-keep = 把此集群带到实验场
lesson-progress = 本课的进度
lesson-place = { $course } · 第 { $number } 课，共 { $count } 课
lesson-step = 第 { $number } 步，共 { $count } 步
lesson-run = 运行
lesson-predict-first = 请先做出预测。
lesson-or-type = 也可以在控制台输入。
lesson-answer = 正确答案
lesson-yours = 你的预测
lesson-right = 和你预测的一样。
lesson-wrong = 和你预测的不同。
lesson-astray = 由于你做过其他更改，这一步的结果与课程的描述不同。
lesson-rewind = 放弃我的更改
lesson-continue = 继续
lesson-challenge = 挑战
lesson-any-route = 任何方法都可以：看板、控制台或 YAML。
lesson-goal-met = 已达成
lesson-goal-unmet = 未达成
lesson-goals-met = 已达成目标：{ $met }/{ $count }
lesson-goals-stale = YAML 可以运行后，会再次检查目标。
lesson-show-hint = 显示提示
lesson-hint = 提示 { $number }/{ $count }
lesson-show-solution = 显示解答
lesson-solution = 其中一种解法
lesson-run-solution = 运行解答
lesson-solution-note = 会替换你的更改，可用“撤销”找回。
lesson-passed = 挑战成功。
lesson-finished = 已完成本课
lesson-next = 下一课
lesson-all = 所有课程
lesson-broken = 无法进行课程 { $name }：{ $fault }
lesson-not-listed = lessons/index.json 没有列出它。
lesson-engine-stopped = 引擎在读取它时停止了。

## The course page

course-lessons = 课程
course-playground = 实验场
course-places = 实验场或课程
course-title = 学会 Pod 会被放到哪里，以及为什么
course-pitch = 每一课都是一个小集群，只需几分钟。先预测 Kubernetes 会怎么做，再运行真正的命令，看看结果。
course-start = 开始：{ $lesson }
course-continue = 继续：{ $lesson }
course-tally = 已完成 { $done } 课，共 { $count } 课
course-finished = 已完成
course-started = 进行中
course-broken = 无法列出课程：{ $fault }
course-kept = 进度只保存在此浏览器中。
course-forget = 清除我的进度
course-forget-warning = 每一课都会从头开始。实验场中的草稿会保留。
course-forget-button = 清除
course-forgotten = 已清除你的进度。
lesson-try-again = 重试
lesson-unread =
    { $why ->
        [outside] { $path } 不在本站点内
        [sandbox] 只有服务器发送 Access-Control-Allow-Origin 时，沙盒框架才能读取 { $path }
        [status] 无法加载 { $path }：服务器返回了 { $status }
       *[silent] 无法加载 { $path }：没有网络连接，或服务器没有响应
    }
