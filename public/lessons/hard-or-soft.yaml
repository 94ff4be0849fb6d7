# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: hard-or-soft
spec:
  title:
    en: DoNotSchedule or ScheduleAnyway
    zh-Hant: DoNotSchedule 與 ScheduleAnyway
    zh-Hans: DoNotSchedule 与 ScheduleAnyway
  start:
    note:
      en: |-
        `whenUnsatisfiable` says what to do with a pod that would break the spread. `DoNotSchedule` makes the rule a
        filter. `ScheduleAnyway` makes it a score.

        `web` has the first, with `maxSkew: 1` over the zones.
      zh-Hant: |-
        `whenUnsatisfiable` 決定如何處理會破壞分散的 Pod。`DoNotSchedule` 讓規則成為過濾條件，`ScheduleAnyway` 則讓它成為評分項目。

        `web` 用的是前者，在各可用區之間設了 `maxSkew: 1`。
      zh-Hans: |-
        `whenUnsatisfiable` 决定如何处理会破坏分散的 Pod。`DoNotSchedule` 让规则成为过滤条件，`ScheduleAnyway` 则让它成为评分项目。

        `web` 用的是前者，在各可用区之间设了 `maxSkew: 1`。
    expect:
    - {pods: {workload: web, status: Ready}, by: zone, counts: [2, 2, 2]}
  steps:
  - run: kubectl drain node-c
    question:
      text:
        en: The only node of `zone-c` is drained. What happens to its two pods?
        zh-Hant: "`zone-c` 唯一的節點被排空了。上面的兩個 Pod 會怎樣？"
        zh-Hans: "`zone-c` 唯一的节点被排空了。上面的两个 Pod 会怎样？"
      choices:
      - {en: One goes to each of the other zones, zh-Hant: 另外兩個可用區各分到一個, zh-Hans: 另外两个可用区各分到一个}
      - en: One is placed, and one is Pending
        zh-Hant: 一個有地方去，一個 Pending
        zh-Hans: 一个有地方去，一个 Pending
      - {en: Both are Pending, zh-Hant: 兩個都是 Pending, zh-Hans: 两个都是 Pending}
      answer: 3
    why:
      en: >-
        A cordoned node is still there, so `zone-c` still counts, with 0 pods. The other zones are over the limit
        already. Their pods stay, but no more may join.
      zh-Hant: 被封鎖的節點仍然存在，所以 `zone-c` 照樣被計入，數量是 0。另外兩區已經超過限制；原有的 Pod 可以留下，但不能再加。
      zh-Hans: 被封锁的节点仍然存在，所以 `zone-c` 照样被计入，数量是 0。另外两区已经超过限制；原有的 Pod 可以留下，但不能再加。
    expect:
    - {pods: {workload: web, status: Ready}, count: 4}
    - {pods: {workload: web, status: Pending, message: topology spread constraints}, count: 2}
  - run: >-
      kubectl patch deployment web -p 'spec: {template: {spec: {topologySpreadConstraints: [{topologyKey:
      topology.kubernetes.io/zone, whenUnsatisfiable: ScheduleAnyway}]}}}'
    question:
      text:
        en: The rule is made soft. How many pods run?
        zh-Hant: 規則改成軟性的了。有幾個 Pod 在執行？
        zh-Hans: 规则改成软性的了。有几个 Pod 在运行？
      choices:
      - "4"
      - "5"
      - "6"
      answer: 3
    why:
      en: >-
        The scheduler still favours the emptier zones, but no longer refuses a node for the sake of the spread. The
        other two zones may end uneven, since the rollout counted the old pods too.
      zh-Hant: 排程器仍然偏好比較空的可用區，但不再為了分散而拒絕任何節點。另外兩區最後可能不平均，因為滾動更新時舊的 Pod 也被計入了。
      zh-Hans: 调度器仍然偏好比较空的可用区，但不再为了分散而拒绝任何节点。另外两区最后可能不平均，因为滚动更新时旧的 Pod 也被计入了。
    expect:
    - {pods: {workload: web, status: Ready}, count: 6}
    - {pods: {workload: web, zone: zone-c}, count: 0}
  - run: kubectl uncordon node-c
    question:
      text:
        en: "`node-c` is back. How many pods does it get?"
        zh-Hant: "`node-c` 回來了。它會分到幾個 Pod？"
        zh-Hans: "`node-c` 回来了。它会分到几个 Pod？"
      choices:
      - "0"
      - "1"
      - "2"
      answer: 1
    why:
      en: >-
        A spread rule acts only when a pod is placed. Pending pods would have taken the node at once, but running ones
        are never moved.
      zh-Hant: 分散規則只在安排 Pod 的那一刻起作用。Pending 的 Pod 會立刻用上這個節點，但執行中的 Pod 永遠不會被搬動。
      zh-Hans: 分散规则只在安排 Pod 的那一刻起作用。Pending 的 Pod 会立刻用上这个节点，但运行中的 Pod 永远不会被搬动。
    expect:
    - {pods: {workload: web, zone: zone-c}, count: 0}
    - {pods: {workload: web, status: Ready}, count: 6}
  challenge:
    task:
      en: Get back to 2, 2, 2 without an outage.
      zh-Hant: 在不中斷服務的前提下回到 2、2、2。
      zh-Hans: 在不中断服务的前提下回到 2、2、2。
    goals:
    - text:
        en: Each zone has 2 Ready pods.
        zh-Hant: 每個可用區各有 2 個 Ready 的 Pod。
        zh-Hans: 每个可用区各有 2 个 Ready 的 Pod。
      expect:
      - {pods: {workload: web, status: Ready}, by: zone, counts: [2, 2, 2]}
    - text:
        en: At least 2 pods were Ready all the while.
        zh-Hant: 過程中一直至少有 2 個 Pod 是 Ready。
        zh-Hans: 过程中一直至少有 2 个 Pod 是 Ready。
      expect:
      - {pods: {workload: web, status: Ready}, count: {min: 2}, throughout: true}
      - {nodes: {}, count: 3}
    hints:
    - en: Only a new pod gets a new node. Delete a pod in a crowded zone, and see where its replacement goes.
      zh-Hant: 只有新的 Pod 才會分到新的節點。在擁擠的可用區刪除一個 Pod，看看接替者去了哪裡。
      zh-Hans: 只有新的 Pod 才会分到新的节点。在拥挤的可用区删除一个 Pod，看看接替者去了哪里。
    - en: Scaling down and up again replaces several pods at once, with no need to name them.
      zh-Hant: 先縮減再擴充，不必指名就能一次替換好幾個 Pod。
      zh-Hans: 先缩容再扩容，不必指名就能一次替换好几个 Pod。
    solution:
    - kubectl scale deployment web --replicas=2
    - kubectl scale deployment web --replicas=6
    why:
      en: >-
        A hard rule costs you replicas during the trouble. A soft one costs you the spread afterwards, until someone
        restores it.
      zh-Hant: 硬性規則的代價是出事期間少了副本；軟性規則的代價是事後不再分散，直到有人動手恢復。
      zh-Hans: 硬性规则的代价是出事期间少了副本；软性规则的代价是事后不再分散，直到有人动手恢复。
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 6
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: DoNotSchedule
        labelSelector:
          matchLabels: {app: web}
      containers:
      - name: web
        image: web:1
        resources:
          requests: {cpu: 250m, memory: 256Mi}
---
apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels:
    kubernetes.io/hostname: node-a
    topology.kubernetes.io/zone: zone-a
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-b
  labels:
    kubernetes.io/hostname: node-b
    topology.kubernetes.io/zone: zone-b
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-c
  labels:
    kubernetes.io/hostname: node-c
    topology.kubernetes.io/zone: zone-c
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
