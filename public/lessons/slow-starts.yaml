# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: slow-starts
spec:
  title:
    en: Slow starts and a drain
    zh-Hant: 啟動緩慢與排空
    zh-Hans: 启动缓慢与排空
  start:
    note:
      en: |-
        A pod of `api` takes two minutes to warm up, so its readiness probe has an `initialDelaySeconds` of 120. Until
        then it is Running, and not Ready.

        Its budget lets one of the three be unavailable. A budget counts only **Ready** pods.
      zh-Hant: |-
        `api` 的 Pod 需要兩分鐘暖機，所以它的就緒探針把 `initialDelaySeconds` 設為 120。在那之前，它是 Running，但不是 Ready。

        它的中斷預算允許三個之中有一個無法使用。預算只計算 **Ready** 的 Pod。
      zh-Hans: |-
        `api` 的 Pod 需要两分钟预热，所以它的就绪探针把 `initialDelaySeconds` 设为 120。在那之前，它是 Running，但不是 Ready。

        它的中断预算允许三个之中有一个不可用。预算只计算 **Ready** 的 Pod。
    expect:
    - {pods: {workload: api, status: Ready}, by: node, counts: [1, 1, 1]}
  steps:
  - run: kubectl drain node-1 node-2 --timeout=1m
    question:
      text:
        en: Each node has one pod, and `node-3` has room for all. Is a minute enough to drain two nodes?
        zh-Hant: 每個節點各有一個 Pod，而 `node-3` 放得下全部。一分鐘夠不夠排空兩個節點？
        zh-Hans: 每个节点各有一个 Pod，而 `node-3` 放得下全部。一分钟够不够排空两个节点？
      choices:
      - en: Yes, an eviction takes seconds
        zh-Hant: 夠，驅逐只需要幾秒鐘
        zh-Hans: 够，驱逐只需要几秒钟
      - en: No, the second eviction has to wait
        zh-Hant: 不夠，第二次驅逐必須等待
        zh-Hans: 不够，第二次驱逐必须等待
      answer: 2
    why:
      en: >-
        The first eviction spends the budget, which comes back only when the replacement is Ready. So a drain takes a
        warm-up for each pod but the last, and a timeout has to allow for that.
      zh-Hant: 第一次驅逐用掉了預算，要等到替補的 Pod 變成 Ready，預算才會恢復。所以除了最後一個，每個 Pod 都會讓排空多花一次暖機的時間，逾時設定必須把它算進去。
      zh-Hans: 第一次驱逐用掉了预算，要等到替补的 Pod 变成 Ready，预算才会恢复。所以除了最后一个，每个 Pod 都会让排空多花一次预热的时间，超时设置必须把它算进去。
    expect:
    - fails: true
    - prints: disruption budget
    - {pods: {workload: api, status: Ready}, count: {min: 2}, throughout: true}
    - {pods: {workload: api, node: node-2}, count: 1}
  - run: kubectl drain node-2
    why:
      en: The replacement has warmed up by now, so the budget allows the next eviction.
      zh-Hant: 替補的 Pod 現在已經暖機完成，所以預算允許下一次驅逐。
      zh-Hans: 替补的 Pod 现在已经预热完成，所以预算允许下一次驱逐。
    expect:
    - fails: false
    - {pods: {workload: api, status: Ready, node: node-3}, count: 3}
  - run: kubectl uncordon node-1 node-2
  - run: >-
      kubectl patch deployment api -p 'spec: {template: {metadata: {annotations: {skewlab/starts-in: never}}}}'
    note:
      en: >-
        Now a broken release goes out. `skewlab/starts-in: never` stands for a program that never passes its probe.
      zh-Hant: "現在發布了一個壞掉的版本。`skewlab/starts-in: never` 代表永遠通不過探針的程式。"
      zh-Hans: "现在发布了一个坏掉的版本。`skewlab/starts-in: never` 代表永远通不过探针的程序。"
    why:
      en: >-
        The rollout took one old pod away, and waits for the new one for ever. Two still serve, so nobody is paged.
      zh-Hant: 滾動更新拿掉了一個舊的 Pod，然後永遠等著新的那一個。還有兩個在服務，所以沒有人收到告警。
      zh-Hans: 滚动更新拿掉了一个旧的 Pod，然后永远等着新的那一个。还有两个在服务，所以没有人收到告警。
    expect:
    - {pods: {workload: api, status: Ready}, count: 2}
    - {pods: {workload: api}, count: 3}
  - run: kubectl drain node-3 --timeout=10m
    question:
      text:
        en: "`node-3` holds the two good pods, and the other nodes have room. What does the drain do?"
        zh-Hant: 兩個正常的 Pod 都在 `node-3` 上，其他節點也有空間。排空會怎樣？
        zh-Hans: 两个正常的 Pod 都在 `node-3` 上，其他节点也有空间。排空会怎样？
      choices:
      - en: It ends within five minutes
        zh-Hant: 五分鐘之內完成
        zh-Hans: 五分钟之内完成
      - en: It moves one pod, and then times out
        zh-Hant: 搬走一個 Pod，然後逾時
        zh-Hans: 搬走一个 Pod，然后超时
      - en: It moves no pod
        zh-Hant: 一個 Pod 也搬不走
        zh-Hans: 一个 Pod 也搬不走
      answer: 3
    why:
      en: >-
        The pod that never gets ready has spent the whole budget, from another node. One stuck rollout is enough to hold
        up the upgrade of a cluster.
      zh-Hant: 那個永遠不會就緒的 Pod，雖然在另一個節點上，卻已經用光了預算。一次卡住的滾動更新，就足以拖住整個叢集的升級。
      zh-Hans: 那个永远不会就绪的 Pod，虽然在另一个节点上，却已经用光了预算。一次卡住的滚动更新，就足以拖住整个集群的升级。
    expect:
    - fails: true
    - {pods: {workload: api, status: Ready, node: node-3}, count: 2}
  challenge:
    task:
      en: Empty `node-3`, and keep `api` serving.
      zh-Hant: 清空 `node-3`，同時讓 `api` 持續提供服務。
      zh-Hans: 清空 `node-3`，同时让 `api` 持续提供服务。
    goals:
    - text:
        en: Three pods are Ready, and none is on `node-3`.
        zh-Hant: 三個 Pod 是 Ready，而且都不在 `node-3` 上。
        zh-Hans: 三个 Pod 是 Ready，而且都不在 `node-3` 上。
      expect:
      - {pods: {workload: api, status: Ready}, count: 3}
      - {pods: {node: node-3}, count: 0}
    - text:
        en: At least two were Ready all the time.
        zh-Hant: 過程中隨時都至少有兩個是 Ready。
        zh-Hans: 过程中随时都至少有两个是 Ready。
      expect:
      - {pods: {workload: api, status: Ready}, count: {min: 2}, throughout: true}
    hints:
    - en: The budget is not at fault. Get the third pod back first.
      zh-Hant: 問題不在預算。先把第三個 Pod 救回來。
      zh-Hans: 问题不在预算。先把第三个 Pod 救回来。
    - en: "`kubectl rollout undo deployment api` returns to the release that worked."
      zh-Hant: "`kubectl rollout undo deployment api` 會回到正常的那個版本。"
      zh-Hans: "`kubectl rollout undo deployment api` 会回到正常的那个版本。"
    solution:
    - kubectl rollout undo deployment api
    - kubectl drain node-3
    why:
      en: >-
        When a drain hangs, look for the pod that is not Ready, on any node. To delete the budget would have ended the
        wait too, with an outage of two minutes.
      zh-Hant: 排空卡住時，先找出不是 Ready 的 Pod，不論它在哪個節點上。刪除預算同樣能結束等待，代價卻是兩分鐘的服務中斷。
      zh-Hans: 排空卡住时，先找出不是 Ready 的 Pod，不论它在哪个节点上。删除预算同样能结束等待，代价却是两分钟的服务中断。
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
spec:
  replicas: 3
  strategy:
    rollingUpdate:
      maxSurge: 0
      maxUnavailable: 1
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      containers:
      - name: api
        image: api:1
        resources:
          requests: {cpu: 1, memory: 1Gi}
        readinessProbe:
          httpGet: {path: /, port: 8080}
          initialDelaySeconds: 120
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: api
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: api}
---
apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels:
    kubernetes.io/hostname: node-1
    topology.kubernetes.io/zone: us-east-1a
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-2
  labels:
    kubernetes.io/hostname: node-2
    topology.kubernetes.io/zone: us-east-1b
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-3
  labels:
    kubernetes.io/hostname: node-3
    topology.kubernetes.io/zone: us-east-1c
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
