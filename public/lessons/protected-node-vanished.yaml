# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: protected-node-vanished
spec:
  title:
    en: Why a protected node still vanished
    zh-Hant: 受保護的節點為什麼還是消失了
    zh-Hans: 受保护的节点为什么还是消失了
  start:
    note:
      en: |-
        This time everything is right. `node-a1` is annotated `scale-down-disabled: "true"`, and its pod, `train`, has
        `safe-to-evict: "false"`.

        The group covers two zones. Both nodes in `us-east-1b` are empty.
      zh-Hant: |-
        這一次每個設定都是對的。`node-a1` 有 `scale-down-disabled: "true"` 註解，上面的 `train` 也有 `safe-to-evict: "false"`。

        群組橫跨兩個可用區，`us-east-1b` 的兩個節點都是空的。
      zh-Hans: |-
        这一次每个设置都是对的。`node-a1` 有 `scale-down-disabled: "true"` 注解，上面的 `train` 也有 `safe-to-evict: "false"`。

        节点组横跨两个可用区，`us-east-1b` 的两个节点都是空的。
    expect:
    - {pods: {workload: train, status: Ready, node: node-a1}, count: 1}
    - {pods: {zone: us-east-1b}, count: 0}
  steps:
  - run: sleep 11m
    question:
      text:
        en: What does the autoscaler remove?
        zh-Hant: 自動擴縮器會移除什麼？
        zh-Hans: 自动扩缩器会移除什么？
      choices:
      - en: One empty node, to keep both zones
        zh-Hant: 一個空節點，以保留兩個可用區
        zh-Hans: 一个空节点，以保留两个可用区
      - {en: Both empty nodes, zh-Hant: 兩個空節點都移除, zh-Hans: 两个空节点都移除}
      - {en: Nothing, zh-Hant: 什麼都不移除, zh-Hans: 什么都不移除}
      answer: 2
    why:
      en: It respects the annotations, and pays no heed to zones. The group now stands at 2, 0.
      zh-Hant: 它遵守註解，但完全不管可用區。群組現在的分布是 2、0。
      zh-Hans: 它遵守注解，但完全不管可用区。节点组现在的分布是 2、0。
    expect:
    - {nodes: {}, by: zone, counts: {us-east-1a: 2}}
    - {pods: {workload: train, status: Ready, node: node-a1}, count: 1}
  - run: sleep 5m
    question:
      text:
        en: The autoscaler has nothing more to do. Is `train` safe?
        zh-Hant: 自動擴縮器已經沒事可做了。`train` 安全了嗎？
        zh-Hans: 自动扩缩器已经没事可做了。`train` 安全了吗？
      choices:
      - {en: "Yes, it is protected twice over", zh-Hant: 安全，它有雙重保護, zh-Hans: 安全，它有双重保护}
      - {en: "No", zh-Hant: 不安全, zh-Hans: 不安全}
      answer: 2
    why:
      en: >-
        The **Auto Scaling group** evened out its zones: it launched a node in `us-east-1b`, and ended the oldest in
        `us-east-1a`. That is AZRebalance. It belongs to AWS, and reads no annotations.
      zh-Hant: "**Auto Scaling 群組**自己平衡了可用區：它在 `us-east-1b` 啟動一個節點，再終止 `us-east-1a` 裡最舊的那一個。這就是 AZRebalance。它是 AWS 的功能，不會讀任何註解。"
      zh-Hans: "**Auto Scaling 组**自己平衡了可用区：它在 `us-east-1b` 启动一个节点，再终止 `us-east-1a` 里最旧的那一个。这就是 AZRebalance。它是 AWS 的功能，不会读任何注解。"
    expect:
    - {nodes: {name: node-a1}, count: 0}
    - events: {reason: NodeRemoved, name: node-a1, message: Auto Scaling group}
    - {nodes: {}, by: zone, counts: [1, 1]}
  challenge:
    task:
      en: Move `train` to a new node group, also named `train`, that no rebalance can touch.
      zh-Hant: 把 `train` 搬到一個不會被重新平衡的新節點群組，群組也命名為 `train`。
      zh-Hans: 把 `train` 搬到一个不会被重新平衡的新节点组，节点组也命名为 `train`。
    goals:
    - text:
        en: "`train` is Ready, and stays so even if every node of `general` is taken."
        zh-Hant: "`train` 是 Ready，就算 `general` 的節點全部被收走也不受影響。"
        zh-Hans: "`train` 是 Ready，就算 `general` 的节点全部被收走也不受影响。"
      after:
      - >-
        aws eks update-nodegroup-config --cluster-name prod --nodegroup-name general --scaling-config
        minSize=0,desiredSize=0
      - sleep 30m
      expect:
      - {pods: {workload: train, status: Ready}, count: 1, throughout: true}
    - text:
        en: Grown to 2 nodes, the new group is still in one zone.
        zh-Hant: 新群組擴充到 2 個節點時，仍然只在一個可用區。
        zh-Hans: 新节点组扩容到 2 个节点时，仍然只在一个可用区。
      after:
      - >-
        aws eks update-nodegroup-config --cluster-name prod --nodegroup-name train --scaling-config
        minSize=2,maxSize=2,desiredSize=2
      expect:
      - {nodes: {labels: {eks.amazonaws.com/nodegroup: train}}, by: zone, counts: [2]}
      - pods: {workload: train, status: Ready, nodeLabels: {eks.amazonaws.com/nodegroup: train}}
    hints:
    - en: >-
        A group with one zone has nothing to rebalance. Make one with `aws eks create-nodegroup`, or add a NodeGroup to
        the YAML.
      zh-Hant: 只有一個可用區的群組沒有東西可以平衡。用 `aws eks create-nodegroup` 建立一個，或在 YAML 裡加一個 NodeGroup。
      zh-Hans: 只有一个可用区的节点组没有东西可以平衡。用 `aws eks create-nodegroup` 创建一个，或在 YAML 里加一个 NodeGroup。
    - en: Its nodes have the label `eks.amazonaws.com/nodegroup`, which `train` can select.
      zh-Hant: 它的節點帶有 `eks.amazonaws.com/nodegroup` 標籤，`train` 可以用它來選節點。
      zh-Hans: 它的节点带有 `eks.amazonaws.com/nodegroup` 标签，`train` 可以用它来选节点。
    solution:
    - >-
      aws eks create-nodegroup --cluster-name prod --nodegroup-name train --subnets subnet-us-east-1a --instance-types
      m5.xlarge --node-role nodes --scaling-config minSize=1,maxSize=2,desiredSize=1
    - >-
      kubectl patch deployment train -p 'spec: {template: {spec: {nodeSelector: {eks.amazonaws.com/nodegroup:
      train}}}}'
    why:
      en: >-
        The annotations bind the autoscaler alone. If its log does not say that it removed a node, read the activity
        history of the Auto Scaling group.
      zh-Hant: 註解只約束得了自動擴縮器。如果它的日誌沒說是它移除的，就去看 Auto Scaling 群組的活動紀錄。
      zh-Hans: 注解只约束得了自动扩缩器。如果它的日志没说是它移除的，就去看 Auto Scaling 组的活动记录。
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
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 100
            preference:
              matchExpressions:
              - key: kubernetes.io/hostname
                operator: In
                values: [node-a1]
      containers:
      - name: train
        image: train:1
        resources:
          requests: {cpu: 1, memory: 2Gi}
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
                values: [node-a2]
      containers:
      - name: api
        image: api:1
        resources:
          requests: {cpu: 3500m, memory: 4Gi}
---
apiVersion: skewlab/v1
kind: ClusterAutoscaler
metadata:
  name: default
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
  - us-east-1b
---
apiVersion: v1
kind: Node
metadata:
  name: node-a1
  creationTimestamp: "2025-01-01T00:00:00Z"
  annotations:
    cluster-autoscaler.kubernetes.io/scale-down-disabled: "true"
  labels:
    kubernetes.io/hostname: node-a1
    topology.kubernetes.io/zone: us-east-1a
    eks.amazonaws.com/nodegroup: general
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-a2
  creationTimestamp: "2026-01-01T00:00:00Z"
  labels:
    kubernetes.io/hostname: node-a2
    topology.kubernetes.io/zone: us-east-1a
    eks.amazonaws.com/nodegroup: general
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-b1
  creationTimestamp: "2026-01-01T00:00:00Z"
  labels:
    kubernetes.io/hostname: node-b1
    topology.kubernetes.io/zone: us-east-1b
    eks.amazonaws.com/nodegroup: general
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-b2
  creationTimestamp: "2026-01-01T00:00:00Z"
  labels:
    kubernetes.io/hostname: node-b2
    topology.kubernetes.io/zone: us-east-1b
    eks.amazonaws.com/nodegroup: general
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
