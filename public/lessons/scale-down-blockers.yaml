# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: scale-down-blockers
spec:
  title:
    en: What blocks a scale-down
    zh-Hant: 是什麼擋住了縮減
    zh-Hans: 是什么挡住了缩容
  start:
    note:
      en: |-
        Cluster Autoscaler removes a node once it has been **unneeded** for ten minutes: at most half of it is
        requested, and all its pods may be moved and fit elsewhere.

        `node-1` is busy. The other three hold one small pod each: `web` is a plain Deployment, `cache` has an
        `emptyDir`, and `debug` is a pod that someone ran by hand.
      zh-Hant: |-
        節點連續十分鐘**不被需要**，Cluster Autoscaler 就會移除它。條件是：請求量不超過一半，而且上面的 Pod 都允許搬動、別處也放得下。

        `node-1` 很忙。另外三個節點各有一個小 Pod：`web` 是普通的 Deployment，`cache` 用了 `emptyDir`，`debug` 則是有人手動執行的 Pod。
      zh-Hans: |-
        节点连续十分钟**不被需要**，Cluster Autoscaler 就会移除它。条件是：请求量不超过一半，而且上面的 Pod 都允许搬动、别处也放得下。

        `node-1` 很忙。另外三个节点各有一个小 Pod：`web` 是普通的 Deployment，`cache` 用了 `emptyDir`，`debug` 则是有人手动运行的 Pod。
    expect:
    - {pods: {status: Ready}, by: node, counts: [1, 1, 1, 1]}
    - pods: {workload: web, status: Ready, node: node-2}
    - pods: {workload: cache, status: Ready, node: node-3}
    - pods: {workload: debug, status: Ready, node: node-4}
  steps:
  - run: sleep 12m
    question:
      text:
        en: How many of the three idle nodes are removed?
        zh-Hant: 這三個幾乎沒在用的節點，有幾個會被移除？
        zh-Hans: 这三个几乎没在用的节点，有几个会被移除？
      choices:
      - "1"
      - "2"
      - "3"
      answer: 1
    why:
      en: >-
        Only the node of `web` goes. Moving `cache` would lose its local data, and nothing would recreate `debug`. One
        such pod keeps a whole node. Each node says why it is kept.
      zh-Hant: 只有 `web` 的節點被移除。搬動 `cache` 會遺失它的本機資料，而 `debug` 被刪掉之後沒有人會重建它。一個這樣的 Pod 就能留住整個節點。每個節點上都寫著它被留下的原因。
      zh-Hans: 只有 `web` 的节点被移除。搬动 `cache` 会丢失它的本地数据，而 `debug` 被删掉之后没有人会重建它。一个这样的 Pod 就能留住整个节点。每个节点上都写着它被留下的原因。
    expect:
    - {nodes: {name: node-2}, count: 0}
    - {nodes: {}, count: 3}
    - {pods: {workload: web, status: Ready}, count: 1}
  - run: kubectl annotate pod debug cluster-autoscaler.kubernetes.io/safe-to-evict=true
    note:
      en: An annotation on a pod can tell the autoscaler that it may go.
      zh-Hant: Pod 上的註解可以告訴自動擴縮器：這個 Pod 可以被驅逐。
      zh-Hans: Pod 上的注解可以告诉自动扩缩器：这个 Pod 可以被驱逐。
  - run: sleep 20m
    question:
      text:
        en: What becomes of `debug`?
        zh-Hant: "`debug` 會怎樣？"
        zh-Hans: "`debug` 会怎样？"
      choices:
      - {en: It moves to another node, zh-Hant: 搬到另一個節點, zh-Hans: 搬到另一个节点}
      - {en: "It is gone, with its node", zh-Hant: 和它的節點一起消失, zh-Hans: 和它的节点一起消失}
      - en: It stays, as it has no controller
        zh-Hant: 它沒有控制器，所以留在原地
        zh-Hans: 它没有控制器，所以留在原地
      answer: 2
    why:
      en: The annotation overrides the caution. The autoscaler only evicts, and it takes a controller to make a new pod.
      zh-Hant: 這個註解蓋過了原本的顧慮。自動擴縮器只負責驅逐，要有控制器才會建立新的 Pod。
      zh-Hans: 这个注解盖过了原本的顾虑。自动扩缩器只负责驱逐，要有控制器才会创建新的 Pod。
    expect:
    - {nodes: {name: node-4}, count: 0}
    - {pods: {workload: debug}, count: 0}
    - {nodes: {name: node-3}, count: 1}
  challenge:
    task:
      en: The `emptyDir` of `cache` is only scratch space. Let the autoscaler shrink the group to one node.
      zh-Hant: "`cache` 的 `emptyDir` 只是暫存空間。讓自動擴縮器把群組縮減到一個節點。"
      zh-Hans: "`cache` 的 `emptyDir` 只是临时空间。让自动扩缩器把节点组缩容到一个节点。"
    goals:
    - text:
        en: Within half an hour, the autoscaler has removed all nodes but one.
        zh-Hant: 半小時之內，自動擴縮器把節點移除到只剩一個。
        zh-Hans: 半小时之内，自动扩缩器把节点移除到只剩一个。
      after:
      - sleep 30m
      expect:
      - {nodes: {}, count: 1}
      - events: {reason: NodeRemoved, name: node-3, message: autoscaler}
    - text:
        en: "`api`, `web` and `cache` are Ready, and `cache` has its `emptyDir`."
        zh-Hant: "`api`、`web` 和 `cache` 都是 Ready，而且 `cache` 還有它的 `emptyDir`。"
        zh-Hans: "`api`、`web` 和 `cache` 都是 Ready，而且 `cache` 还有它的 `emptyDir`。"
      expect:
      - pods: {workload: api, status: Ready}
      - pods: {workload: web, status: Ready}
      - pods: {workload: cache, status: Ready}
      - run: kubectl get deployment cache -o jsonpath='{.spec.template.spec.volumes[*].name}'
        equals: "scratch"
    hints:
    - en: What worked for `debug` works here, but put it in the pod template, so that it lasts.
      zh-Hant: 對 `debug` 有效的做法在這裡也有效，但要寫在 Pod 範本裡才會持久。
      zh-Hans: 对 `debug` 有效的做法在这里也有效，但要写在 Pod 模板里才会持久。
    - en: >-
        `cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes: scratch` is narrower: it excuses only that
        volume.
      zh-Hant: "`cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes: scratch` 的範圍更小：它只放行那一個磁碟區。"
      zh-Hans: "`cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes: scratch` 的范围更小：它只放行那一个卷。"
    solution:
    - >-
      kubectl patch deployment cache -p 'spec: {template: {metadata: {annotations:
      {cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes: scratch}}}}'
    - sleep 20m
    why:
      en: >-
        When an idle node will not go, look at its pods one by one. A budget with no disruption left, or a pod that fits
        nowhere else, holds it just the same.
      zh-Hant: 閒置的節點遲遲不走時，就逐一檢查上面的 Pod。用完的中斷預算，或是別處都放不下的 Pod，同樣會把它留住。
      zh-Hans: 闲置的节点迟迟不走时，就逐一检查上面的 Pod。用完的中断预算，或是别处都放不下的 Pod，同样会把它留住。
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
                values: [node-1]
      containers:
      - name: api
        image: api:1
        resources:
          requests: {cpu: 2500m, memory: 4Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 1
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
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
      - name: web
        image: web:1
        resources:
          requests: {cpu: 250m, memory: 512Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cache
spec:
  replicas: 1
  selector:
    matchLabels: {app: cache}
  template:
    metadata:
      labels: {app: cache}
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
                values: [node-3]
      containers:
      - name: cache
        image: cache:1
        resources:
          requests: {cpu: 250m, memory: 512Mi}
---
apiVersion: v1
kind: Pod
metadata:
  name: debug
spec:
  nodeName: node-4
  containers:
  - name: debug
    image: debug:1
    resources:
      requests: {cpu: 250m, memory: 512Mi}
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
---
apiVersion: v1
kind: Node
metadata:
  name: node-1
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
  labels:
    kubernetes.io/hostname: node-4
    topology.kubernetes.io/zone: us-east-1a
    eks.amazonaws.com/nodegroup: general
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
