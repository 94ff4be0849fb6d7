# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: quota-is-not-capacity
spec:
  title:
    en: Quota is not capacity
    zh-Hant: 配額不等於容量
    zh-Hans: 配额不等于容量
  start:
    note:
      en: |-
        These nodes have 4 CPU between them. A ResourceQuota lets the namespace request 3. Each `web` pod asks for 1.

        Both can stop a pod, and they do it in different places.
      zh-Hant: |-
        這些節點總共有 4 個 CPU，而 ResourceQuota 只允許這個命名空間請求 3 個。每個 `web` Pod 請求 1 個。

        兩者都能擋下 Pod，但擋的地方不同。
      zh-Hans: |-
        这些节点总共有 4 个 CPU，而 ResourceQuota 只允许这个命名空间请求 3 个。每个 `web` Pod 请求 1 个。

        两者都能挡下 Pod，但挡的地方不同。
    expect:
    - {pods: {workload: web, status: Ready}, count: 2}
  steps:
  - run: kubectl scale deployment web --replicas=5
    question:
      text:
        en: What will `kubectl get pods` list?
        zh-Hant: "`kubectl get pods` 會列出什麼？"
        zh-Hans: "`kubectl get pods` 会列出什么？"
      choices:
      - {en: 3 Running and 2 Pending, zh-Hant: 3 個 Running，2 個 Pending, zh-Hans: 3 个 Running，2 个 Pending}
      - {en: 4 Running and 1 Pending, zh-Hant: 4 個 Running，1 個 Pending, zh-Hans: 4 个 Running，1 个 Pending}
      - {en: "3 Running, and nothing else", zh-Hant: 3 個 Running，沒有別的, zh-Hans: 3 个 Running，没有别的}
      answer: 3
    why:
      en: >-
        A quota is enforced when a pod is **created**. The other two never exist, so there is no pod to describe. The
        refusal is in the events of the ReplicaSet.
      zh-Hant: 配額在**建立** Pod 時就生效。另外兩個 Pod 根本不存在，也就無從 describe。拒絕的訊息在 ReplicaSet 的事件裡。
      zh-Hans: 配额在**创建** Pod 时就生效。另外两个 Pod 根本不存在，也就无从 describe。拒绝的消息在 ReplicaSet 的事件里。
    expect:
    - {pods: {workload: web}, count: 3}
    - {pods: {workload: web, status: Ready}, count: 3}
    - events: {reason: FailedCreate, kind: ReplicaSet, message: exceeded quota}
  - run: >-
      kubectl patch quota team -p 'spec: {hard: {requests.cpu: "10"}}'
    question:
      text:
        en: The quota is raised to 10 CPU. How many pods run now?
        zh-Hant: 配額提高到 10 個 CPU。現在有幾個 Pod 在執行？
        zh-Hans: 配额提高到 10 个 CPU。现在有几个 Pod 在运行？
      choices:
      - "3"
      - "4"
      - "5"
      answer: 2
    why:
      en: >-
        All five are created now, but a quota is only permission: it reserves nothing and adds no node. The fifth pod
        reaches the scheduler, and is Pending.
      zh-Hant: 五個 Pod 都建立了，但配額只是許可：它不預留任何資源，也不會增加節點。第五個 Pod 到了排程器手上，然後停在 Pending。
      zh-Hans: 五个 Pod 都创建了，但配额只是许可：它不预留任何资源，也不会增加节点。第五个 Pod 到了调度器手上，然后停在 Pending。
    expect:
    - {pods: {workload: web, status: Ready}, count: 4}
    - {pods: {workload: web, status: Pending, message: Insufficient cpu}, count: 1}
  - run: kubectl run shell --image=busybox
    question:
      text:
        en: There is plenty of quota left. What happens to a pod with no requests?
        zh-Hant: 配額還剩很多。沒有請求量的 Pod 會怎樣？
        zh-Hans: 配额还剩很多。没有请求量的 Pod 会怎样？
      choices:
      - {en: It is refused, zh-Hant: 被拒絕, zh-Hans: 被拒绝}
      - {en: It runs, zh-Hant: 照樣執行, zh-Hans: 照样运行}
      - {en: It stays Pending, zh-Hant: 停在 Pending, zh-Hans: 停在 Pending}
      answer: 1
    why:
      en: Under a quota on CPU requests, every container must state one. A LimitRange can fill in a default.
      zh-Hant: 只要配額限制了 CPU 請求量，每個容器就都必須寫明。LimitRange 可以代為填入預設值。
      zh-Hans: 只要配额限制了 CPU 请求量，每个容器就都必须写明。LimitRange 可以代为填入默认值。
    expect:
    - {fails: true, prints: must specify requests.cpu}
  challenge:
    task:
      en: "Make the quota honest: set it to the 4 CPU that exist, and fit all five replicas under it."
      zh-Hant: 讓配額名副其實：把它設成實際存在的 4 個 CPU，並讓五個副本都放得進去。
      zh-Hans: 让配额名副其实：把它设成实际存在的 4 个 CPU，并让五个副本都放得进去。
    goals:
    - text:
        en: 5 `web` pods are Ready.
        zh-Hant: 5 個 `web` Pod 都是 Ready。
        zh-Hans: 5 个 `web` Pod 都是 Ready。
      expect:
      - {pods: {workload: web, status: Ready}, count: 5}
    - text:
        en: The quota is 4 CPU.
        zh-Hant: 配額是 4 個 CPU。
        zh-Hans: 配额是 4 个 CPU。
      expect:
      - run: kubectl get quota team -o jsonpath='{.spec.hard.requests\.cpu}'
        equals: "4"
    - text:
        en: The nodes are as they were.
        zh-Hant: 節點維持原樣。
        zh-Hans: 节点维持原样。
      expect:
      - run: kubectl get nodes -o jsonpath='{.items[*].status.allocatable.cpu}'
        equals: "2 2"
    hints:
    - en: 5 × 800m fits the quota. Does it fit two nodes of 2 CPU?
      zh-Hant: 5 × 800m 符合配額，但放得進兩個 2 CPU 的節點嗎？
      zh-Hans: 5 × 800m 符合配额，但放得进两个 2 CPU 的节点吗？
    - en: One node has to hold three pods. Lower the request first, since a rollout needs spare quota.
      zh-Hant: 有一個節點得放三個 Pod。先調低請求量，因為滾動更新需要多餘的配額。
      zh-Hans: 有一个节点得放三个 Pod。先调低请求量，因为滚动更新需要多余的配额。
    solution:
    - kubectl set resources deployment web --requests=cpu=500m
    - >-
      kubectl patch quota team -p 'spec: {hard: {requests.cpu: "4"}}'
    why:
      en: Missing pods point to admission, such as a quota. Pending pods point to the nodes.
      zh-Hant: Pod 不見了，就查准入控制，例如配額；Pod 是 Pending，就查節點。
      zh-Hans: Pod 不见了，就查准入控制，例如配额；Pod 是 Pending，就查节点。
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    requests.cpu: "3"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  # On full nodes, old pods must make way for new ones.
  strategy:
    rollingUpdate: {maxUnavailable: 50%}
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: web
        image: web:1
        resources:
          requests: {cpu: 1, memory: 1Gi}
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
