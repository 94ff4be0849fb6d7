# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: zone-and-host
spec:
  title:
    en: Zone and host together
    zh-Hant: 同時依可用區和節點分散
    zh-Hans: 同时按可用区和节点分散
  start:
    note:
      en: |-
        `web` has two hard rules, each with `maxSkew: 1`: one over zones and one over nodes. A pod needs a node that
        **both** allow.

        `zone-a` has two nodes, and `zone-b` has one.
      zh-Hant: |-
        `web` 有兩條硬性規則，都是 `maxSkew: 1`：一條依可用區，一條依節點。Pod 需要一個**兩條規則都**允許的節點。

        `zone-a` 有兩個節點，`zone-b` 只有一個。
      zh-Hans: |-
        `web` 有两条硬性规则，都是 `maxSkew: 1`：一条按可用区，一条按节点。Pod 需要一个**两条规则都**允许的节点。

        `zone-a` 有两个节点，`zone-b` 只有一个。
    expect:
    - {pods: {workload: web, status: Ready}, by: node, counts: [1, 1, 1]}
  steps:
  - run: kubectl scale deployment web --replicas=4
    question:
      text:
        en: Where does the fourth pod go?
        zh-Hant: 第四個 Pod 會去哪裡？
        zh-Hans: 第四个 Pod 会去哪里？
      choices:
      - {en: To a node of `zone-a`, zh-Hant: 去 `zone-a` 的某個節點, zh-Hans: 去 `zone-a` 的某个节点}
      - {en: To `node-b1`, zh-Hant: 去 `node-b1`, zh-Hans: 去 `node-b1`}
      - {en: To any of the three, zh-Hant: 三個節點都有可能, zh-Hans: 三个节点都有可能}
      answer: 2
    why:
      en: >-
        The nodes are even, so the node rule allows all three. The zones stand at 2, 1, so the zone rule allows only
        `zone-b`.
      zh-Hant: 各節點的數量一樣，所以節點規則三個都允許。可用區的分布是 2、1，所以可用區規則只允許 `zone-b`。
      zh-Hans: 各节点的数量一样，所以节点规则三个都允许。可用区的分布是 2、1，所以可用区规则只允许 `zone-b`。
    expect:
    - {pods: {workload: web, status: Ready}, by: node, counts: {node-a1: 1, node-a2: 1, node-b1: 2}}
  - run: kubectl scale deployment web --replicas=6
    question:
      text:
        en: Every node has room to spare. How many of 6 replicas run?
        zh-Hant: 每個節點都還有空間。6 個副本中有幾個能執行？
        zh-Hans: 每个节点都还有空间。6 个副本中有几个能运行？
      choices:
      - "4"
      - "5"
      - "6"
      answer: 2
    why:
      en: >-
        After the fifth, the zone rule demands `zone-b`. But a third pod on `node-b1` would be 2 above the emptiest
        node. Each rule allows some node, and no node is allowed by both.
      zh-Hant: 放完第五個之後，可用區規則要求去 `zone-b`。但 `node-b1` 再放第三個，就會比最空的節點多 2 個。兩條規則各有允許的節點，卻沒有交集。
      zh-Hans: 放完第五个之后，可用区规则要求去 `zone-b`。但 `node-b1` 再放第三个，就会比最空的节点多 2 个。两条规则各有允许的节点，却没有交集。
    expect:
    - {pods: {workload: web, status: Ready}, by: zone, counts: {zone-a: 3, zone-b: 2}}
    - {pods: {workload: web, status: Pending, message: 3 node(s) didn't match pod topology spread constraints}, count: 1}
  challenge:
    task:
      en: "Run all 6, and keep the guarantee that matters most: the one about zones."
      zh-Hant: 讓 6 個都執行起來，並保住最重要的保證：可用區的那一條。
      zh-Hans: 让 6 个都运行起来，并保住最重要的保证：可用区的那一条。
    goals:
    - text:
        en: Each zone has 3 Ready pods, and every node has some.
        zh-Hant: 每個可用區各有 3 個 Ready 的 Pod，而且每個節點上都有。
        zh-Hans: 每个可用区各有 3 个 Ready 的 Pod，而且每个节点上都有。
      expect:
      - {pods: {workload: web, status: Ready}, by: zone, counts: [3, 3]}
      - pods: {workload: web, status: Ready, node: node-a1}
      - pods: {workload: web, status: Ready, node: node-a2}
      - pods: {workload: web, status: Ready, node: node-b1}
    - text:
        en: The zone rule is still hard.
        zh-Hant: 可用區規則仍然是硬性的。
        zh-Hans: 可用区规则仍然是硬性的。
      expect:
      - run: >-
          kubectl get deployment web -o
          jsonpath='{.spec.template.spec.topologySpreadConstraints[?(@.topologyKey=="topology.kubernetes.io/zone")].whenUnsatisfiable}'
        equals: "DoNotSchedule"
    hints:
    - en: Either give both zones the same number of nodes, or soften the node rule.
      zh-Hant: 讓兩個可用區的節點數一樣多，或者把節點規則改成軟性的。
      zh-Hans: 让两个可用区的节点数一样多，或者把节点规则改成软性的。
    - en: A rollout can end uneven. If it does, delete a pod in the fuller zone.
      zh-Hant: 滾動更新結束時可能並不平均。遇到這種情況，就在比較滿的可用區刪除一個 Pod。
      zh-Hans: 滚动更新结束时可能并不平均。遇到这种情况，就在比较满的可用区删除一个 Pod。
    solution:
    - >-
      kubectl patch deployment web -p 'spec: {template: {spec: {topologySpreadConstraints: [{topologyKey:
      kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway}]}}}'
    - kubectl scale deployment web --replicas=3
    - kubectl scale deployment web --replicas=6
    why:
      en: Hard over zones and soft over nodes is the usual pairing, since zones seldom keep the same number of nodes.
      zh-Hant: 可用區用硬性、節點用軟性是常見的搭配，因為各可用區的節點數很少能一直相同。
      zh-Hans: 可用区用硬性、节点用软性是常见的搭配，因为各可用区的节点数很少能一直相同。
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
      - maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: DoNotSchedule
        labelSelector:
          matchLabels: {app: web}
      containers:
      - name: web
        image: web:1
        resources:
          requests: {cpu: 500m, memory: 512Mi}
---
apiVersion: v1
kind: Node
metadata:
  name: node-a1
  labels:
    kubernetes.io/hostname: node-a1
    topology.kubernetes.io/zone: zone-a
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-a2
  labels:
    kubernetes.io/hostname: node-a2
    topology.kubernetes.io/zone: zone-a
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-b1
  labels:
    kubernetes.io/hostname: node-b1
    topology.kubernetes.io/zone: zone-b
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
