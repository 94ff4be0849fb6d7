# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: min-domains
spec:
  title:
    en: minDomains
    zh-Hant: minDomains：最少要幾個可用區
    zh-Hans: minDomains：最少要几个可用区
  start:
    note:
      en: |-
        This cluster is meant to have two zones, but the node of `zone-b` has not arrived yet.

        `web` and `api` both have a hard zone spread with `maxSkew: 1`. `api` also has `minDomains: 2`.
      zh-Hant: |-
        這個叢集應該有兩個可用區，但 `zone-b` 的節點還沒到。

        `web` 和 `api` 都有 `maxSkew: 1` 的硬性可用區分散規則。`api` 另外還設了 `minDomains: 2`。
      zh-Hans: |-
        这个集群应该有两个可用区，但 `zone-b` 的节点还没到。

        `web` 和 `api` 都有 `maxSkew: 1` 的硬性可用区分散规则。`api` 另外还设了 `minDomains: 2`。
    expect:
    - {nodes: {}, count: 1}
  steps:
  - run: kubectl scale deployment web --replicas=2
    question:
      text:
        en: Does the rule keep two `web` replicas apart?
        zh-Hant: 這條規則能讓兩個 `web` 副本分開嗎？
        zh-Hans: 这条规则能让两个 `web` 副本分开吗？
      choices:
      - en: "Yes: the second waits for `zone-b`"
        zh-Hant: 能，第二個會等待 `zone-b`
        zh-Hans: 能，第二个会等待 `zone-b`
      - {en: "No: both run in `zone-a`", zh-Hant: 不能，兩個都在 `zone-a` 執行, zh-Hans: 不能，两个都在 `zone-a` 运行}
      answer: 2
    why:
      en: >-
        The scheduler knows zones only from the labels of nodes. With one zone, the fullest is also the emptiest, and
        the skew is always 0.
      zh-Hant: 排程器只能從節點的標籤得知有哪些可用區。只有一個可用區時，最滿的也就是最空的，偏差永遠是 0。
      zh-Hans: 调度器只能从节点的标签得知有哪些可用区。只有一个可用区时，最满的也就是最空的，偏差永远是 0。
    expect:
    - {pods: {workload: web, status: Ready, zone: zone-a}, count: 2}
  - run: kubectl scale deployment api --replicas=2
    question:
      text:
        en: How many of two `api` replicas run?
        zh-Hant: 兩個 `api` 副本中有幾個能執行？
        zh-Hans: 两个 `api` 副本中有几个能运行？
      choices:
      - "0"
      - "1"
      - "2"
      answer: 2
    why:
      en: >-
        With fewer zones than `minDomains`, the emptiest is taken to have 0 pods. So `zone-a` may hold `maxSkew` pods,
        and the rest wait.
      zh-Hant: 可用區的數量少於 `minDomains` 時，最空的一區會被當成有 0 個 Pod。所以 `zone-a` 只能放 `maxSkew` 個，其餘的都得等。
      zh-Hans: 可用区的数量少于 `minDomains` 时，最空的一区会被当成有 0 个 Pod。所以 `zone-a` 只能放 `maxSkew` 个，其余的都得等。
    expect:
    - {pods: {workload: api, status: Ready}, count: 1}
    - {pods: {workload: api, status: Pending, message: topology spread constraints}, count: 1}
  - run: kubectl apply -f node-b.yaml
    question:
      text:
        en: The node arrives. Which workload gets a pod in `zone-b`?
        zh-Hant: 節點到了。哪個工作負載會有 Pod 進入 `zone-b`？
        zh-Hans: 节点到了。哪个工作负载会有 Pod 进入 `zone-b`？
      choices:
      - {en: Both, zh-Hant: 兩個都會, zh-Hans: 两个都会}
      - {en: Only `web`, zh-Hant: 只有 `web`, zh-Hans: 只有 `web`}
      - {en: Only `api`, zh-Hant: 只有 `api`, zh-Hans: 只有 `api`}
      answer: 3
    why:
      en: The pod that waited takes the new zone. `web` stays at 2, 0, and one zone's outage would take all of it.
      zh-Hant: 等待中的 Pod 進入了新的可用區。`web` 則停在 2、0，只要一個可用區故障就會全軍覆沒。
      zh-Hans: 等待中的 Pod 进入了新的可用区。`web` 则停在 2、0，只要一个可用区故障就会全军覆没。
    expect:
    - {pods: {workload: api, status: Ready}, by: zone, counts: [1, 1]}
    - {pods: {workload: web, status: Ready}, by: zone, counts: {zone-a: 2}}
  challenge:
    task:
      en: Spread `web` over both zones, and make sure that it cannot pile up in one again.
      zh-Hant: 把 `web` 分散到兩個可用區，並確保它不會再擠在同一區。
      zh-Hans: 把 `web` 分散到两个可用区，并确保它不会再挤在同一区。
    goals:
    - text:
        en: "`web` has one Ready pod in each zone."
        zh-Hant: "`web` 在每個可用區各有一個 Ready 的 Pod。"
        zh-Hans: "`web` 在每个可用区各有一个 Ready 的 Pod。"
      expect:
      - {pods: {workload: web, status: Ready}, by: zone, counts: [1, 1]}
    - text:
        en: If `node-b` is deleted, its pod waits, and does not join the other.
        zh-Hant: 如果 `node-b` 被刪除，上面的 Pod 會等待，而不是和另一個擠在一起。
        zh-Hans: 如果 `node-b` 被删除，上面的 Pod 会等待，而不是和另一个挤在一起。
      after:
      - kubectl delete node node-b
      - sleep 2m
      expect:
      - {pods: {workload: web, status: Ready}, count: 1}
      - {pods: {workload: web, status: Pending}, count: 1}
    hints:
    - en: Give `web` what `api` has.
      zh-Hant: 把 `api` 有的設定也給 `web`。
      zh-Hans: 把 `api` 有的设置也给 `web`。
    - en: If both pods end up in one zone after the rollout, delete one.
      zh-Hant: 如果滾動更新之後兩個 Pod 落在同一區，就刪掉其中一個。
      zh-Hans: 如果滚动更新之后两个 Pod 落在同一区，就删掉其中一个。
    solution:
    - >-
      kubectl patch deployment web -p 'spec: {template: {spec: {topologySpreadConstraints: [{topologyKey:
      topology.kubernetes.io/zone, minDomains: 2}]}}}'
    - kubectl scale deployment web --replicas=1
    - kubectl scale deployment web --replicas=2
    why:
      en: >-
        `minDomains` has a price: while a zone is missing, you run fewer replicas. In return, the Pending pod tells you,
        and an autoscaler, that a zone is missing.
      zh-Hant: "`minDomains` 是有代價的：少一個可用區時，你的副本也會變少。換來的是，Pending 的 Pod 會告訴你和自動擴縮器：少了一個可用區。"
      zh-Hans: "`minDomains` 是有代价的：少一个可用区时，你的副本也会变少。换来的是，Pending 的 Pod 会告诉你和自动扩缩器：少了一个可用区。"
  files:
    node-b.yaml: |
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
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 0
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
          requests: {cpu: 500m, memory: 512Mi}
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
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: DoNotSchedule
        minDomains: 2
        labelSelector:
          matchLabels: {app: api}
      containers:
      - name: api
        image: api:1
        resources:
          requests: {cpu: 500m, memory: 512Mi}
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
