# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: tainted-node-counts
spec:
  title:
    en: The tainted node that still counts
    zh-Hant: 有污點卻仍被計入的節點
    zh-Hans: 有污点却仍被计入的节点
  start:
    note:
      en: |-
        In this kind cluster, `web` is spread over **nodes** with `maxSkew: 1` and `DoNotSchedule`.

        It does not tolerate the control plane's taint, so it has two workers to run on.
      zh-Hant: |-
        在這個 kind 叢集裡，`web` 以 `maxSkew: 1` 和 `DoNotSchedule` 分散到各個**節點**。

        它不容忍控制平面的污點，所以只有兩個工作節點可用。
      zh-Hans: |-
        在这个 kind 集群里，`web` 以 `maxSkew: 1` 和 `DoNotSchedule` 分散到各个**节点**。

        它不容忍控制平面的污点，所以只有两个工作节点可用。
    expect:
    - {pods: {workload: web, status: Ready}, by: node, counts: {kind-worker: 1, kind-worker2: 1}}
  steps:
  - run: kubectl scale deployment web --replicas=4
    question:
      text:
        en: How many of 4 replicas run?
        zh-Hant: 4 個副本中有幾個能執行？
        zh-Hans: 4 个副本中有几个能运行？
      choices:
      - "2"
      - "3"
      - "4"
      answer: 1
    why:
      en: >-
        By default the rule ignores taints when it counts. The control plane is a domain with 0 pods, and always will
        be, so no worker may have more than 1.
      zh-Hant: 規則在計數時預設不理會污點。控制平面是一個有 0 個 Pod 的拓撲域，而且永遠如此，所以每個工作節點都不能超過 1 個。
      zh-Hans: 规则在计数时默认不理会污点。控制平面是一个有 0 个 Pod 的拓扑域，而且永远如此，所以每个工作节点都不能超过 1 个。
    expect:
    - {pods: {workload: web, status: Ready}, count: 2}
    - {pods: {workload: web, status: Pending, message: 2 node(s) didn't match pod topology spread constraints}, count: 2}
  - run: kubectl apply -f worker3.yaml
    question:
      text:
        en: A third worker joins. How many run now?
        zh-Hant: 第三個工作節點加入了。現在有幾個在執行？
        zh-Hans: 第三个工作节点加入了。现在有几个在运行？
      choices:
      - "2"
      - "3"
      - "4"
      answer: 2
    why:
      en: The minimum is still 0, so each new node buys exactly one more pod, however large it is.
      zh-Hant: 最小值仍然是 0，所以不管新節點多大，每加一個就只多放得下一個 Pod。
      zh-Hans: 最小值仍然是 0，所以不管新节点多大，每加一个就只多放得下一个 Pod。
    expect:
    - {pods: {workload: web, status: Ready}, count: 3}
    - {pods: {workload: web, status: Pending}, count: 1}
  challenge:
    task:
      en: Run all 4 replicas, with the rule as strict as it is now, and none on the control plane.
      zh-Hant: 讓 4 個副本都執行起來。規則要和現在一樣嚴格，而且不能用到控制平面。
      zh-Hans: 让 4 个副本都运行起来。规则要和现在一样严格，而且不能用到控制平面。
    goals:
    - text:
        en: 4 pods are Ready, on workers.
        zh-Hant: 4 個 Pod 都在工作節點上，且狀態為 Ready。
        zh-Hans: 4 个 Pod 都在工作节点上，且状态为 Ready。
      expect:
      - {pods: {workload: web, status: Ready}, count: 4}
      - {pods: {workload: web, node: kind-control-plane}, count: 0}
    - text:
        en: Scaled to 12, the three workers have 4 each.
        zh-Hant: 擴充到 12 個時，三個工作節點各有 4 個。
        zh-Hans: 扩容到 12 个时，三个工作节点各有 4 个。
      after:
      - kubectl scale deployment web --replicas=12
      expect:
      - {pods: {workload: web, status: Ready}, by: node, counts: {kind-worker: 4, kind-worker2: 4, kind-worker3: 4}}
    - text:
        en: "The rule is still hard, with `maxSkew: 1`, and the control plane is still there."
        zh-Hant: "規則仍然是硬性的 `maxSkew: 1`，控制平面也還在。"
        zh-Hans: "规则仍然是硬性的 `maxSkew: 1`，控制平面也还在。"
      expect:
      - run: >-
          kubectl get deployment web -o
          jsonpath='{.spec.template.spec.topologySpreadConstraints[?(@.topologyKey=="kubernetes.io/hostname")].whenUnsatisfiable}'
        equals: "DoNotSchedule"
      - run: kubectl get deployment web -o jsonpath='{.spec.template.spec.topologySpreadConstraints[0].maxSkew}'
        equals: "1"
      - nodes: {name: kind-control-plane}
    hints:
    - en: The control plane must drop out of the count. A node does so if the pod's node affinity excludes it.
      zh-Hant: 得讓控制平面不被計入。被 Pod 的節點親和性排除的節點就不會被計入。
      zh-Hans: 得让控制平面不被计入。被 Pod 的节点亲和性排除的节点就不会被计入。
    - en: "Or tell the rule to respect taints: `nodeTaintsPolicy: Honor`."
      zh-Hant: "或者要求規則考慮污點：`nodeTaintsPolicy: Honor`。"
      zh-Hans: "或者要求规则考虑污点：`nodeTaintsPolicy: Honor`。"
    solution:
    - >-
      kubectl patch deployment web -p 'spec: {template: {spec: {topologySpreadConstraints: [{topologyKey:
      kubernetes.io/hostname, nodeTaintsPolicy: Honor}]}}}'
    why:
      en: >-
        The same trap waits in any cluster with a GPU pool, a dedicated node or a cordoned one.
        `nodeTaintsPolicy: Honor` is nearly always what you meant.
      zh-Hant: "任何有 GPU 節點池、專用節點或被封鎖節點的叢集，都藏著同樣的陷阱。`nodeTaintsPolicy: Honor` 幾乎總是你真正想要的。"
      zh-Hans: "任何有 GPU 节点池、专用节点或被封锁节点的集群，都藏着同样的陷阱。`nodeTaintsPolicy: Honor` 几乎总是你真正想要的。"
  files:
    worker3.yaml: |
      apiVersion: v1
      kind: Node
      metadata:
        name: kind-worker3
        labels:
          kubernetes.io/hostname: kind-worker3
      status:
        allocatable:
          {cpu: 4, memory: 8Gi, pods: 30}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      topologySpreadConstraints:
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
  name: kind-control-plane
  labels:
    kubernetes.io/hostname: kind-control-plane
    node-role.kubernetes.io/control-plane: ""
spec:
  taints:
  - key: node-role.kubernetes.io/control-plane
    effect: NoSchedule
status:
  allocatable:
    {cpu: 4, memory: 8Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: kind-worker
  labels:
    kubernetes.io/hostname: kind-worker
status:
  allocatable:
    {cpu: 4, memory: 8Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: kind-worker2
  labels:
    kubernetes.io/hostname: kind-worker2
status:
  allocatable:
    {cpu: 4, memory: 8Gi, pods: 30}
