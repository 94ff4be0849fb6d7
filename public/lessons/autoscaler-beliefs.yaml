# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: autoscaler-beliefs
spec:
  title:
    en: Common beliefs, put to the test
    zh-Hant: 常見說法的實測
    zh-Hans: 常见说法的实测
  start:
    note:
      en: |-
        Much is said about what overrules what. This autoscaler runs with `--balance-similar-node-groups` and
        `--skip-nodes-with-local-storage=false`.

        - `node-1` is the oldest. Its pod, `train`, has `safe-to-evict: "false"` and an `emptyDir`.
        - `node-2` holds `vip`, which has a very high priority.
        - `node-3` is empty, and `node-4` is busy.
      zh-Hant: |-
        關於哪條規則蓋過哪條，有很多種說法。這個自動擴縮器使用 `--balance-similar-node-groups` 和 `--skip-nodes-with-local-storage=false`。

        - `node-1` 最舊，上面的 `train` 有 `safe-to-evict: "false"` 和一個 `emptyDir`。
        - `node-2` 上是優先順序非常高的 `vip`。
        - `node-3` 是空的，`node-4` 很忙。
      zh-Hans: |-
        关于哪条规则盖过哪条，有很多种说法。这个自动扩缩器使用 `--balance-similar-node-groups` 和 `--skip-nodes-with-local-storage=false`。

        - `node-1` 最旧，上面的 `train` 有 `safe-to-evict: "false"` 和一个 `emptyDir`。
        - `node-2` 上是优先级非常高的 `vip`。
        - `node-3` 是空的，`node-4` 很忙。
    expect:
    - pods: {workload: train, status: Ready, node: node-1}
    - pods: {workload: vip, status: Ready, node: node-2}
    - {pods: {node: node-3}, count: 0}
    - pods: {workload: api, status: Ready, node: node-4}
  steps:
  - run: kubectl annotate node node-3 cluster-autoscaler.kubernetes.io/scale-down-unneeded-time=0s
    note:
      en: '**"This annotation makes a node go at once."**'
      zh-Hant: "**「加上這個註解，節點就會馬上被移除。」**"
      zh-Hans: "**“加上这个注解，节点就会马上被移除。”**"
  - run: sleep 5m
    question:
      text:
        en: Is `node-3` gone after five minutes?
        zh-Hant: 五分鐘之後，`node-3` 被移除了嗎？
        zh-Hans: 五分钟之后，`node-3` 被移除了吗？
      choices:
      - {en: "Yes", zh-Hant: 是, zh-Hans: 是}
      - {en: "No", zh-Hant: 沒有, zh-Hans: 没有}
      answer: 2
    why:
      en: >-
        There is no such annotation. Kubernetes stores any key that you give it, and nothing reads this one. The wait is
        set by a flag, or by a tag on the group.
      zh-Hant: 根本沒有這個註解。你給什麼鍵 Kubernetes 都會存下來，但沒有任何程式會讀它。等待時間是由旗標或群組的標記設定的。
      zh-Hans: 根本没有这个注解。你给什么键 Kubernetes 都会存下来，但没有任何程序会读它。等待时间是由参数或节点组的标签（tag）设置的。
    expect:
    - {nodes: {name: node-3}, count: 1}
  - run: sleep 10m
    note:
      en: |-
        **"A high priority protects a pod's node."**

        **"With balancing on, the oldest node goes first."**
      zh-Hant: |-
        **「優先順序高的 Pod 能保住它的節點。」**

        **「開啟平衡之後，最舊的節點會先被移除。」**
      zh-Hans: |-
        **“优先级高的 Pod 能保住它的节点。”**

        **“开启平衡之后，最旧的节点会先被移除。”**
    question:
      text:
        en: Which nodes are removed?
        zh-Hant: 哪些節點會被移除？
        zh-Hans: 哪些节点会被移除？
      choices:
      - {en: "`node-1` and `node-3`", zh-Hant: "`node-1` 和 `node-3`", zh-Hans: "`node-1` 和 `node-3`"}
      - {en: Only `node-3`, zh-Hant: 只有 `node-3`, zh-Hans: 只有 `node-3`}
      - {en: "`node-2` and `node-3`", zh-Hant: "`node-2` 和 `node-3`", zh-Hans: "`node-2` 和 `node-3`"}
      answer: 3
    why:
      en: >-
        Both beliefs are false. `vip` is evicted like any other pod. Scale-down reads neither the age of a node nor the
        balancing flag, which is only about adding nodes.
      zh-Hant: 兩個說法都是錯的。`vip` 和其他 Pod 一樣被驅逐。縮減時既不看節點的新舊，也不看平衡旗標，那個旗標只和增加節點有關。
      zh-Hans: 两个说法都是错的。`vip` 和其他 Pod 一样被驱逐。缩容时既不看节点的新旧，也不看平衡参数，那个参数只和增加节点有关。
    expect:
    - {nodes: {name: node-1}, count: 1}
    - {nodes: {name: node-2}, count: 0}
    - {nodes: {name: node-3}, count: 0}
    - {pods: {workload: vip, status: Ready}, count: 1}
  - run: sleep 24h
    note:
      en: |-
        **"In the end it forces its way down to the minimum."**

        **"Turning off the local storage check voids the annotation."**
      zh-Hant: |-
        **「拖久了，它終究會強制縮減到最小值。」**

        **「關掉本機儲存的檢查，註解也會跟著失效。」**
      zh-Hans: |-
        **“拖久了，它终究会强制缩容到最小值。”**

        **“关掉本地存储的检查，注解也会跟着失效。”**
    question:
      text:
        en: The minimum is 1, and `train` would fit on `node-4`. Is `node-1` there a day later?
        zh-Hant: 最小值是 1，而且 `node-4` 放得下 `train`。一天之後 `node-1` 還在嗎？
        zh-Hans: 最小值是 1，而且 `node-4` 放得下 `train`。一天之后 `node-1` 还在吗？
      choices:
      - {en: "Yes", zh-Hant: 還在, zh-Hans: 还在}
      - {en: "No", zh-Hant: 不在了, zh-Hans: 不在了}
      answer: 1
    why:
      en: >-
        Both beliefs are false again. The minimum is a floor and not a goal, and there is no forced pass.
        `safe-to-evict: "false"` holds whatever that flag says.
      zh-Hant: '兩個說法又都是錯的。最小值是下限而不是目標，也沒有什麼強制縮減。不管那個旗標怎麼設，`safe-to-evict: "false"` 都有效。'
      zh-Hans: '两个说法又都是错的。最小值是下限而不是目标，也没有什么强制缩容。不管那个参数怎么设，`safe-to-evict: "false"` 都有效。'
    expect:
    - {pods: {workload: train, status: Ready, node: node-1}, count: 1, throughout: true}
    - {nodes: {}, count: 2}
  challenge:
    task:
      en: "`train` saves checkpoints now, and may be moved. Let the autoscaler finish its work."
      zh-Hant: "`train` 現在會儲存檢查點，可以搬動了。讓自動擴縮器完成它的工作。"
      zh-Hans: "`train` 现在会保存检查点，可以搬动了。让自动扩缩器完成它的工作。"
    goals:
    - text:
        en: Within half an hour, the autoscaler has removed `node-1`, and all three workloads run.
        zh-Hant: 半小時之內，自動擴縮器移除了 `node-1`，而且三個工作負載都在執行。
        zh-Hans: 半小时之内，自动扩缩器移除了 `node-1`，而且三个工作负载都在运行。
      after:
      - sleep 30m
      expect:
      - {nodes: {name: node-1}, count: 0}
      - events: {reason: NodeRemoved, name: node-1, message: autoscaler}
      - pods: {workload: train, status: Ready}
      - pods: {workload: vip, status: Ready}
      - pods: {workload: api, status: Ready}
    hints:
    - en: Only one thing holds the node. With the local storage check off, it is not the `emptyDir`.
      zh-Hant: 留住這個節點的只有一樣東西。本機儲存的檢查已經關了，所以不是 `emptyDir`。
      zh-Hans: 留住这个节点的只有一样东西。本地存储的检查已经关了，所以不是 `emptyDir`。
    - en: >-
        Take the annotation out of the pod template. The autoscaler looks at a node that it had to keep only every five
        minutes, so the board takes a while to change.
      zh-Hant: 把註解從 Pod 範本拿掉。對於無法移除的節點，自動擴縮器每五分鐘才重新檢查一次，所以看板要過一陣子才會變。
      zh-Hans: 把注解从 Pod 模板里去掉。对于无法移除的节点，自动扩缩器每五分钟才重新检查一次，所以看板要过一阵子才会变。
    solution:
    - >-
      kubectl patch deployment train -p 'spec: {template: {metadata: {annotations: null}}}'
    - sleep 20m
    why:
      en: |-
        Three more things that people often get wrong:

        - A later pass does not overrule `cannot be removed` in the log.
        - The `priority` expander protects no node. It only picks a group to grow.
        - `scale-down-disabled` needs no extra label on the node.

        If a protected node vanishes all the same, the next two lessons show why.
      zh-Hant: |-
        還有三件常被誤解的事：

        - 日誌裡的 `cannot be removed` 不會被後續的檢查推翻。
        - `priority` expander 保護不了任何節點，它只負責挑選要擴充的群組。
        - `scale-down-disabled` 不需要節點上有額外的標籤。

        如果受保護的節點還是消失了，接下來兩課會告訴你原因。
      zh-Hans: |-
        还有三件常被误解的事：

        - 日志里的 `cannot be removed` 不会被后续的检查推翻。
        - `priority` expander 保护不了任何节点，它只负责挑选要扩容的节点组。
        - `scale-down-disabled` 不需要节点上有额外的标签。

        如果受保护的节点还是消失了，接下来两课会告诉你原因。
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: train
spec:
  replicas: 1
  selector:
    matchLabels: {app: train}
  template:
    metadata:
      labels: {app: train}
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    spec:
      volumes:
      - name: scratch
        emptyDir: {}
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 100
            preference:
              matchExpressions:
              - key: kubernetes.io/hostname
                operator: In
                values: [node-1]
      containers:
      - name: train
        image: train:1
        resources:
          requests: {cpu: 500m, memory: 512Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: vip
spec:
  replicas: 1
  selector:
    matchLabels: {app: vip}
  template:
    metadata:
      labels: {app: vip}
    spec:
      priorityClassName: vip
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
      - name: vip
        image: vip:1
        resources:
          requests: {cpu: 250m, memory: 512Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
spec:
  replicas: 1
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 100
            preference:
              matchExpressions:
              - key: kubernetes.io/hostname
                operator: In
                values: [node-4]
      containers:
      - name: api
        image: api:1
        resources:
          requests: {cpu: 2500m, memory: 4Gi}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: vip
value: 1000000
---
apiVersion: skewlab/v1
kind: ClusterAutoscaler
metadata:
  name: default
spec:
  args:
  - --balance-similar-node-groups
  - --skip-nodes-with-local-storage=false
---
apiVersion: skewlab/v1
kind: NodeGroup
metadata:
  name: general
spec:
  minSize: 1
  maxSize: 6
  zones:
  - us-east-1a
---
apiVersion: v1
kind: Node
metadata:
  name: node-1
  creationTimestamp: "2025-01-01T00:00:00Z"
  labels:
    kubernetes.io/hostname: node-1
    topology.kubernetes.io/zone: us-east-1a
    eks.amazonaws.com/nodegroup: general
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-2
  creationTimestamp: "2026-01-01T00:00:00Z"
  labels:
    kubernetes.io/hostname: node-2
    topology.kubernetes.io/zone: us-east-1a
    eks.amazonaws.com/nodegroup: general
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-3
  creationTimestamp: "2026-01-01T00:00:00Z"
  labels:
    kubernetes.io/hostname: node-3
    topology.kubernetes.io/zone: us-east-1a
    eks.amazonaws.com/nodegroup: general
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-4
  creationTimestamp: "2026-01-01T00:00:00Z"
  labels:
    kubernetes.io/hostname: node-4
    topology.kubernetes.io/zone: us-east-1a
    eks.amazonaws.com/nodegroup: general
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
