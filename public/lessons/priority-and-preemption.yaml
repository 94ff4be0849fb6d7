# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: priority-and-preemption
spec:
  title:
    en: Priority and preemption
    zh-Hant: 優先順序與搶佔
    zh-Hans: 优先级与抢占
  start:
    note:
      en: |-
        Four `batch` pods, of priority 100, fill this cluster. `api` has priority 1000, and `report` has none, which
        counts as 0.

        Every pod here asks for 1 CPU.
      zh-Hant: |-
        四個優先順序 100 的 `batch` Pod 佔滿了這個叢集。`api` 的優先順序是 1000，`report` 沒有設定，視為 0。

        這裡每個 Pod 都請求 1 個 CPU。
      zh-Hans: |-
        四个优先级 100 的 `batch` Pod 占满了这个集群。`api` 的优先级是 1000，`report` 没有设置，视为 0。

        这里每个 Pod 都请求 1 个 CPU。
    expect:
    - {pods: {workload: batch, status: Ready}, count: 4}
  steps:
  - run: kubectl scale deployment api --replicas=1
    question:
      text:
        en: What happens to a new `api` pod?
        zh-Hant: 新的 `api` Pod 會怎樣？
        zh-Hans: 新的 `api` Pod 会怎样？
      choices:
      - {en: It waits at the head of the queue, zh-Hant: 排在佇列最前面等待, zh-Hans: 排在队列最前面等待}
      - {en: It takes the place of one `batch` pod, zh-Hant: 取代一個 `batch` Pod, zh-Hans: 取代一个 `batch` Pod}
      - en: It clears a whole node of `batch` pods
        zh-Hant: 清空一整個節點的 `batch` Pod
        zh-Hans: 清空一整个节点的 `batch` Pod
      answer: 2
    why:
      en: >-
        When no node fits, the scheduler **preempts**: it deletes as few pods of lower priority as will make room. The
        victim's replacement is now Pending.
      zh-Hant: 沒有節點放得下時，排程器會**搶佔**：刪除剛好足夠騰出空間的低優先順序 Pod。被犧牲者的接替 Pod 現在是 Pending。
      zh-Hans: 没有节点放得下时，调度器会**抢占**：删除刚好足够腾出空间的低优先级 Pod。被牺牲者的接替 Pod 现在是 Pending。
    expect:
    - {pods: {workload: api, status: Ready}, count: 1}
    - {pods: {workload: batch, status: Ready}, count: 3}
    - {pods: {workload: batch, status: Pending}, count: 1}
    - {events: {reason: Preempted}, count: 1}
  - run: kubectl create pdb batch --selector=app=batch --min-available=3
    note:
      en: "The owners of `batch` answer with a disruption budget: 3 of its pods must stay available."
      zh-Hant: "`batch` 的負責人用中斷預算（PodDisruptionBudget）回應：至少要有 3 個 Pod 保持可用。"
      zh-Hans: "`batch` 的负责人用中断预算（PodDisruptionBudget）回应：至少要有 3 个 Pod 保持可用。"
    expect:
    - run: kubectl get pdb batch -o jsonpath='{.status.disruptionsAllowed}'
      equals: "0"
  - run: kubectl scale deployment api --replicas=2
    question:
      text:
        en: The budget allows no more disruptions. What happens to a second `api` pod?
        zh-Hant: 預算已經不允許任何中斷。第二個 `api` Pod 會怎樣？
        zh-Hans: 预算已经不允许任何中断。第二个 `api` Pod 会怎样？
      choices:
      - en: It preempts another `batch` pod anyway
        zh-Hant: 照樣搶佔另一個 `batch` Pod
        zh-Hans: 照样抢占另一个 `batch` Pod
      - {en: It stays Pending, zh-Hant: 停在 Pending, zh-Hans: 停在 Pending}
      answer: 1
    why:
      en: Preemption tries to spare budgets, and breaks one when there is no other victim.
      zh-Hant: 搶佔會盡量避開預算，但沒有別的對象時就會打破它。
      zh-Hans: 抢占会尽量避开预算，但没有别的对象时就会打破它。
    expect:
    - {pods: {workload: api, status: Ready}, count: 2}
    - {pods: {workload: batch, status: Ready}, count: 2}
  - run: kubectl scale deployment report --replicas=1
    why:
      en: "`report` has the lowest priority, so it can preempt nobody and waits behind `batch`."
      zh-Hant: "`report` 的優先順序最低，搶佔不了任何人，只能排在 `batch` 後面。"
      zh-Hans: "`report` 的优先级最低，抢占不了任何人，只能排在 `batch` 后面。"
    expect:
    - {pods: {workload: report, status: Pending, message: No preemption victims found}, count: 1}
  challenge:
    task:
      en: Let `report` have the next free CPU, ahead of `batch`, but never at the cost of a running pod.
      zh-Hant: 讓 `report` 比 `batch` 先拿到下一個空出來的 CPU，但絕不犧牲執行中的 Pod。
      zh-Hans: 让 `report` 比 `batch` 先拿到下一个空出来的 CPU，但绝不牺牲运行中的 Pod。
    goals:
    - text:
        en: "Nobody else is preempted: `report` waits."
        zh-Hant: 沒有其他 Pod 被搶佔：`report` 仍在等待。
        zh-Hans: 没有其他 Pod 被抢占：`report` 仍在等待。
      expect:
      - pods: {workload: report, status: Pending}
      - {pods: {workload: batch, status: Ready}, count: 2}
      - {pods: {workload: api, status: Ready}, count: 2}
      - {events: {reason: Preempted}, count: 2}
    - text:
        en: When `api` shrinks to 1, `report` runs and `batch` goes on waiting.
        zh-Hant: "`api` 縮減到 1 個時，`report` 開始執行，`batch` 繼續等待。"
        zh-Hans: "`api` 缩容到 1 个时，`report` 开始运行，`batch` 继续等待。"
      after:
      - kubectl scale deployment api --replicas=1
      expect:
      - {pods: {workload: report, status: Ready}, count: 1}
      - {pods: {workload: batch, status: Pending}, count: 2}
    hints:
    - en: >-
        Priority does two jobs: it orders the queue, and it allows preemption. A PriorityClass can switch off the
        second.
      zh-Hant: 優先順序有兩個作用：決定佇列順序，以及允許搶佔。PriorityClass 可以關掉第二個。
      zh-Hans: 优先级有两个作用：决定队列顺序，以及允许抢占。PriorityClass 可以关掉第二个。
    - en: See `kubectl create priorityclass --help`, then set `priorityClassName` in the pod template of `report`.
      zh-Hant: 先看 `kubectl create priorityclass --help`，再到 `report` 的 Pod 範本設定 `priorityClassName`。
      zh-Hans: 先看 `kubectl create priorityclass --help`，再到 `report` 的 Pod 模板设置 `priorityClassName`。
    solution:
    - kubectl create priorityclass next --value=500 --preemption-policy=Never
    - >-
      kubectl patch deployment report -p 'spec: {template: {spec: {priorityClassName: next}}}'
    why:
      en: "`preemptionPolicy: Never` suits work that is urgent, but not urgent enough to throw other work away."
      zh-Hant: "`preemptionPolicy: Never` 適合那種很急、但還不值得丟掉別人進度的工作。"
      zh-Hans: "`preemptionPolicy: Never` 适合那种很急、但还不值得丢掉别人进度的工作。"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: batch
spec:
  replicas: 4
  selector:
    matchLabels: {app: batch}
  template:
    metadata:
      labels: {app: batch}
    spec:
      priorityClassName: low
      containers:
      - name: batch
        image: batch:1
        resources:
          requests: {cpu: 1, memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
spec:
  replicas: 0
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      priorityClassName: high
      containers:
      - name: api
        image: api:1
        resources:
          requests: {cpu: 1, memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: report
spec:
  replicas: 0
  selector:
    matchLabels: {app: report}
  template:
    metadata:
      labels: {app: report}
    spec:
      containers:
      - name: report
        image: report:1
        resources:
          requests: {cpu: 1, memory: 1Gi}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: low
value: 100
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: high
value: 1000
---
apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels:
    kubernetes.io/hostname: node-1
status:
  allocatable:
    {cpu: 2, memory: 8Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-2
  labels:
    kubernetes.io/hostname: node-2
status:
  allocatable:
    {cpu: 2, memory: 8Gi, pods: 30}
