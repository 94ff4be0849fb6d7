## Timers

timer-pod-exit = 运行结束
timer-cron-job = 启动下一个 Job
timer-quota-recount = 被重新统计，不再计入卡在终止中的 Pod
timer-no-such-node = 因它指定的节点不存在而被删除

## Assumptions

assumed-start-time = 假定 Pod 在 init 容器和探针允许的最早时刻就绪；不是单纯 sleep 的 init 容器耗时一秒。若程序更慢，请给 Pod 加上注解，例如 skewlab/starts-in: 45s。
assumed-gate-opens = 假定有控制器在 Pod 的容器就绪 { $time } 后打开 { $family } 的就绪门控。可用注解 skewlab/starts-in 指定其他时间。
assumed-gate-stays-shut = 假定没有任何东西会打开就绪门控 { $gate }，所以它的 Pod 永远不会就绪。若有控制器负责，请用 Pod 注解说明时间，例如 skewlab/starts-in: 30s。
assumed-job-time = 假定 Job 的 Pod 运行 { $time } 后成功。可用 Pod 注解另行指定，例如 skewlab/runs-for: 2h 或 forever。
assumed-hook-time = 假定钩子的 Pod 运行 { $time } 后成功。可用 Pod 注解另行指定，例如 skewlab/runs-for: 2m。
assumed-idle-hooks = 起点视为首次安装，所以这些属于其他时机的钩子不会运行：{ $names }。
assumed-job-managed-elsewhere = Job { $name } 交由 { $manager } 管理，而后者未被模拟，所以它在这里没有 Pod。
assumed-cron-skips = CronJob { $name } 的运行已趋稳定，所以在长时间等待中只模拟最初和最后的若干次。
assumed-cron-pile = CronJob { $name } 已有 { $count } 个未结束的 Job，在有 Job 结束之前这里不再启动新的。真实的 CronJob 会无限制地继续。
assumed-endless-rejection = kubelet 拒绝 { $owner } 的 Pod，而后者会无休止地重建。这里在 { $count } 次之后让后续的 Pod 等待，直到能被接纳。
assumed-endless-collection = 指定了不存在的节点 { $node } 的 Pod 会被无休止地删除和重建。这里在同一所有者的 { $count } 个之后保留后续的 Pod。

## Why a pod that has a node is not ready

life-node-absent = 该 Pod 绑定的节点 { $node } 不存在，所以没有人会启动它。
life-node-down = 该 Pod 的节点 { $node } 已故障。
life-node-unready = 该 Pod 的节点 { $node } 未就绪，不会启动任何 Pod。
life-rejected = { $node } 的 kubelet 拒绝该 Pod 及其每个替代者：{ $message }
life-unready-as-found = 该 Pod 的状态显示它未就绪，而 Skewlab 看不到原因，所以它保持未就绪。
life-no-disk = 该 Pod 在等待磁盘：{ $message }
life-out-of-memory = 该 Pod 的容器 { $container } 因超出内存上限而被终止。
life-init-never-ends = 该 Pod 永远不会就绪，因为它的 init 容器 { $container } 会一直休眠。
life-never-starts = 该 Pod 永远不会就绪，它的注解 skewlab/starts-in 是这样写的。
life-startup-probe-gives-up = 该 Pod 永远不会就绪：容器 { $container } 需要 { $needs } 才能启动，而 startupProbe 在 { $time } 后就会终止它。请调高探针的 failureThreshold。
life-gate-shut = 该 Pod 永远不会就绪，因为这里没有任何东西会打开它的就绪门控 { $gate }。若有控制器负责，请用 Pod 注解说明时间，例如 skewlab/starts-in: 30s。
life-container-never-ready = 该 Pod 永远不会就绪，因为它的某个容器已结束，或卡在 postStart 钩子中。
life-initializing = 该 Pod 在等待它的 init 容器 { $container }。
life-gate-opening = 该 Pod 在等待控制器打开它的就绪门控 { $gate }。
life-starting = 该 Pod 正在启动。
life-starts-in = 该 Pod 需要 { $time } 才能启动，它的注解 skewlab/starts-in 是这样写的。
life-probe-delay = 该 Pod 的容器 { $container } 要在启动 { $time } 后才可能通过探针。

## Why a deleted pod is still there

life-finalizer = 该 Pod 被它的 finalizer 保留：{ $names }。
life-stop-unconfirmed = 该 Pod 一直处于 Terminating，因为 { $node } 的 kubelet 不在，无法确认它已停止。
life-stops-at-grace = 该 Pod 要用完 { $time } 的宽限期才会停止。
life-pre-stop = 该 Pod 的 preStop 钩子让它多留 { $time }。
life-stops-in = 该 Pod 需要 { $time } 才能停止，它的注解 skewlab/stops-in 是这样写的。
life-stopping = 该 Pod 正在停止。
