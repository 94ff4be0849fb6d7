# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: rollouts
spec:
  title:
    en: Rollouts and matchLabelKeys
    zh-Hant: 滾動更新與 matchLabelKeys
    zh-Hans: 滚动更新与 matchLabelKeys
  start:
    note:
      en: |-
        `web` has two replicas and a hard zone spread with `maxSkew: 1`. It rolls out with `maxSurge: 100%`, so both new
        pods are placed before an old one stops.

        `node-c`, the largest, was under repair when the pods were placed.
      zh-Hant: |-
        `web` 有兩個副本，以及 `maxSkew: 1` 的硬性可用區分散規則。它以 `maxSurge: 100%` 滾動更新，所以兩個新的 Pod 都安排好之後，舊的才會停止。

        當初安排這些 Pod 時，最大的節點 `node-c` 正在維修。
      zh-Hans: |-
        `web` 有两个副本，以及 `maxSkew: 1` 的硬性可用区分散规则。它以 `maxSurge: 100%` 滚动更新，所以两个新的 Pod 都安排好之后，旧的才会停止。

        当初安排这些 Pod 时，最大的节点 `node-c` 正在维修。
    expect:
    - {pods: {workload: web, status: Ready}, by: zone, counts: {zone-a: 1, zone-b: 1}}
  steps:
  - run: kubectl uncordon node-c
    note:
      en: The repair is done.
      zh-Hant: 維修完成了。
      zh-Hans: 维修完成了。
    why:
      en: 1, 1, 0 has a skew of 1, so all is well.
      zh-Hant: 1、1、0 的偏差是 1，一切正常。
      zh-Hans: 1、1、0 的偏差是 1，一切正常。
    expect:
    - {pods: {workload: web, status: Ready}, count: 2, by: zone, skew: 1}
  - run: kubectl set image deployment web web=web:2
    question:
      text:
        en: Can this rollout leave both replicas in one zone?
        zh-Hant: 這次滾動更新有可能讓兩個副本落在同一個可用區嗎？
        zh-Hans: 这次滚动更新有可能让两个副本落在同一个可用区吗？
      choices:
      - {en: "Yes", zh-Hant: 有可能, zh-Hans: 有可能}
      - {en: "No, the rule is hard", zh-Hant: 不可能，規則是硬性的, zh-Hans: 不可能，规则是硬性的}
      answer: 1
    why:
      en: >-
        The selector counts old and new pods together. The new ones made 1, 1, 1 and then 1, 1, 2, both within the rule.
        Then the old ones left: 0, 0, 2. Step back along the timeline to watch it.
      zh-Hant: 選擇器把新舊 Pod 算在一起。新的 Pod 先造成 1、1、1，再造成 1、1、2，都符合規則。接著舊的離開，剩下 0、0、2。你可以沿著時間軸往回看整個過程。
      zh-Hans: 选择器把新旧 Pod 算在一起。新的 Pod 先造成 1、1、1，再造成 1、1、2，都符合规则。接着旧的离开，剩下 0、0、2。你可以沿着时间线往回看整个过程。
    expect:
    - {pods: {workload: web, status: Ready}, by: zone, counts: {zone-c: 2}}
  - run: sleep 1h
    question:
      text:
        en: The skew is now 2. What does Kubernetes do about it?
        zh-Hant: 現在的偏差是 2。Kubernetes 會怎麼處理？
        zh-Hans: 现在的偏差是 2。Kubernetes 会怎么处理？
      choices:
      - {en: It moves a pod, zh-Hant: 搬走一個 Pod, zh-Hans: 搬走一个 Pod}
      - en: It marks the Deployment as unavailable
        zh-Hant: 把 Deployment 標成不可用
        zh-Hans: 把 Deployment 标成不可用
      - {en: Nothing, zh-Hant: 什麼都不做, zh-Hans: 什么都不做}
      answer: 3
    why:
      en: The rule is a test for each new pod, and not a state that anything maintains.
      zh-Hant: 規則只是每個新 Pod 要過的一道關卡，並不是有誰在維持的狀態。
      zh-Hans: 规则只是每个新 Pod 要过的一道关卡，并不是有谁在维持的状态。
    expect:
    - {pods: {workload: web, status: Ready}, by: zone, counts: {zone-c: 2}}
    - run: kubectl get deployment web -o jsonpath='{.status.conditions[?(@.type=="Available")].status}'
      equals: "True"
  challenge:
    task:
      en: Put the two replicas in different zones, and make every later rollout keep them so.
      zh-Hant: 讓兩個副本位於不同的可用區，並讓之後的每次滾動更新都維持如此。
      zh-Hans: 让两个副本位于不同的可用区，并让之后的每次滚动更新都维持如此。
    goals:
    - text:
        en: The two pods are in different zones.
        zh-Hant: 兩個 Pod 在不同的可用區。
        zh-Hans: 两个 Pod 在不同的可用区。
      expect:
      - {pods: {workload: web, status: Ready}, by: zone, counts: [1, 1]}
    - text:
        en: They still are after the same repair and rollout.
        zh-Hant: 同樣的維修和滾動更新再來一次之後，仍然如此。
        zh-Hans: 同样的维修和滚动更新再来一次之后，仍然如此。
      after:
      - kubectl drain node-c
      - kubectl uncordon node-c
      - kubectl rollout restart deployment web
      expect:
      - {pods: {workload: web, status: Ready}, by: zone, counts: [1, 1]}
    hints:
    - en: The rule should count only the pods of the new pod's own revision. They share the label `pod-template-hash`.
      zh-Hant: 規則應該只計算和新 Pod 同一個版本的 Pod。它們有相同的 `pod-template-hash` 標籤。
      zh-Hans: 规则应该只计算和新 Pod 同一个版本的 Pod。它们有相同的 `pod-template-hash` 标签。
    - en: "Add `matchLabelKeys: [pod-template-hash]` to the rule."
      zh-Hant: "在規則裡加上 `matchLabelKeys: [pod-template-hash]`。"
      zh-Hans: "在规则里加上 `matchLabelKeys: [pod-template-hash]`。"
    solution:
    - >-
      kubectl patch deployment web -p 'spec: {template: {spec: {topologySpreadConstraints: [{topologyKey:
      topology.kubernetes.io/zone, matchLabelKeys: [pod-template-hash]}]}}}'
    why:
      en: >-
        With `matchLabelKeys`, each revision is spread on its own, so the departure of the old one cannot unbalance the
        new.
      zh-Hant: 有了 `matchLabelKeys`，每個版本各自分散，舊版本離開時就不會讓新版本失衡。
      zh-Hans: 有了 `matchLabelKeys`，每个版本各自分散，旧版本离开时就不会让新版本失衡。
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  strategy:
    rollingUpdate:
      maxSurge: 100%
      maxUnavailable: 0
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
apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels:
    kubernetes.io/hostname: node-a
    topology.kubernetes.io/zone: zone-a
status:
  allocatable:
    {cpu: 2, memory: 8Gi, pods: 30}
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
spec:
  unschedulable: true
status:
  allocatable:
    {cpu: 16, memory: 64Gi, pods: 30}
