## Timers

timer-pod-exit = runs to its end
timer-cron-job = starts its next Job
timer-quota-recount = is counted anew, without the pods that are stuck terminating
timer-no-such-node = is deleted, as the node that it names does not exist

## Assumptions

assumed-start-time = A pod is ready as early as its init containers and probes allow, and an init container that does not plainly sleep takes a second. If its program is slower, give the pod an annotation such as skewlab/starts-in: 45s.
assumed-gate-opens = A controller is taken to open the readiness gates of { $family }, { $time } after a pod's containers are ready. The annotation skewlab/starts-in sets another time.
assumed-gate-stays-shut = Nothing is taken to open the readiness gate { $gate }, so its pods never get ready. If a controller does, say when with a pod annotation such as skewlab/starts-in: 30s.
assumed-job-time = A Job's pod is taken to run for { $time } and succeed. A pod annotation such as skewlab/runs-for: 2h, or forever, says otherwise.
assumed-hook-time = A hook's pod is taken to run for { $time } and succeed. A pod annotation such as skewlab/runs-for: 2m says otherwise.
assumed-idle-hooks = The start is a first installation, so these hooks of other occasions do not run: { $names }.
assumed-job-managed-elsewhere = Job { $name } is left to { $manager }, which is not modelled, so it gets no pod here.
assumed-cron-skips = CronJob { $name } goes round in a steady way, so of a long wait only its first and its last runs are played.
assumed-cron-pile = CronJob { $name } has { $count } unfinished Jobs, and starts no more here until one ends. A real one goes on without limit.
assumed-endless-rejection = The kubelet rejects the pods of { $owner }, which replaces them without end. After { $count }, the next ones are left waiting here until they would be admitted.
assumed-endless-collection = Pods that name the absent node { $node } are deleted and replaced without end. After { $count } of one owner, the next ones are left in place here.

## Why a pod that has a node is not ready

life-node-absent = The pod is bound to node { $node }, which does not exist, so nothing starts it.
life-node-down = The pod's node, { $node }, is down.
life-node-unready = The pod's node, { $node }, is not ready, and starts no pod.
life-rejected = The kubelet of { $node } rejects the pod, and each replacement: { $message }
life-unready-as-found = The pod's status says that it is not ready, for a reason that Skewlab cannot see, so it stays so.
life-no-disk = The pod waits for a disk: { $message }
life-out-of-memory = The pod's container { $container } was killed for passing its memory limit.
life-init-never-ends = The pod never gets ready, as its init container { $container } sleeps for ever.
life-never-starts = The pod never gets ready, as its annotation skewlab/starts-in says.
life-startup-probe-gives-up = The pod never gets ready: its container { $container } needs { $needs } to start, and its startupProbe has it killed after { $time }. Raise the probe's failureThreshold.
life-gate-shut = The pod never gets ready, as nothing here opens its readiness gate { $gate }. If a controller does, say when with a pod annotation such as skewlab/starts-in: 30s.
life-container-never-ready = The pod never gets ready, as one of its containers has ended, or is held in its postStart hook.
life-initializing = The pod waits for its init container { $container }.
life-gate-opening = The pod waits for a controller to open its readiness gate { $gate }.
life-starting = The pod is starting.
life-starts-in = The pod takes { $time } to start, as its annotation skewlab/starts-in says.
life-probe-delay = The pod's container { $container } cannot pass its probes until { $time } after its start.

## Why a deleted pod is still there

life-finalizer = The pod is kept by its finalizers: { $names }.
life-stop-unconfirmed = The pod stays Terminating, as the kubelet of { $node } is not there to confirm that it has stopped.
life-stops-at-grace = The pod takes its whole grace period of { $time } to stop.
life-pre-stop = The pod's preStop hook holds it for { $time }.
life-stops-in = The pod takes { $time } to stop, as its annotation skewlab/stops-in says.
life-stopping = The pod is stopping.
