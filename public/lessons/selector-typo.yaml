# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: selector-typo
spec:
  title:
    en: The selector typo
    zh-Hant: 選擇器打錯字
    zh-Hans: 选择器打错字
  start:
    note:
      en: |-
        `web` has a hard zone spread with `maxSkew: 1`. Its pods are labelled `app: web`, and the rule's `labelSelector`
        says `app: wbe`.

        `node-a` is much larger than the others.
      zh-Hant: |-
        `web` 有 `maxSkew: 1` 的硬性可用區分散規則。它的 Pod 標籤是 `app: web`，規則的 `labelSelector` 卻寫成了 `app: wbe`。

        `node-a` 比其他節點大得多。
      zh-Hans: |-
        `web` 有 `maxSkew: 1` 的硬性可用区分散规则。它的 Pod 标签是 `app: web`，规则的 `labelSelector` 却写成了 `app: wbe`。

        `node-a` 比其他节点大得多。
    expect:
    - {nodes: {}, count: 3}
  steps:
  - run: kubectl scale deployment web --replicas=6
    question:
      text:
        en: What happens to 6 replicas?
        zh-Hant: 6 個副本會怎樣？
        zh-Hans: 6 个副本会怎样？
      choices:
      - {en: They stay Pending, zh-Hant: 全部停在 Pending, zh-Hans: 全部停在 Pending}
      - {en: "They run as 2, 2, 2", zh-Hant: 以 2、2、2 的分布執行, zh-Hans: 以 2、2、2 的分布运行}
      - {en: They all run in `zone-a`, zh-Hant: 全部在 `zone-a` 執行, zh-Hans: 全部在 `zone-a` 运行}
      answer: 3
    why:
      en: >-
        The rule counts the pods that its selector matches: 0, 0, 0, which is perfectly even. So every node passes, and
        the huge `node-a` scores highest each time. Kubernetes gives no error and no warning.
      zh-Hant: 規則只計算選擇器選中的 Pod：0、0、0，完全平均。於是每個節點都通過，每次都由巨大的 `node-a` 拿到最高分。Kubernetes 不會給出任何錯誤或警告。
      zh-Hans: 规则只计算选择器选中的 Pod：0、0、0，完全平均。于是每个节点都通过，每次都由巨大的 `node-a` 拿到最高分。Kubernetes 不会给出任何错误或警告。
    expect:
    - {pods: {workload: web, status: Ready}, by: zone, counts: {zone-a: 6}}
    - {events: {reason: FailedScheduling}, count: 0}
  - run: >-
      kubectl patch deployment web -p 'spec: {template: {spec: {topologySpreadConstraints: [{topologyKey:
      topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: web}}}]}}}'
    question:
      text:
        en: The typo is fixed, which starts a rollout. Does it end at 2, 2, 2?
        zh-Hant: 錯字修好了，滾動更新隨之開始。最後會是 2、2、2 嗎？
        zh-Hans: 错字修好了，滚动更新随之开始。最后会是 2、2、2 吗？
      choices:
      - {en: "Yes, the rule works now", zh-Hant: 會，規則現在生效了, zh-Hans: 会，规则现在生效了}
      - {en: "No, `zone-a` ends up short", zh-Hant: 不會，`zone-a` 最後反而太少, zh-Hans: 不会，`zone-a` 最后反而太少}
      answer: 2
    why:
      en: >-
        The old pods match the selector too. While they stood in `zone-a`, it looked full, so the new pods went
        elsewhere. Then the old ones left.
      zh-Hant: 舊的 Pod 也符合選擇器。它們還在 `zone-a` 時，那一區看起來很滿，所以新的 Pod 都去了別處，然後舊的才離開。
      zh-Hans: 旧的 Pod 也符合选择器。它们还在 `zone-a` 时，那一区看起来很满，所以新的 Pod 都去了别处，然后旧的才离开。
    expect:
    - {pods: {workload: web, status: Ready}, count: 6}
    - {pods: {workload: web, zone: zone-a}, count: {max: 1}}
  challenge:
    task:
      en: "Finish the repair: spread the six pods evenly."
      zh-Hant: 把修復做完：讓六個 Pod 平均分布。
      zh-Hans: 把修复做完：让六个 Pod 平均分布。
    goals:
    - text:
        en: Each zone has 2 Ready pods.
        zh-Hant: 每個可用區各有 2 個 Ready 的 Pod。
        zh-Hans: 每个可用区各有 2 个 Ready 的 Pod。
      expect:
      - {pods: {workload: web, status: Ready}, by: zone, counts: [2, 2, 2]}
    - text:
        en: Scaled to 9, each has 3.
        zh-Hant: 擴充到 9 個時，每區各有 3 個。
        zh-Hans: 扩容到 9 个时，每区各有 3 个。
      after:
      - kubectl scale deployment web --replicas=9
      expect:
      - {pods: {workload: web, status: Ready}, by: zone, counts: [3, 3, 3]}
    hints:
    - en: The rule is right now. It only needs new pods to act on.
      zh-Hant: 規則現在是對的，只是需要新的 Pod 才能起作用。
      zh-Hans: 规则现在是对的，只是需要新的 Pod 才能起作用。
    solution:
    - kubectl scale deployment web --replicas=2
    - kubectl scale deployment web --replicas=6
    why:
      en: After you write a spread rule, run `kubectl get pods -l` with its selector, and count the pods in each zone.
      zh-Hant: 寫完分散規則之後，用它的選擇器執行一次 `kubectl get pods -l`，並數一數每個可用區有幾個 Pod。
      zh-Hans: 写完分散规则之后，用它的选择器运行一次 `kubectl get pods -l`，并数一数每个可用区有几个 Pod。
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
          matchLabels: {app: wbe}
      containers:
      - name: web
        image: web:1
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
    {cpu: 32, memory: 128Gi, pods: 30}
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
    {cpu: 2, memory: 8Gi, pods: 30}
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
    {cpu: 2, memory: 8Gi, pods: 30}
