# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: protection-misplaced
spec:
  title:
    en: Protection in the wrong place
    zh-Hant: 放錯地方的保護
    zh-Hans: 放错地方的保护
  start:
    note:
      en: |-
        `train` is in the middle of a long job on `node-2`, and must not be restarted. But it uses little of its node,
        so the autoscaler has started to count down.

        While it counts, a node has the taint `DeletionCandidateOfClusterAutoscaler`.
      zh-Hant: |-
        `train` 正在 `node-2` 上執行一項很長的工作，絕對不能重新啟動。但它只用了節點的一小部分，所以自動擴縮器開始倒數了。

        倒數期間，節點會帶有 `DeletionCandidateOfClusterAutoscaler` 污點。
      zh-Hans: |-
        `train` 正在 `node-2` 上运行一项很长的任务，绝对不能重启。但它只用了节点的一小部分，所以自动扩缩器开始倒计时了。

        倒计时期间，节点会带有 `DeletionCandidateOfClusterAutoscaler` 污点。
    expect:
    - {pods: {workload: train, status: Ready, node: node-2}, count: 1}
    - nodes: {name: node-2, taint: DeletionCandidateOfClusterAutoscaler}
  steps:
  - run: kubectl annotate deployment train cluster-autoscaler.kubernetes.io/safe-to-evict=false
    question:
      text:
        en: The Deployment is annotated. Does the countdown stop?
        zh-Hant: 替 Deployment 加上註解。倒數會停止嗎？
        zh-Hans: 为 Deployment 加上注解。倒计时会停止吗？
      choices:
      - {en: "Yes", zh-Hant: 會, zh-Hans: 会}
      - {en: "No", zh-Hant: 不會, zh-Hans: 不会}
      answer: 2
    why:
      en: >-
        The autoscaler reads **pods**. The annotations of a Deployment do not reach them, unless they are in its pod
        template.
      zh-Hant: 自動擴縮器讀的是 **Pod**。Deployment 的註解不會傳給 Pod，除非寫在它的 Pod 範本裡。
      zh-Hans: 自动扩缩器读的是 **Pod**。Deployment 的注解不会传给 Pod，除非写在它的 Pod 模板里。
    expect:
    - nodes: {name: node-2, taint: DeletionCandidateOfClusterAutoscaler}
    - run: kubectl get pods -l app=train -o jsonpath='{.items[*].metadata.annotations}'
      omits: "safe-to-evict"
  - run: kubectl label node node-2 cluster-autoscaler.kubernetes.io/scale-down-disabled=true
    question:
      text:
        en: A node can be protected too. Does this command do it?
        zh-Hant: 節點本身也可以受保護。這道指令做得到嗎？
        zh-Hans: 节点本身也可以受保护。这条命令做得到吗？
      choices:
      - {en: "Yes", zh-Hant: 做得到, zh-Hans: 做得到}
      - {en: "No, the key is wrong", zh-Hant: 不行，鍵寫錯了, zh-Hans: 不行，键写错了}
      - {en: "No, it must be an annotation", zh-Hant: 不行，必須是註解, zh-Hans: 不行，必须是注解}
      answer: 3
    why:
      en: >-
        The key is right, but a label is not an annotation. Neither mistake gave an error, and the clock is still
        running.
      zh-Hant: 鍵是對的，但標籤不是註解。這兩個錯誤都沒有任何錯誤訊息，而倒數還在繼續。
      zh-Hans: 键是对的，但标签不是注解。这两个错误都没有任何错误消息，而倒计时还在继续。
    expect:
    - fails: false
    - nodes: {name: node-2, taint: DeletionCandidateOfClusterAutoscaler}
  challenge:
    task:
      en: Save `train` before the ten minutes are up.
      zh-Hant: 在十分鐘結束之前救下 `train`。
      zh-Hans: 在十分钟结束之前救下 `train`。
    goals:
    - text:
        en: The same pod runs on `node-2` for another hour.
        zh-Hant: 同一個 Pod 在 `node-2` 上再執行一小時。
        zh-Hans: 同一个 Pod 在 `node-2` 上再运行一小时。
      after:
      - sleep 1h
      expect:
      - {pods: {workload: train, status: Ready, node: node-2}, count: 1, throughout: true}
      - {events: {reason: Scheduled, name: train-*}, count: 1}
    - text:
        en: The autoscaler still removes the empty `node-3`.
        zh-Hant: 自動擴縮器仍然會移除空的 `node-3`。
        zh-Hans: 自动扩缩器仍然会移除空的 `node-3`。
      after:
      - sleep 1h
      expect:
      - {nodes: {name: node-3}, count: 0}
      - events: {reason: NodeRemoved, name: node-3, message: autoscaler}
    hints:
    - en: A change to the pod template would restart the pod. Annotate something that is running.
      zh-Hant: 修改 Pod 範本會重新啟動 Pod。請替正在執行的東西加上註解。
      zh-Hans: 修改 Pod 模板会重启 Pod。请为正在运行的东西加上注解。
    solution:
    - kubectl annotate pods -l app=train cluster-autoscaler.kubernetes.io/safe-to-evict=false
    why:
      en: >-
        An annotation on a pod or a node lasts only as long as that pod or node. For next time, put it in the pod
        template.
      zh-Hant: Pod 或節點上的註解，只在那個 Pod 或節點存在期間有效。下一次，請把它寫進 Pod 範本。
      zh-Hans: Pod 或节点上的注解，只在那个 Pod 或节点存在期间有效。下一次，请把它写进 Pod 模板。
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
                values: [node-1]
      containers:
      - name: api
        image: api:1
        resources:
          requests: {cpu: 2500m, memory: 4Gi}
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
