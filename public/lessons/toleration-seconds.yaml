# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: toleration-seconds
spec:
  title:
    en: tolerationSeconds
    zh-Hant: tolerationSeconds 的真相
    zh-Hans: tolerationSeconds 的真相
  start:
    note:
      en: |-
        `tolerationSeconds` puts a time limit on a toleration.

        `web` prefers `node-1`, and tolerates `repair:NoExecute` for 60 seconds.
      zh-Hant: |-
        `tolerationSeconds` 替容忍加上時限。

        `web` 偏好 `node-1`，並容忍 `repair:NoExecute` 60 秒。
      zh-Hans: |-
        `tolerationSeconds` 为容忍加上时限。

        `web` 偏好 `node-1`，并容忍 `repair:NoExecute` 60 秒。
    expect:
    - {pods: {workload: web, status: Ready, node: node-1}, count: 1}
  steps:
  - run: kubectl apply -f visitor.yaml
    note:
      en: The pod in `visitor.yaml` tolerates `repair:NoSchedule`, also for 60 seconds.
      zh-Hant: "`visitor.yaml` 裡的 Pod 容忍 `repair:NoSchedule`，時限同樣是 60 秒。"
      zh-Hans: "`visitor.yaml` 里的 Pod 容忍 `repair:NoSchedule`，时限同样是 60 秒。"
    question:
      text:
        en: What does that mean?
        zh-Hant: 這代表什麼？
        zh-Hans: 这代表什么？
      choices:
      - en: It may stay on such a node for a minute
        zh-Hant: 它可以在這種節點上待一分鐘
        zh-Hans: 它可以在这种节点上待一分钟
      - en: It may be scheduled there during its first minute
        zh-Hant: 它在最初的一分鐘內可以被排程到那裡
        zh-Hans: 它在最初的一分钟内可以被调度到那里
      - en: "Nothing: the pod is refused"
        zh-Hant: 什麼都不代表：這個 Pod 會被拒絕
        zh-Hans: 什么都不代表：这个 Pod 会被拒绝
      answer: 3
    why:
      en: >-
        The time limit counts down to an eviction, and only `NoExecute` evicts. With any other effect, the API server
        refuses the pod.
      zh-Hant: 時限是驅逐前的倒數，而只有 `NoExecute` 會驅逐。搭配其他效果時，API 伺服器會拒絕這個 Pod。
      zh-Hans: 时限是驱逐前的倒计时，而只有 `NoExecute` 会驱逐。搭配其他效果时，API 服务器会拒绝这个 Pod。
    expect:
    - {fails: true, prints: effect must be 'NoExecute'}
    - {pods: {}, count: 1}
  - run: kubectl taint node node-1 repair:NoExecute
    note:
      en: Now taint the node that `web` is on.
      zh-Hant: 現在替 `web` 所在的節點加上污點。
      zh-Hans: 现在为 `web` 所在的节点加上污点。
    why:
      en: The pod stays for now. The timeline shows its countdown.
      zh-Hant: Pod 暫時留下了。時間軸上可以看到它的倒數。
      zh-Hans: Pod 暂时留下了。时间线上可以看到它的倒计时。
    expect:
    - {pods: {workload: web, status: Ready, node: node-1}, count: 1, throughout: true}
  - run: sleep 90
    question:
      text:
        en: Where is `web` 90 seconds later?
        zh-Hant: 90 秒之後，`web` 在哪裡？
        zh-Hans: 90 秒之后，`web` 在哪里？
      choices:
      - {en: On `node-2`, zh-Hant: 在 `node-2` 上, zh-Hans: 在 `node-2` 上}
      - en: On `node-1`, as a new pod
        zh-Hant: 在 `node-1` 上，但換成了新的 Pod
        zh-Hans: 在 `node-1` 上，但换成了新的 Pod
      - en: On `node-1`, as the same pod
        zh-Hant: 在 `node-1` 上，還是同一個 Pod
        zh-Hans: 在 `node-1` 上，还是同一个 Pod
      answer: 2
    why:
      en: >-
        It was evicted on time. But the scheduler pays no heed to `tolerationSeconds`: the replacement tolerates the
        taint, so it came straight back. It will be evicted every minute, for ever.
      zh-Hant: 它準時被驅逐了。但排程器不理會 `tolerationSeconds`：接替的 Pod 容忍這個污點，於是馬上又回來了。它會每分鐘被驅逐一次，永無止境。
      zh-Hans: 它准时被驱逐了。但调度器不理会 `tolerationSeconds`：接替的 Pod 容忍这个污点，于是马上又回来了。它会每分钟被驱逐一次，永无止境。
    expect:
    - {pods: {workload: web, status: Ready, node: node-1}, count: 1}
    - {events: {reason: TaintManagerEviction}, count: 1}
    - {events: {reason: Scheduled}, count: 2}
  challenge:
    task:
      en: Break the loop. Keep the taint, and keep the 60 seconds of grace that `web` has.
      zh-Hant: 打破這個迴圈。保留污點，也保留 `web` 的 60 秒寬限。
      zh-Hans: 打破这个循环。保留污点，也保留 `web` 的 60 秒宽限。
    goals:
    - text:
        en: Within two minutes, `web` is Ready on `node-2`.
        zh-Hant: 兩分鐘之內，`web` 在 `node-2` 上變成 Ready。
        zh-Hans: 两分钟之内，`web` 在 `node-2` 上变成 Ready。
      after:
      - sleep 2m
      expect:
      - {pods: {workload: web, status: Ready, node: node-2}, count: 1}
    - text:
        en: The taint and the toleration are still there.
        zh-Hant: 污點和容忍都還在。
        zh-Hans: 污点和容忍都还在。
      expect:
      - nodes: {name: node-1, taint: "repair:NoExecute"}
      - run: kubectl get deployment web -o jsonpath='{.spec.template.spec.tolerations[*].tolerationSeconds}'
        prints: "60"
    hints:
    - en: The node needs something that keeps new pods off, and that `web` does not tolerate.
      zh-Hant: 節點需要一個能擋下新 Pod、而 `web` 又不容忍的東西。
      zh-Hans: 节点需要一个能挡下新 Pod、而 `web` 又不容忍的东西。
    - en: "`web` tolerates `repair` for one effect only. A node can carry the same key with two."
      zh-Hant: "`web` 只容忍 `repair` 的一種效果，而節點上的同一個鍵可以有兩種效果。"
      zh-Hans: "`web` 只容忍 `repair` 的一种效果，而节点上的同一个键可以有两种效果。"
    solution:
    - kubectl taint node node-1 repair:NoSchedule
    - sleep 1m
    why:
      en: >-
        Pair the two effects: `NoExecute` moves pods out, and `NoSchedule` stops them coming back. Kubernetes does the
        same to a node that stops answering.
      zh-Hant: 把兩種效果搭配使用：`NoExecute` 把 Pod 請出去，`NoSchedule` 不讓它們回來。Kubernetes 對失聯的節點也是這麼做的。
      zh-Hans: 把两种效果搭配使用：`NoExecute` 把 Pod 请出去，`NoSchedule` 不让它们回来。Kubernetes 对失联的节点也是这么做的。
  files:
    visitor.yaml: |
      apiVersion: v1
      kind: Pod
      metadata:
        name: visitor
      spec:
        tolerations:
        - key: repair
          operator: Exists
          effect: NoSchedule
          tolerationSeconds: 60
        containers:
        - name: visitor
          image: visitor:1
          resources:
            requests: {cpu: 500m, memory: 512Mi}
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
      tolerations:
      - key: repair
        operator: Exists
        effect: NoExecute
        tolerationSeconds: 60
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
      - name: web
        image: web:1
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
