# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: tolerations
spec:
  title:
    en: A toleration is only a permit
    zh-Hant: 容忍只是通行證
    zh-Hans: 容忍只是通行证
  start:
    note:
      en: |-
        The same kind cluster has two taints now: `dedicated=db` on `kind-worker2`, and the one that kind puts on its
        control plane.

        `db` tolerates the first. This time it has no `nodeSelector`.
      zh-Hant: |-
        同一個 kind 叢集現在有兩個污點：`kind-worker2` 上的 `dedicated=db`，以及 kind 加在控制平面上的那一個。

        `db` 容忍第一個，但這次它沒有 `nodeSelector`。
      zh-Hans: |-
        同一个 kind 集群现在有两个污点：`kind-worker2` 上的 `dedicated=db`，以及 kind 加在控制平面上的那一个。

        `db` 容忍第一个，但这次它没有 `nodeSelector`。
    expect:
    - nodes: {taint: dedicated=db, name: kind-worker2}
    - {nodes: {taint: node-role.kubernetes.io/control-plane}, count: 1}
  steps:
  - run: kubectl scale deployment db --replicas=4
    question:
      text:
        en: Where do four `db` pods go?
        zh-Hant: 四個 `db` Pod 會去哪裡？
        zh-Hans: 四个 `db` Pod 会去哪里？
      choices:
      - {en: Only to `kind-worker2`, zh-Hant: 只去 `kind-worker2`, zh-Hans: 只去 `kind-worker2`}
      - {en: To `kind-worker2` until it is full, zh-Hant: 先把 `kind-worker2` 填滿, zh-Hans: 先把 `kind-worker2` 填满}
      - {en: To both workers, zh-Hant: 兩個工作節點都去, zh-Hans: 两个工作节点都去}
      answer: 3
    why:
      en: A toleration lets a pod onto a node. It does not draw the pod there, not even by a point of score.
      zh-Hant: 容忍只是允許 Pod 上某個節點，並不會把它吸引過去，連一分都不加。
      zh-Hans: 容忍只是允许 Pod 上某个节点，并不会把它吸引过去，连一分都不加。
    expect:
    - {pods: {workload: db, status: Ready}, by: node, counts: {kind-worker: 2, kind-worker2: 2}}
  - run: kubectl apply -f agent.yaml
    question:
      text:
        en: "`agent` is a DaemonSet, with no tolerations of its own. How many pods does it get?"
        zh-Hant: "`agent` 是一個沒有自訂容忍的 DaemonSet。它會有幾個 Pod？"
        zh-Hans: "`agent` 是一个没有自定义容忍的 DaemonSet。它会有几个 Pod？"
      choices:
      - "1"
      - "2"
      - "3"
      answer: 1
    why:
      en: >-
        A DaemonSet runs on every node **that it tolerates**. It makes no pod for the others, so nothing is Pending to
        tell you that two nodes have no agent.
      zh-Hant: DaemonSet 只在**它容忍的**節點上執行。其他節點連 Pod 都不會建立，所以沒有任何 Pending 會提醒你有兩個節點少了代理程式。
      zh-Hans: DaemonSet 只在**它容忍的**节点上运行。其他节点连 Pod 都不会创建，所以没有任何 Pending 会提醒你有两个节点少了代理程序。
    expect:
    - {pods: {workload: agent}, count: 1}
    - {pods: {workload: agent, status: Ready, node: kind-worker}, count: 1}
  - run: >-
      kubectl patch daemonset agent -p 'spec: {template: {spec: {tolerations: [{operator: Exists}]}}}'
    question:
      text:
        en: This toleration names no key. How many `agent` pods are there now?
        zh-Hant: 這個容忍沒有指定任何鍵。現在有幾個 `agent` Pod？
        zh-Hans: 这个容忍没有指定任何键。现在有几个 `agent` Pod？
      choices:
      - "1"
      - "2"
      - "3"
      answer: 3
    why:
      en: >-
        `Exists` with no key tolerates every taint. The control plane is an ordinary node, and its taint is all that
        keeps pods off it.
      zh-Hant: 沒有鍵的 `Exists` 會容忍所有污點。控制平面也只是普通的節點，擋住 Pod 的就只有它的污點。
      zh-Hans: 没有键的 `Exists` 会容忍所有污点。控制平面也只是普通的节点，挡住 Pod 的就只有它的污点。
    expect:
    - {pods: {workload: agent, status: Ready}, by: node, counts: [1, 1, 1]}
  challenge:
    task:
      en: Give `kind-worker2` to `db` alone, and keep `agent` on the other two nodes.
      zh-Hant: 把 `kind-worker2` 完全留給 `db`，並讓 `agent` 留在另外兩個節點上。
      zh-Hans: 把 `kind-worker2` 完全留给 `db`，并让 `agent` 留在另外两个节点上。
    goals:
    - text:
        en: All 4 `db` pods are on `kind-worker2`, also after they are replaced.
        zh-Hant: 4 個 `db` Pod 都在 `kind-worker2` 上，被替換之後也一樣。
        zh-Hans: 4 个 `db` Pod 都在 `kind-worker2` 上，被替换之后也一样。
      after:
      - kubectl uncordon kind-worker
      - kubectl delete pods -l app=db
      expect:
      - {pods: {workload: db, status: Ready}, by: node, counts: {kind-worker2: 4}}
    - text:
        en: "`agent` runs on the control plane and on `kind-worker` only."
        zh-Hant: "`agent` 只在控制平面和 `kind-worker` 上執行。"
        zh-Hans: "`agent` 只在控制平面和 `kind-worker` 上运行。"
      expect:
      - {pods: {workload: agent, status: Ready}, by: node, counts: {kind-control-plane: 1, kind-worker: 1}}
    - text:
        en: Both taints are still there.
        zh-Hant: 兩個污點都還在。
        zh-Hans: 两个污点都还在。
      expect:
      - nodes: {taint: dedicated=db, name: kind-worker2}
      - {nodes: {taint: node-role.kubernetes.io/control-plane}, count: 1}
    hints:
    - en: "`kind-worker2` has the label `role=db`."
      zh-Hant: "`kind-worker2` 帶有 `role=db` 標籤。"
      zh-Hans: "`kind-worker2` 带有 `role=db` 标签。"
    - en: Narrow the toleration of `agent` to the key `node-role.kubernetes.io/control-plane`.
      zh-Hant: 把 `agent` 的容忍縮小到 `node-role.kubernetes.io/control-plane` 這個鍵。
      zh-Hans: 把 `agent` 的容忍缩小到 `node-role.kubernetes.io/control-plane` 这个键。
    solution:
    - >-
      kubectl patch deployment db -p 'spec: {template: {spec: {nodeSelector: {role: db}}}}'
    - >-
      kubectl patch daemonset agent -p 'spec: {template: {spec: {tolerations: [{key:
      node-role.kubernetes.io/control-plane, operator: Exists}]}}}'
    why:
      en: >-
        Selectors attract and tolerations permit. Tolerate by key, so that the next taint that someone adds still means
        something.
      zh-Hant: 選擇器負責吸引，容忍負責放行。容忍時請指定鍵，之後別人加的污點才仍然有意義。
      zh-Hans: 选择器负责吸引，容忍负责放行。容忍时请指定键，之后别人加的污点才仍然有意义。
  files:
    agent.yaml: |
      apiVersion: apps/v1
      kind: DaemonSet
      metadata:
        name: agent
      spec:
        selector:
          matchLabels: {app: agent}
        template:
          metadata:
            labels: {app: agent}
          spec:
            containers:
            - name: agent
              image: agent:1
              resources:
                requests: {cpu: 100m, memory: 128Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: db
spec:
  replicas: 0
  selector:
    matchLabels: {app: db}
  template:
    metadata:
      labels: {app: db}
    spec:
      tolerations:
      - key: dedicated
        value: db
        effect: NoSchedule
      containers:
      - name: db
        image: db:1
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
    role: db
spec:
  taints:
  - key: dedicated
    value: db
    effect: NoSchedule
status:
  allocatable:
    {cpu: 4, memory: 8Gi, pods: 30}
