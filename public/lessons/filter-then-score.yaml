# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: filter-then-score
spec:
  title:
    en: Filter, then score
    zh-Hant: 先過濾，再評分
    zh-Hans: 先过滤，再评分
  start:
    note:
      en: |-
        The scheduler places one pod at a time, in two passes. It **filters** out the nodes that cannot take the pod.
        Then it **scores** the rest, and the highest score wins.

        Here `node-1` has 1 CPU. The other two have 4 each, and `batch` has taken 2 of those on `node-2`.
      zh-Hant: |-
        排程器一次安排一個 Pod，分兩個階段：先**過濾**掉容不下它的節點，再替剩下的節點**評分**，最高分者勝出。

        這裡的 `node-1` 有 1 個 CPU，另外兩個節點各有 4 個，而 `batch` 已經佔用 `node-2` 的 2 個。
      zh-Hans: |-
        调度器一次安排一个 Pod，分两个阶段：先**过滤**掉容不下它的节点，再为剩下的节点**评分**，最高分者胜出。

        这里的 `node-1` 有 1 个 CPU，另外两个节点各有 4 个，而 `batch` 已经占用 `node-2` 的 2 个。
    expect:
    - {pods: {workload: batch, status: Ready, node: node-2}, count: 1}
  steps:
  - run: kubectl scale deployment api --replicas=1
    question:
      text:
        en: An `api` pod asks for 1.5 CPU. Where does it go?
        zh-Hant: 一個 `api` Pod 請求 1.5 個 CPU。它會去哪裡？
        zh-Hans: 一个 `api` Pod 请求 1.5 个 CPU。它会去哪里？
      choices:
      - {en: "`node-1`, the first empty node", zh-Hant: "`node-1`，第一個空節點", zh-Hans: "`node-1`，第一个空节点"}
      - {en: "`node-2`, which it fills best", zh-Hant: "`node-2`，放上去之後最滿", zh-Hans: "`node-2`，放上去之后最满"}
      - {en: "`node-3`, which has the most room", zh-Hant: "`node-3`，它的空間最多", zh-Hans: "`node-3`，它的空间最多"}
      answer: 3
    why:
      en: >-
        `node-1` is too small, so it is filtered out. Both others fit, and the default scoring favours the emptier one.
        Click the pod to see the scores.
      zh-Hant: "`node-1` 太小，被過濾掉了。另外兩個都放得下，而預設的評分偏好比較空的節點。點選這個 Pod 可以看到分數。"
      zh-Hans: "`node-1` 太小，被过滤掉了。另外两个都放得下，而默认的评分偏好比较空的节点。点击这个 Pod 可以看到分数。"
    expect:
    - {pods: {workload: api, status: Ready, node: node-3}, count: 1}
  - run: kubectl scale deployment report --replicas=1
    question:
      text:
        en: The cluster has 5.5 CPU free in all. A `report` pod asks for 3. What happens?
        zh-Hant: 叢集總共還剩 5.5 個 CPU，一個 `report` Pod 請求 3 個。會發生什麼事？
        zh-Hans: 集群总共还剩 5.5 个 CPU，一个 `report` Pod 请求 3 个。会发生什么事？
      choices:
      - {en: It runs on `node-3`, zh-Hant: 它在 `node-3` 上執行, zh-Hans: 它在 `node-3` 上运行}
      - {en: It stays Pending, zh-Hant: 它停在 Pending, zh-Hans: 它停在 Pending}
      - en: The scheduler moves `api` to make room
        zh-Hant: 排程器搬走 `api` 來騰出空間
        zh-Hans: 调度器搬走 `api` 来腾出空间
      answer: 2
    why:
      en: >-
        A pod must fit on **one** node, and the most that any has free is 2.5 CPU. With no node left after the filter,
        there is nothing to score. The scheduler does not shuffle running pods to pack them better.
      zh-Hant: Pod 必須放得進**單一**節點，而最空的節點也只剩 2.5 個 CPU。過濾之後一個節點都不剩，也就無從評分。排程器不會為了排得更緊而搬動執行中的 Pod。
      zh-Hans: Pod 必须放得进**单一**节点，而最空的节点也只剩 2.5 个 CPU。过滤之后一个节点都不剩，也就无从评分。调度器不会为了排得更紧而搬动运行中的 Pod。
    expect:
    - {pods: {workload: report, status: Pending, message: 3 Insufficient cpu}, count: 1}
    - {pods: {workload: api, status: Ready, node: node-3}, count: 1}
  challenge:
    task:
      en: Get all three pods running, on these nodes and with these requests.
      zh-Hant: 不改節點、不改請求量，讓三個 Pod 都執行起來。
      zh-Hans: 不改节点、不改请求量，让三个 Pod 都运行起来。
    goals:
    - text:
        en: "`api`, `batch` and `report` are all Ready."
        zh-Hant: "`api`、`batch` 和 `report` 都是 Ready。"
        zh-Hans: "`api`、`batch` 和 `report` 都是 Ready。"
      expect:
      - pods: {workload: api, status: Ready}
      - pods: {workload: batch, status: Ready}
      - pods: {workload: report, status: Ready}
    - text:
        en: The nodes and the requests are as they were.
        zh-Hant: 節點和請求量維持原樣。
        zh-Hans: 节点和请求量维持原样。
      expect:
      - run: kubectl get nodes -o jsonpath='{.items[*].status.allocatable.cpu}'
        equals: "1 4 4"
      - run: >-
          kubectl get deployments api batch report -o
          jsonpath='{.items[*].spec.template.spec.containers[0].resources.requests.cpu}'
        equals: "1500m 2 3"
    hints:
    - en: "`api` would fit beside `batch`. A pod only changes node by being replaced."
      zh-Hant: "`api` 放得進 `batch` 旁邊。Pod 只有被替換才會換節點。"
      zh-Hans: "`api` 放得进 `batch` 旁边。Pod 只有被替换才会换节点。"
    - en: A cordoned node is filtered out. Cordon `node-3`, delete the `api` pod, then uncordon the node.
      zh-Hant: 被封鎖（cordon）的節點會被過濾掉。先封鎖 `node-3`，刪除 `api` 的 Pod，再解除封鎖。
      zh-Hans: 被封锁（cordon）的节点会被过滤掉。先封锁 `node-3`，删除 `api` 的 Pod，再解除封锁。
    solution:
    - kubectl cordon node-3
    - kubectl delete pods -l app=api
    - kubectl uncordon node-3
    why:
      en: There was room all along, but in pieces. Where a pod lands depends on what was placed before it.
      zh-Hant: 空間一直都夠，只是太零碎。Pod 落在哪裡，取決於在它之前放了什麼。
      zh-Hans: 空间一直都够，只是太零碎。Pod 落在哪里，取决于在它之前放了什么。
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
      containers:
      - name: api
        image: api:1
        resources:
          requests: {cpu: 1500m, memory: 1Gi}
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
          requests: {cpu: 3, memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: batch
spec:
  replicas: 1
  selector:
    matchLabels: {app: batch}
  template:
    metadata:
      labels: {app: batch}
    spec:
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 100
            preference:
              matchExpressions:
              - key: kubernetes.io/hostname
                operator: In
                values: [node-2]
      containers:
      - name: batch
        image: batch:1
        resources:
          requests: {cpu: 2, memory: 4Gi}
---
apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels:
    kubernetes.io/hostname: node-1
status:
  allocatable:
    {cpu: 1, memory: 4Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-2
  labels:
    kubernetes.io/hostname: node-2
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
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
