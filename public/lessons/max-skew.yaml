# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: max-skew
spec:
  title:
    en: maxSkew, by counting
    zh-Hant: 數一數，看懂 maxSkew
    zh-Hans: 数一数，看懂 maxSkew
  start:
    note:
      en: |-
        A spread rule counts matching pods in each zone. A new pod may enter a zone only if that zone, with the pod,
        would be at most `maxSkew` above the **emptiest** one.

        `web` has `maxSkew: 1` and stands at 1, 1, 1. `node-c` is small, and is full already.
      zh-Hant: |-
        分散規則會計算每個可用區裡符合條件的 Pod。新的 Pod 要進入某個可用區，該區加上它之後，最多只能比**最空的**可用區多 `maxSkew` 個。

        `web` 設了 `maxSkew: 1`，目前的分布是 1、1、1。`node-c` 很小，已經滿了。
      zh-Hans: |-
        分散规则会计算每个可用区里符合条件的 Pod。新的 Pod 要进入某个可用区，该区加上它之后，最多只能比**最空的**可用区多 `maxSkew` 个。

        `web` 设了 `maxSkew: 1`，目前的分布是 1、1、1。`node-c` 很小，已经满了。
    expect:
    - {pods: {workload: web, status: Ready}, by: zone, counts: [1, 1, 1]}
  steps:
  - run: kubectl scale deployment web --replicas=5
    question:
      text:
        en: What are the counts with 5 replicas?
        zh-Hant: 5 個副本時的分布是什麼？
        zh-Hans: 5 个副本时的分布是什么？
      choices:
      - {en: "3, 1, 1", zh-Hant: 3、1、1, zh-Hans: 3、1、1}
      - {en: "2, 2, 1", zh-Hant: 2、2、1, zh-Hans: 2、2、1}
      - {en: "1, 1, 1, and two Pending", zh-Hant: 1、1、1，另有兩個 Pending, zh-Hans: 1、1、1，另有两个 Pending}
      answer: 2
    why:
      en: The emptiest zone has 1, so any zone may go up to 1 + 1 = 2. A third pod in one zone would make a skew of 2.
      zh-Hant: 最空的可用區有 1 個，所以每個可用區最多可以到 1 + 1 = 2 個。任何一區放第三個，偏差就會變成 2。
      zh-Hans: 最空的可用区有 1 个，所以每个可用区最多可以到 1 + 1 = 2 个。任何一区放第三个，偏差就会变成 2。
    expect:
    - {pods: {workload: web, status: Ready}, by: zone, counts: {zone-a: 2, zone-b: 2, zone-c: 1}}
  - run: kubectl scale deployment web --replicas=7
    question:
      text:
        en: "`node-a` and `node-b` are mostly empty. How many of 7 replicas run?"
        zh-Hant: "`node-a` 和 `node-b` 都還很空。7 個副本中有幾個能執行？"
        zh-Hans: "`node-a` 和 `node-b` 都还很空。7 个副本中有几个能运行？"
      choices:
      - "5"
      - "6"
      - "7"
      answer: 1
    why:
      en: >-
        The rule allows only `zone-c`, which has no room. A full zone still counts as the emptiest, so it caps all the
        others.
      zh-Hant: 規則只允許 `zone-c`，而那裡沒有空間。滿了的可用區仍然算是最空的一個，於是它成了其他各區的天花板。
      zh-Hans: 规则只允许 `zone-c`，而那里没有空间。满了的可用区仍然算是最空的一个，于是它成了其他各区的天花板。
    expect:
    - {pods: {workload: web, status: Ready}, count: 5}
    - {pods: {workload: web, status: Pending, message: "1 Insufficient cpu, 2 node(s) didn't match pod topology spread constraints"}, count: 2}
  challenge:
    task:
      en: Run all 7 replicas, and give up as little of the spread as you can.
      zh-Hant: 讓 7 個副本都執行起來，同時盡量少犧牲分散程度。
      zh-Hans: 让 7 个副本都运行起来，同时尽量少牺牲分散程度。
    goals:
    - text:
        en: 7 pods are Ready, in all three zones.
        zh-Hant: 7 個 Pod 都是 Ready，而且三個可用區都有。
        zh-Hans: 7 个 Pod 都是 Ready，而且三个可用区都有。
      expect:
      - {pods: {workload: web, status: Ready}, count: 7}
      - pods: {workload: web, status: Ready, zone: zone-a}
      - pods: {workload: web, status: Ready, zone: zone-b}
      - pods: {workload: web, status: Ready, zone: zone-c}
    - text:
        en: Scaled to 12, the skew is still at most 2.
        zh-Hant: 擴充到 12 個時，偏差仍然不超過 2。
        zh-Hans: 扩容到 12 个时，偏差仍然不超过 2。
      after:
      - kubectl scale deployment web --replicas=12
      expect:
      - {pods: {workload: web, status: Ready}, by: zone, skew: {max: 2}}
    hints:
    - en: With 1 pod in `zone-c`, the cluster holds 1 + 2 × (1 + `maxSkew`) pods.
      zh-Hant: "`zone-c` 只有 1 個 Pod 時，叢集最多放得下 1 + 2 ×（1 + `maxSkew`）個。"
      zh-Hans: "`zone-c` 只有 1 个 Pod 时，集群最多放得下 1 + 2 ×（1 + `maxSkew`）个。"
    - en: Raise `maxSkew` in the YAML, or give `zone-c` another node.
      zh-Hant: 在 YAML 裡調高 `maxSkew`，或替 `zone-c` 再加一個節點。
      zh-Hans: 在 YAML 里调高 `maxSkew`，或为 `zone-c` 再加一个节点。
    solution:
    - >-
      kubectl patch deployment web -p 'spec: {template: {spec: {topologySpreadConstraints: [{topologyKey:
      topology.kubernetes.io/zone, maxSkew: 2}]}}}'
    why:
      en: Under a hard spread rule, your smallest zone decides how far you can scale.
      zh-Hant: 在硬性的分散規則下，最小的可用區決定了你能擴充到多大。
      zh-Hans: 在硬性的分散规则下，最小的可用区决定了你能扩容到多大。
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 3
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
          requests: {cpu: 1, memory: 1Gi}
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
    {cpu: 8, memory: 32Gi, pods: 30}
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
    {cpu: 8, memory: 32Gi, pods: 30}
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
    {cpu: 1, memory: 4Gi, pods: 30}
