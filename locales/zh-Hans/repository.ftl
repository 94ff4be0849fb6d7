repository-open-folder = 打开文件夹…
repository-open-folder-note = Helm、Kustomize、Flux、Argo CD
repository-is-empty = { $name } 中没有资源清单、chart 或 kustomization。
repository-path-leaves = 压缩包中有指向其外部的路径：{ $path }
repository-file-limit = 超出了页面 { $limit } 个文件的上限。请打开其中的某个文件夹。
repository-passed-over = 有 { $count } 个 YAML 或 JSON 文件不属于任何环境，已跳过。

repository-environments = 环境
repository-none-chosen = 选择环境
repository-which = 要看哪个环境？
repository-which-note = 此文件夹有多种部署方式。看板一次显示一种。
repository-sides = 源文件或结果
repository-source = 源文件
repository-rendered = 渲染结果
repository-rendered-yaml = 渲染后的 YAML
repository-rendered-hint = 没有渲染出任何内容。
repository-not-read = { $path }（此环境不读取）
repository-problem-at = { $severity } · { $place }

edit-rendered = 它是由仓库中的文件渲染而来的。请编辑那些文件，或切换到运行中的集群。
edit-in-file = { $edit }（位于 { $file }）
edit-no-value = 没有任何值或补丁设置 { $name } 的 { $field }。请手动编辑 { $file }，或切换到运行中的集群。
edit-deployed = 部署 { $name }

share-unread-files = { $count } 个不影响此环境对象的文件
share-rendered-only = 链接包含渲染后的对象，不含任何文件：去掉私密值后，这些文件无法得到相同的对象。如需分享文件，请下载。
