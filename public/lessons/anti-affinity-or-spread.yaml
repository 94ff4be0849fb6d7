# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: anti-affinity-or-spread
spec:
  title:
    en: Five replicas on three nodes
    zh-Hant: 三個節點上的五個副本
    zh-Hans: 三个节点上的五个副本
  start:
    note:
      en: |-
        Two ways to keep replicas apart: `apart` has a required pod **anti-affinity**, and `even` has a hard **spread**
        rule with `maxSkew: 1`. Both go by node.

        With three replicas, they look the same.
      zh-Hant: |-
        讓副本彼此分開有兩種做法：`apart` 用必要的 Pod **反親和性**，`even` 用 `maxSkew: 1` 的硬性**分散**規則。兩者都以節點為單位。

        只有三個副本時，它們看起來一模一樣。
      zh-Hans: |-
        让副本彼此分开有两种做法：`apart` 用必要的 Pod **反亲和性**，`even` 用 `maxSkew: 1` 的硬性**分散**规则。两者都以节点为单位。

        只有三个副本时，它们看起来一模一样。
    expect:
    - {pods: {workload: apart, status: Ready}, by: node, counts: [1, 1, 1]}
    - {pods: {workload: even, status: Ready}, by: node, counts: [1, 1, 1]}
  steps:
  - run: kubectl scale deployment apart even --replicas=5
    question:
      text:
        en: Both are scaled to 5. How many pods of each run?
        zh-Hant: 兩者都擴充到 5 個。各有幾個 Pod 能執行？
        zh-Hans: 两者都扩容到 5 个。各有几个 Pod 能运行？
      choices:
      - {en: 3 of each, zh-Hant: 各 3 個, zh-Hans: 各 3 个}
      - {en: 5 of each, zh-Hant: 各 5 個, zh-Hans: 各 5 个}
      - {en: 3 of `apart` and 5 of `even`, zh-Hant: "`apart` 3 個，`even` 5 個", zh-Hans: "`apart` 3 个，`even` 5 个"}
      answer: 3
    why:
      en: >-
        Anti-affinity says "never two together", so the nodes cap the replicas. A spread says "about the same
        everywhere", and 2, 2, 1 is fine.
      zh-Hant: 反親和性的意思是「絕不兩個在一起」，所以節點數就是副本數的上限。分散的意思是「到處都差不多」，所以 2、2、1 沒有問題。
      zh-Hans: 反亲和性的意思是“绝不两个在一起”，所以节点数就是副本数的上限。分散的意思是“到处都差不多”，所以 2、2、1 没有问题。
    expect:
    - {pods: {workload: apart, status: Ready}, count: 3}
    - {pods: {workload: apart, status: Pending, message: didn't match pod anti-affinity rules}, count: 2}
    - {pods: {workload: even, status: Ready}, by: node, counts: [2, 2, 1]}
  - run: kubectl scale deployment apart --replicas=3
    note:
      en: Back to three, which fit.
      zh-Hant: 改回放得下的三個。
      zh-Hans: 改回放得下的三个。
    expect:
    - {pods: {workload: apart}, count: 3}
    - {pods: {workload: apart, status: Ready}, count: 3}
  - run: kubectl set image deployment apart apart=apart:2
    question:
      text:
        en: A new version of `apart` is rolled out. What happens?
        zh-Hant: "`apart` 開始滾動更新到新版本。會發生什麼事？"
        zh-Hans: "`apart` 开始滚动更新到新版本。会发生什么事？"
      choices:
      - {en: The rollout never gets going, zh-Hant: 滾動更新永遠動不了, zh-Hans: 滚动更新永远动不了}
      - {en: The pods are replaced one by one, zh-Hant: Pod 一個接一個被替換, zh-Hans: Pod 一个接一个被替换}
      - {en: All three restart together, zh-Hant: 三個一起重新啟動, zh-Hans: 三个一起重启}
      answer: 1
    why:
      en: >-
        By default a rollout may take 25% of the pods down, and 25% of 3 rounds down to 0. So the new pod must start
        first, and every node has an old pod that repels it.
      zh-Hant: 滾動更新預設可以先停掉 25% 的 Pod，而 3 的 25% 向下取整是 0。所以新的 Pod 必須先啟動，偏偏每個節點上都有一個排斥它的舊 Pod。
      zh-Hans: 滚动更新默认可以先停掉 25% 的 Pod，而 3 的 25% 向下取整是 0。所以新的 Pod 必须先启动，偏偏每个节点上都有一个排斥它的旧 Pod。
    expect:
    - {pods: {workload: apart, status: Ready}, count: 3}
    - {pods: {workload: apart, status: Pending, message: anti-affinity}, count: 1}
    - run: kubectl get deployment apart -o jsonpath='{.status.updatedReplicas}'
      equals: "1"
  challenge:
    task:
      en: Get this rollout through, and the next one too, with no new node.
      zh-Hant: 不加節點，讓這次滾動更新完成，下一次也要能完成。
      zh-Hans: 不加节点，让这次滚动更新完成，下一次也要能完成。
    goals:
    - text:
        en: Three pods run `apart:2`, one on each of three nodes.
        zh-Hant: 三個 Pod 都執行 `apart:2`，三個節點上各一個。
        zh-Hans: 三个 Pod 都运行 `apart:2`，三个节点上各一个。
      expect:
      - {pods: {workload: apart, status: Ready}, by: node, counts: [1, 1, 1]}
      - run: kubectl get pods -l app=apart -o jsonpath='{.items[*].spec.containers[0].image}'
        equals: "apart:2 apart:2 apart:2"
      - {nodes: {}, count: 3}
    - text:
        en: The next rollout finishes, with 2 pods Ready throughout.
        zh-Hant: 下一次滾動更新能完成，而且全程至少有 2 個 Pod 是 Ready。
        zh-Hans: 下一次滚动更新能完成，而且全程至少有 2 个 Pod 是 Ready。
      after:
      - kubectl rollout restart deployment apart
      - kubectl rollout status deployment apart
      expect:
      - {pods: {workload: apart, status: Ready}, count: {min: 2}, throughout: true}
    - text:
        en: A fourth replica would still not share a node.
        zh-Hant: 第四個副本仍然不會和別人共用節點。
        zh-Hans: 第四个副本仍然不会和别人共用节点。
      after:
      - kubectl scale deployment apart --replicas=4
      expect:
      - {pods: {workload: apart, status: Pending}, count: 1}
    hints:
    - en: An old pod has to leave before a new one can come. See `strategy.rollingUpdate`.
      zh-Hant: 必須先有舊的 Pod 離開，新的才進得來。請看 `strategy.rollingUpdate`。
      zh-Hans: 必须先有旧的 Pod 离开，新的才进得来。请看 `strategy.rollingUpdate`。
    solution:
    - >-
      kubectl patch deployment apart -p 'spec: {strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}}'
    why:
      en: >-
        Use anti-affinity when two on a node would be wrong, as with the members of a quorum. For anything that only
        wants to be even, use a spread.
      zh-Hant: 兩個副本同在一個節點就算出錯時（例如仲裁成員），才用反親和性。只是想要平均的話，就用分散規則。
      zh-Hans: 两个副本同在一个节点就算出错时（例如仲裁成员），才用反亲和性。只是想要平均的话，就用分散规则。
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: apart
spec:
  replicas: 3
  selector:
    matchLabels: {app: apart}
  template:
    metadata:
      labels: {app: apart}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: kubernetes.io/hostname
            labelSelector:
              matchLabels: {app: apart}
      containers:
      - name: apart
        image: apart:1
        resources:
          requests: {cpu: 500m, memory: 512Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: even
spec:
  replicas: 3
  selector:
    matchLabels: {app: even}
  template:
    metadata:
      labels: {app: even}
    spec:
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: DoNotSchedule
        labelSelector:
          matchLabels: {app: even}
      containers:
      - name: even
        image: even:1
        resources:
          requests: {cpu: 500m, memory: 512Mi}
---
apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels:
    kubernetes.io/hostname: node-1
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
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
