## The top bar

page-untitled = 未命名的场景
page-open = 打开
page-open-files = 打开文件…
page-open-files-note = 或拖放到页面上
page-add-files = 添加文件…
page-add-files-note = 添加到此场景
page-blank = 空白场景
page-example = 示例
page-example-zones = 三个可用区
page-example-load = 高峰时段的自动扩缩
page-example-eks = EKS 上的可用区迁移
page-draft-age = 草稿，{ $age }前
page-undo = 撤销
page-redo = 重做
page-download = 下载为文件
page-theme = 浅色或深色主题
page-language = 语言 (Language)
page-language-failed = 无法获取该语言，请检查网络连接。

## Panes

page-panes = 窗格
page-editor = 编辑器
page-board = 看板
page-inspector = 检查器
page-timeline = 时间线
page-pane-left = 显示左侧窗格
page-pane-bottom = 显示底部窗格
page-pane-right = 显示右侧窗格
page-manual = 手册
page-manual-help = 在新标签页中打开。教程有中文版，其余为英文
page-manual-start = tutorial.zh-Hans
page-editor-width = 编辑器宽度
page-inspector-width = 检查器宽度
page-timeline-height = 时间线高度

## The editor

page-scenario = 场景
page-scenario-yaml = 场景 YAML
page-scenario-hint = 粘贴资源清单、helm template 的输出，或 kubectl get -o yaml 的结果。
page-scenario-note = 粘贴或拖入你自己的
page-file = 文件
page-files = 文件
page-file-hint = 步骤可以读取此文件。
page-file-unapplied = 尚未应用
page-file-apply = 再次应用
page-file-discard = 放弃修改
page-new-file = 添加供步骤读取的文件
page-new-file-title = 添加文件
page-new-file-help = 文件名。terraform apply、kubectl apply -f 等步骤可以读取它。
page-new-file-button = 添加文件
page-problems = 问题
page-errors = { $count } 个错误
page-warnings = { $count } 个警告
page-error = 错误
page-warning = 警告
page-note = 提示
page-problem-at = { $severity } · 第 { $line } 行
page-drop-open = 打开
page-drop-open-note = 替换此场景
page-drop-add = 添加

## Notices and dialogs

page-file-lost = 无法加载 { $name }。如果网络正常，Skewlab 可能已更新，请重新加载页面
page-bad-link = 此链接无法打开，以下内容并非来自该链接。{ $fault }
page-crash = 引擎已停止（{ $cause }）。你的文本仍然保留，下一次更改将由新的引擎运行。
page-engine-version = 它与页面的版本不同，请重新加载
page-not-started = Skewlab 无法启动：{ $cause }
page-engine-no-blob = 在沙箱框架中，Content-Security-Policy 必须允许 worker-src blob:
page-engine-not-loaded = 无法加载它的脚本
page-text-overtaken = 文本在此期间发生了更改，请重试。
page-condensing = 正在读取大文件…
page-condensed = 为了能在页面中打开，文本省略了 managedFields 和 JSON 的缩进。两者都不影响结果。
page-text-limit = 超过页面 { $limit } MiB 的文本上限。
page-unreadable = 无法读取 { $name }：{ $fault }
page-run-again = 重新运行
page-dismiss = 关闭
page-cancel = 取消
page-changed-running = 运行中的集群
page-changed-setup = 初始配置
page-step-failed = 第 { $number } 步失败

## The timeline

page-seconds = { $count } 秒
page-minutes = { $count } 分钟
page-hours = { $count } 小时
page-days = { $count } 天
page-at-start = 开始 · { $clock }
page-at-step = 第 { $step }/{ $steps } 步 · { $clock }
page-step-back = 后退
page-step-forward = 前进
page-play = 播放
page-pause = 暂停
page-go-to-end = 跳到最后
page-timeline-view = 时间线视图
page-ready-pods = 就绪的 Pod
page-ready-over-time = 就绪 Pod 数的变化
page-events = 事件
page-steps = 步骤
page-moment = 显示的时刻
page-nodes-removed = 移除的节点
page-removal = { $node } 被移除（{ $by }）：{ $why }
page-none-ready = 全部未就绪
page-down-to = 剩 { $count } 个就绪
page-dip = { $what }，共 { $length }
page-dip-so-far = { $what }，已 { $length }
page-timer-in = { $wait }后
page-skip = 快进
page-skip-to-timer = 快进到下一个计时器

## The console

page-console = 控制台
page-console-note = 会造成更改的命令将成为一个步骤
page-console-large = 放大控制台
page-transcript = 步骤与输出
page-try = 试试
page-or = 或
page-command = kubectl 命令
page-command-hint = kubectl …（Tab 补全，↑ 调出历史命令）
page-show-step = 显示此步骤之后的看板
page-edit-step = 编辑第 { $number } 步
page-edit-step-help = 之后的步骤会重新运行。
page-remove-step = 移除第 { $number } 步
page-save = 保存

## The editor's search and folding

page-search-find = 查找
page-search-replacement = 替换为
page-search-next = 下一个
page-search-previous = 上一个
page-search-all = 全部
page-search-case = 区分大小写
page-search-regexp = 正则表达式
page-search-word = 全字匹配
page-search-replace = 替换
page-search-replace-all = 全部替换
page-fold = 折叠
page-unfold = 展开

## For screen readers

page-board-summary = { $nodes } 个节点，{ $pods } 个 Pod，{ $pending } 个 Pending，{ $moved } 个移动或新增。
page-skip-to-board = 跳到看板
page-skip-to-console = 跳到控制台
