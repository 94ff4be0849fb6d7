## The Share dialog

share-title = 分享
share-as = 分享方式
share-close = 关闭
share-link = 链接
share-embed = 嵌入
share-picture = 图片
share-holds = 链接包含
share-holds-note = 任何拿到链接的人都能看到其中的名称、标签、镜像、课程文字，以及 Skewlab 会读取的值。链接不会发送到任何服务器。
share-left-out = 已略去
share-left-out-note = 其他所有的值都会换成占位符：Secret 数据、环境变量的值、参数、注解、自定义资源，以及与调度无关的 Terraform 和 Helm 值。
share-steps = { $count } 个步骤
share-files = 文件 { $names }
share-others = 另外 { $count } 项
share-has-errors = 含有错误的文本。无法解析的文档只保留轮廓
share-private-values =
    { $count ->
        [0] 没有：所有的值 Skewlab 都会读取
       *[other] { $count } 个私密值
    }
share-private-in = 来自 { $names }
share-comments = { $count } 条注释
share-keep-comments = 原样保留 { $count } 条注释
share-download-text = 下载全文
share-differs = 链接显示的内容与你看到的不同。{ $difference }如需原样分享，请下载为文件；文件会保留私密值。
share-exact = 链接中的完整文本
share-exact-cut = 后面还有内容，但太长，无法在这里显示。
share-lesson = 这会从头打开这一课，不包含你的答案或修改。
share-local = 这份 Skewlab 在你自己的电脑上运行，其他人无法打开这个地址。
share-too-large = 这个场景太大，放不进链接，请改用文件分享。文件和链接不同，会保留私密值。
share-download-file = 下载文件
share-opens-at = 打开位置
share-start = 起点
share-step = 第 { $step } 步：{ $command }
share-last-step = 最后一步
share-copy-link = 复制链接
share-copy-snippet = 复制代码
share-copied = 已复制
share-copy-refused = 浏览器不允许使用剪贴板。文本已选中，请按 Ctrl+C 或 ⌘C。
share-panes = 窗格
share-pane =
    { $pane ->
        [lesson] 课程
        [editor] YAML
       *[board] 看板
        [inspector] 检查器
        [timeline] 时间线
        [console] 控制台
    }
share-theme = 主题
share-automatic = 自动
share-light = 浅色
share-dark = 深色
share-language = 语言
share-read-only = 只读
share-form = 代码类型
share-element = HTML 元素
share-snippet = 代码
share-preview = 预览
share-picture-note = 当前这一时刻的看板，包含其中的名称和该步骤的命令。图形和文字都能在幻灯片软件中编辑。
share-download-picture = 下载 SVG
share-no-board = 文本能运行之后才有图片。
share-failed = 无法打开分享：{ $cause }

## An embedded page

embed-open = 在 Skewlab 中打开
embed-open-refused = 这个框架不能打开新窗口。请把地址复制到新标签页。
embed-done = 完成
embed-read-only = 这是只读视图。如需修改，请在 Skewlab 中打开。

## The board as SVG

picture-moment =
    { $step ->
        [0] { $settled ->
           *[true] 起点
            [false] 集群启动期间
        }
       *[other] { $settled ->
           *[true] 第 { $step } 步之后：{ $command }
            [false] 第 { $step } 步进行中：{ $command }
        }
    }
picture-credit = 由 Skewlab 模拟
picture-counts = { $nodes } 个节点，{ $pods } 个 Pod
picture-nodes-down = { $count } 个故障
picture-nodes-cordoned = { $count } 个已封锁
picture-tiles = 每个方格是一个节点，填充程度取 CPU 和内存 requests 中较高者。打叉：故障。斜线：已封锁。
picture-more = 另有 { $count } 项
picture-more-pods = 另有 { $count } 个 Pod
picture-more-zones = 另有 { $count } 个可用区
picture-disks = { $count } 个磁盘
picture-missing-class = 不存在
picture-group = 节点组
picture-group-sizes = 最小 { $min }，期望 { $desired }，最大 { $max }
picture-ready = { $ready }/{ $desired } 就绪

link-is-none = 这不是 Skewlab 的链接。
link-is-newer = 此链接由较新版本的 Skewlab 生成。
link-is-cut-off = 此链接被截断，缺少结尾。请向对方重新索取链接或文件。
link-is-damaged = 此链接已损坏。请向对方重新索取链接或文件。
link-is-too-large = 此链接中的文本超过了 { $limit } MiB 的上限。
link-differs =
    { $step ->
        [0] 开始时，{ $what }。
       *[other] 第 { $step } 步之后，{ $what }。
    }
link-step-fails = 命令只在链接中失败
link-step-succeeds = 命令只在原文中失败
link-object-differs = { $object } 在两者中不一样
link-expectation-differs = 有一项预期只在其中之一成立
link-has-error = 链接中的文本有错误：{ $error }。
link-hides-errors = 错误位于链接省略的文本中。
