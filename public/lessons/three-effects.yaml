# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: three-effects
spec:
  title:
    en: The three effects
    zh-Hant: 三種效果
    zh-Hans: 三种效果
  start:
    note:
      en: |-
        A taint has one of three effects: `PreferNoSchedule`, `NoSchedule` or `NoExecute`. You will put each on `node-2`
        in turn.

        A node has room for three `web` pods. `monitor` is tied to `node-2`, and tolerates `repair` with the effect
        `NoSchedule`.
      zh-Hant: |-
        污點有三種效果：`PreferNoSchedule`、`NoSchedule` 和 `NoExecute`。你會依序把它們加到 `node-2` 上。

        每個節點放得下三個 `web` Pod。`monitor` 固定在 `node-2` 上，並容忍效果為 `NoSchedule` 的 `repair`。
      zh-Hans: |-
        污点有三种效果：`PreferNoSchedule`、`NoSchedule` 和 `NoExecute`。你会依次把它们加到 `node-2` 上。

        每个节点放得下三个 `web` Pod。`monitor` 固定在 `node-2` 上，并容忍效果为 `NoSchedule` 的 `repair`。
    expect:
    - {pods: {workload: monitor, status: Ready, node: node-2}, count: 1}
  steps:
  - run: kubectl taint node node-2 repair:PreferNoSchedule
    note:
      en: First, the mildest.
      zh-Hant: 先從最溫和的開始。
      zh-Hans: 先从最温和的开始。
  - run: kubectl scale deployment web --replicas=4
    question:
      text:
        en: How are four `web` pods placed?
        zh-Hant: 四個 `web` Pod 會怎麼分配？
        zh-Hans: 四个 `web` Pod 会怎么分配？
      choices:
      - {en: 2 on each node, zh-Hant: 每個節點各 2 個, zh-Hans: 每个节点各 2 个}
      - en: 3 on `node-1` and 1 on `node-2`
        zh-Hant: "`node-1` 3 個，`node-2` 1 個"
        zh-Hans: "`node-1` 3 个，`node-2` 1 个"
      - en: 3 on `node-1`, and 1 Pending
        zh-Hant: "`node-1` 3 個，1 個 Pending"
        zh-Hans: "`node-1` 3 个，1 个 Pending"
      answer: 2
    why:
      en: "`PreferNoSchedule` lowers a node's score and filters nothing. The node is the last resort, but it is used."
      zh-Hant: "`PreferNoSchedule` 只會降低節點的分數，不會過濾。這個節點成了最後的選擇，但還是會被用到。"
      zh-Hans: "`PreferNoSchedule` 只会降低节点的分数，不会过滤。这个节点成了最后的选择，但还是会被用到。"
    expect:
    - {pods: {workload: web, status: Ready}, by: node, counts: {node-1: 3, node-2: 1}}
  - run: kubectl taint node node-2 repair:NoSchedule
    note:
      en: Now the second.
      zh-Hant: 接著是第二種。
      zh-Hans: 接着是第二种。
    why:
      en: The pods on the node are left alone.
      zh-Hant: 節點上原有的 Pod 不受影響。
      zh-Hans: 节点上原有的 Pod 不受影响。
    expect:
    - {pods: {status: Ready, node: node-2}, count: 2}
  - run: kubectl scale deployment web --replicas=5
    question:
      text:
        en: "`node-2` has room, and a `web` pod on it. Where does the fifth go?"
        zh-Hant: "`node-2` 還有空間，上面也有一個 `web` Pod。第五個會去哪裡？"
        zh-Hans: "`node-2` 还有空间，上面也有一个 `web` Pod。第五个会去哪里？"
      choices:
      - {en: "Nowhere: it stays Pending", zh-Hant: 哪裡都不去，停在 Pending, zh-Hans: 哪里都不去，停在 Pending}
      - {en: To `node-2`, zh-Hant: 去 `node-2`, zh-Hans: 去 `node-2`}
      answer: 1
    why:
      en: "`NoSchedule` is a filter: no new pod gets on without a toleration."
      zh-Hant: "`NoSchedule` 是過濾條件：沒有容忍，新的 Pod 就上不去。"
      zh-Hans: "`NoSchedule` 是过滤条件：没有容忍，新的 Pod 就上不去。"
    expect:
    - {pods: {workload: web, status: Pending, message: untolerated taint}, count: 1}
    - {pods: {workload: web, status: Ready, node: node-2}, count: 1}
  - run: kubectl taint node node-2 repair:NoExecute
    question:
      text:
        en: And the third. Which pods leave `node-2`?
        zh-Hant: 最後是第三種。哪些 Pod 會離開 `node-2`？
        zh-Hans: 最后是第三种。哪些 Pod 会离开 `node-2`？
      choices:
      - {en: Neither, zh-Hant: 都不會, zh-Hans: 都不会}
      - {en: Only the `web` pod, zh-Hant: 只有 `web` 的 Pod, zh-Hans: 只有 `web` 的 Pod}
      - {en: "Both, `monitor` too", zh-Hant: 兩個都會，包括 `monitor`, zh-Hans: 两个都会，包括 `monitor`}
      answer: 3
    why:
      en: >-
        `NoExecute` evicts running pods, even when they have nowhere to go. A toleration that names an effect covers
        only that effect, so `monitor` goes as well.
      zh-Hant: "`NoExecute` 會驅逐執行中的 Pod，就算它們無處可去也一樣。指定了效果的容忍只涵蓋那一種效果，所以 `monitor` 也被趕走了。"
      zh-Hans: "`NoExecute` 会驱逐运行中的 Pod，就算它们无处可去也一样。指定了效果的容忍只涵盖那一种效果，所以 `monitor` 也被赶走了。"
    expect:
    - {pods: {node: node-2}, count: 0}
    - {pods: {workload: web, status: Pending}, count: 2}
    - {pods: {workload: monitor, status: Pending}, count: 1}
  challenge:
    task:
      en: "`monitor` has to watch `node-2` during the repair. Bring it back."
      zh-Hant: 維修期間 `monitor` 必須盯著 `node-2`。讓它回去。
      zh-Hans: 维修期间 `monitor` 必须盯着 `node-2`。让它回去。
    goals:
    - text:
        en: "`monitor` is Ready on `node-2`, and stays for an hour."
        zh-Hant: "`monitor` 在 `node-2` 上是 Ready，而且能待上一小時。"
        zh-Hans: "`monitor` 在 `node-2` 上是 Ready，而且能待上一小时。"
      after:
      - sleep 1h
      expect:
      - {pods: {workload: monitor, status: Ready, node: node-2}, count: 1, throughout: true}
    - text:
        en: The taints stay, and `web` stays off the node.
        zh-Hant: 污點都還在，`web` 也沒有回到這個節點。
        zh-Hans: 污点都还在，`web` 也没有回到这个节点。
      expect:
      - nodes: {name: node-2, taint: "repair:NoExecute"}
      - nodes: {name: node-2, taint: "repair:NoSchedule"}
      - {pods: {workload: web, node: node-2}, count: 0}
    hints:
    - en: A pod must tolerate each hard taint on a node. A toleration with no `effect` covers all three.
      zh-Hant: Pod 必須容忍節點上的每一個硬性污點。沒有寫 `effect` 的容忍涵蓋全部三種效果。
      zh-Hans: Pod 必须容忍节点上的每一个硬性污点。没有写 `effect` 的容忍涵盖全部三种效果。
    solution:
    - >-
      kubectl patch deployment monitor -p 'spec: {template: {spec: {tolerations: [{key: repair, operator: Exists}]}}}'
    why:
      en: "`PreferNoSchedule` discourages, `NoSchedule` bars the door, and `NoExecute` also clears the room."
      zh-Hant: "`PreferNoSchedule` 是勸退，`NoSchedule` 是關門，`NoExecute` 則連屋裡的人都請出去。"
      zh-Hans: "`PreferNoSchedule` 是劝退，`NoSchedule` 是关门，`NoExecute` 则连屋里的人都请出去。"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: monitor
spec:
  replicas: 1
  selector:
    matchLabels: {app: monitor}
  template:
    metadata:
      labels: {app: monitor}
    spec:
      nodeSelector:
        kubernetes.io/hostname: node-2
      tolerations:
      - key: repair
        operator: Exists
        effect: NoSchedule
      containers:
      - name: monitor
        image: monitor:1
        resources:
          requests: {cpu: 100m, memory: 128Mi}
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
      containers:
      - name: web
        image: web:1
        resources:
          requests: {cpu: 900m, memory: 512Mi}
---
apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels:
    kubernetes.io/hostname: node-1
status:
  allocatable:
    {cpu: 3, memory: 8Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-2
  labels:
    kubernetes.io/hostname: node-2
status:
  allocatable:
    {cpu: 3, memory: 8Gi, pods: 30}
