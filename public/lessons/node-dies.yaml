# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: node-dies
spec:
  title:
    en: The 300 seconds after a node dies
    zh-Hant: 節點故障後的 300 秒
    zh-Hans: 节点故障后的 300 秒
  start:
    note:
      en: |-
        `web` is a Deployment with a pod on each node. `db` is a StatefulSet, with its one pod on `node-1`.

        `node-1` is about to lose power.
      zh-Hant: |-
        `web` 是 Deployment，每個節點上各有一個 Pod。`db` 是 StatefulSet，唯一的 Pod 在 `node-1` 上。

        `node-1` 馬上就要斷電了。
      zh-Hans: |-
        `web` 是 Deployment，每个节点上各有一个 Pod。`db` 是 StatefulSet，唯一的 Pod 在 `node-1` 上。

        `node-1` 马上就要断电了。
    expect:
    - {pods: {workload: web, status: Ready}, by: node, counts: [1, 1, 1]}
    - {pods: {workload: db, status: Ready, node: node-1}, count: 1}
  steps:
  - run: sim fail-node node-1
    why:
      en: >-
        Kubernetes has not noticed yet. A dead node says nothing, and it takes about 50 seconds of silence to be marked
        `NotReady`.
      zh-Hant: Kubernetes 還沒發現。故障的節點不會出聲，要沉默大約 50 秒才會被標成 `NotReady`。
      zh-Hans: Kubernetes 还没发现。故障的节点不会出声，要沉默大约 50 秒才会被标成 `NotReady`。
    expect:
    - {nodes: {status: Ready}, count: 3}
  - run: sleep 2m
    question:
      text:
        en: Two minutes later, has the `web` pod on `node-1` been replaced?
        zh-Hant: 兩分鐘之後，`node-1` 上的 `web` Pod 被替換了嗎？
        zh-Hans: 两分钟之后，`node-1` 上的 `web` Pod 被替换了吗？
      choices:
      - en: Yes, as soon as the node was `NotReady`
        zh-Hant: 是，節點一變成 `NotReady` 就替換了
        zh-Hans: 是，节点一变成 `NotReady` 就替换了
      - {en: "No, `web` is one pod short", zh-Hant: 沒有，`web` 少了一個 Pod, zh-Hans: 没有，`web` 少了一个 Pod}
      answer: 2
    why:
      en: >-
        The node now has the taint `node.kubernetes.io/unreachable:NoExecute`. But every pod was given a toleration for
        it when it was created, with `tolerationSeconds: 300`.
      zh-Hant: "節點現在帶有 `node.kubernetes.io/unreachable:NoExecute` 污點。但每個 Pod 在建立時都被加上了對它的容忍，而且是 `tolerationSeconds: 300`。"
      zh-Hans: "节点现在带有 `node.kubernetes.io/unreachable:NoExecute` 污点。但每个 Pod 在创建时都被加上了对它的容忍，而且是 `tolerationSeconds: 300`。"
    expect:
    - {pods: {workload: web, status: Ready}, count: 2}
    - {pods: {workload: web}, count: 3}
    - nodes: {status: NotReady, taint: "node.kubernetes.io/unreachable:NoExecute"}
    - nodes: {taint: "node.kubernetes.io/unreachable:NoSchedule"}
    - run: kubectl get pod db-0 -o jsonpath='{.spec.tolerations[*].tolerationSeconds}'
      equals: "300 300"
  - run: sleep 4m
    question:
      text:
        en: At six minutes, the 300 seconds are over. What runs again on another node?
        zh-Hant: 到了第六分鐘，300 秒已經過完。哪些會在別的節點上重新執行？
        zh-Hans: 到了第六分钟，300 秒已经过完。哪些会在别的节点上重新运行？
      choices:
      - {en: "`web`, but not `db`", zh-Hant: "`web` 會，`db` 不會", zh-Hans: "`web` 会，`db` 不会"}
      - {en: Both, zh-Hant: 兩個都會, zh-Hans: 两个都会}
      - {en: Neither, zh-Hant: 兩個都不會, zh-Hans: 两个都不会}
      answer: 1
    why:
      en: >-
        Both pods are `Terminating`, and stay so, since no kubelet confirms that they stopped. A Deployment makes a new
        pod regardless. A StatefulSet will not risk two pods named `db-0`, so it waits.
      zh-Hant: 兩個 Pod 都變成 `Terminating`，而且會一直如此，因為沒有 kubelet 來確認它們已經停止。Deployment 不管這些，直接建立新的 Pod；StatefulSet 則不願冒著出現兩個 `db-0` 的風險，所以繼續等。
      zh-Hans: 两个 Pod 都变成 `Terminating`，而且会一直如此，因为没有 kubelet 来确认它们已经停止。Deployment 不管这些，直接创建新的 Pod；StatefulSet 则不愿冒着出现两个 `db-0` 的风险，所以继续等。
    expect:
    - {pods: {workload: web, status: Ready}, count: 3}
    - {pods: {workload: db, status: Ready}, count: 0}
    - {pods: {status: Terminating}, count: 2}
  challenge:
    task:
      en: "`node-1` is gone for good. Bring `db` back, and make `web` recover faster next time."
      zh-Hant: "`node-1` 再也回不來了。讓 `db` 恢復，並讓 `web` 下次恢復得更快。"
      zh-Hans: "`node-1` 再也回不来了。让 `db` 恢复，并让 `web` 下次恢复得更快。"
    goals:
    - text:
        en: "`db-0` is Ready on another node."
        zh-Hant: "`db-0` 在別的節點上是 Ready。"
        zh-Hans: "`db-0` 在别的节点上是 Ready。"
      expect:
      - {pods: {workload: db, status: Ready}, count: 1}
      - {pods: {workload: db, status: Ready, node: node-1}, count: 0}
    - text:
        en: "`web` has 3 replicas, on both of the other nodes."
        zh-Hant: "`web` 有 3 個副本，分布在另外兩個節點上。"
        zh-Hans: "`web` 有 3 个副本，分布在另外两个节点上。"
      expect:
      - {pods: {workload: web, status: Ready}, count: 3}
      - pods: {workload: web, status: Ready, node: node-2}
      - pods: {workload: web, status: Ready, node: node-3}
    - text:
        en: If `node-2` dies, `web` is back to 3 within two minutes.
        zh-Hant: 如果 `node-2` 故障，`web` 會在兩分鐘內回到 3 個。
        zh-Hans: 如果 `node-2` 故障，`web` 会在两分钟内回到 3 个。
      after:
      - sim fail-node node-2
      - sleep 2m
      expect:
      - {pods: {workload: web, status: Ready}, count: 3}
    hints:
    - en: You know that the machine is off, and Kubernetes does not. Delete the node, or force the deletion of `db-0`.
      zh-Hant: 你知道機器已經關了，但 Kubernetes 不知道。刪除節點，或強制刪除 `db-0`。
      zh-Hans: 你知道机器已经关了，但 Kubernetes 不知道。删除节点，或强制删除 `db-0`。
    - en: A pod that brings its own toleration for `node.kubernetes.io/unreachable` does not get the default.
      zh-Hant: 自己帶了 `node.kubernetes.io/unreachable` 容忍的 Pod，就不會被加上預設值。
      zh-Hans: 自己带了 `node.kubernetes.io/unreachable` 容忍的 Pod，就不会被加上默认值。
    solution:
    - kubectl delete pod db-0 --force --grace-period=0
    - >-
      kubectl patch deployment web -p 'spec: {template: {spec: {tolerations: [{key: node.kubernetes.io/unreachable,
      operator: Exists, effect: NoExecute, tolerationSeconds: 30}]}}}'
    why:
      en: >-
        A short toleration recovers sooner, and also evicts on every network hiccup. Force a deletion only when you are
        sure that the old pod is dead.
      zh-Hant: 容忍時間短，恢復得快，但網路一抖動也會引發驅逐。只有確定舊的 Pod 已經停止，才可以強制刪除。
      zh-Hans: 容忍时间短，恢复得快，但网络一抖动也会引发驱逐。只有确定旧的 Pod 已经停止，才可以强制删除。
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 3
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
          requests: {cpu: 500m, memory: 512Mi}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: db
spec:
  replicas: 1
  serviceName: db
  selector:
    matchLabels: {app: db}
  template:
    metadata:
      labels: {app: db}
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
      - name: db
        image: db:1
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
