# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: full-node-group
spec:
  title:
    en: An autoscaler meets a full node group
    zh-Hant: 自動擴縮遇上滿載的節點群組
    zh-Hans: 自动扩缩遇上满载的节点组
  start:
    note:
      en: |-
        Two autoscalers work here, and neither knows of the other. The HorizontalPodAutoscaler keeps each pod of `web`
        at half of the 1 CPU that it requests, with 2 to 10 pods. Cluster Autoscaler adds a node when a pod is Pending,
        up to the group's `maxSize` of 3. A node holds two of these pods.

        `web` names no `replicas`: its autoscaler has raised it to `minReplicas`.
      zh-Hant: |-
        這裡有兩個自動擴縮器，彼此互不知情。HorizontalPodAutoscaler 讓 `web` 的每個 Pod 維持在所請求 1 顆 CPU 的一半，Pod 數介於 2 到 10 之間。Cluster Autoscaler 則在有 Pod 處於 Pending 時加入節點，最多到群組的 `maxSize`，也就是 3。一個節點放得下兩個這樣的 Pod。

        `web` 沒有寫 `replicas`：是它的自動擴縮器把它提高到 `minReplicas`。
      zh-Hans: |-
        这里有两个自动扩缩器，彼此互不知情。HorizontalPodAutoscaler 让 `web` 的每个 Pod 保持在所请求 1 个 CPU 的一半，Pod 数介于 2 到 10 之间。Cluster Autoscaler 则在有 Pod 处于 Pending 时添加节点，最多到节点组的 `maxSize`，也就是 3。一个节点放得下两个这样的 Pod。

        `web` 没有写 `replicas`：是它的自动扩缩器把它提高到了 `minReplicas`。
    expect:
    - {pods: {workload: web, status: Ready}, count: 2}
    - {nodes: {}, count: 2}
  steps:
  - run: sim load web cpu=3
    note:
      en: "`sim load` sets the demand on all of the pods together. The slider above the board does the same."
      zh-Hant: "`sim load` 設定的是所有 Pod 合計的需求。看板上方的滑桿也有相同的作用。"
      zh-Hans: "`sim load` 设定的是所有 Pod 合计的需求。看板上方的滑块也有同样的作用。"
    question:
      text:
        en: With a demand of 3 CPUs, how many pods does `web` end with?
        zh-Hant: 需求是 3 顆 CPU 時，`web` 最後會有幾個 Pod？
        zh-Hans: 需求是 3 个 CPU 时，`web` 最后会有几个 Pod？
      choices:
      - "3"
      - "6"
      - "10"
      answer: 2
    why:
      en: >-
        The target is 500m for each pod, so 3 CPUs take six. The last two were Pending until a third node had joined.
        The timeline shows for how long the demand stood above the ready pods.
      zh-Hant: 每個 Pod 的目標是 500m，所以 3 顆 CPU 需要六個。最後兩個在第三個節點加入之前一直是 Pending。時間軸上可以看到需求高於就緒 Pod 的時間有多長。
      zh-Hans: 每个 Pod 的目标是 500m，所以 3 个 CPU 需要六个。最后两个在第三个节点加入之前一直是 Pending。时间线上可以看到需求高于就绪 Pod 的时间有多长。
    expect:
    - {pods: {workload: web, status: Ready}, count: 6}
    - {pods: {workload: web, status: Pending}, count: 2, sometime: true}
    - {nodes: {}, count: 3}
  - run: sim load web cpu=5
    question:
      text:
        en: The group is at its `maxSize`. What does the HorizontalPodAutoscaler do?
        zh-Hant: 群組已經達到 `maxSize`。HorizontalPodAutoscaler 會怎麼做？
        zh-Hans: 节点组已经达到 `maxSize`。HorizontalPodAutoscaler 会怎么做？
      choices:
      - en: It stays at six, as there is no room
        zh-Hant: 因為沒有空間，維持在六個
        zh-Hans: 因为没有空间，保持在六个
      - en: It asks for ten, and four are Pending
        zh-Hant: 要求十個，其中四個是 Pending
        zh-Hans: 要求十个，其中四个是 Pending
      - en: It makes the group grow past `maxSize`
        zh-Hant: 讓群組超過 `maxSize` 繼續成長
        zh-Hans: 让节点组超过 `maxSize` 继续扩容
      answer: 2
    why:
      en: >-
        It reads metrics and writes a number. It never looks at nodes, and its own status reports no fault. Nothing
        showed the gap between `maxReplicas` and `maxSize` until the load came.
      zh-Hant: 它只讀取指標、寫入一個數字，從來不看節點，它自己的狀態也不會回報任何問題。在負載到來之前，`maxReplicas` 和 `maxSize` 之間的落差完全看不出來。
      zh-Hans: 它只读取指标、写入一个数字，从来不看节点，它自己的状态也不会报告任何问题。在负载到来之前，`maxReplicas` 和 `maxSize` 之间的差距完全看不出来。
    expect:
    - {pods: {workload: web, status: Ready}, count: 6}
    - {pods: {workload: web, status: Pending}, count: 4}
    - {nodes: {}, count: 3}
  - run: sim load web cpu=1
    question:
      text:
        en: The rush is over. How many pods does `web` ask for a few seconds later?
        zh-Hant: 尖峰過去了。幾秒鐘之後，`web` 要求幾個 Pod？
        zh-Hans: 高峰过去了。几秒钟之后，`web` 要求几个 Pod？
      choices:
      - "2"
      - "6"
      - "10"
      answer: 3
    why:
      en: >-
        On the way down it goes by its highest recommendation of the last five minutes, in case the load comes back.
      zh-Hant: 縮減時，它以最近五分鐘內最高的建議值為準，以防負載再度回來。
      zh-Hans: 缩容时，它以最近五分钟内最高的建议值为准，以防负载再次回来。
    expect:
    - {pods: {workload: web}, count: 10}
  - run: sleep 6m
    why:
      en: Now it has gone to two in one step.
      zh-Hant: 現在它一步就降到了兩個。
      zh-Hans: 现在它一步就降到了两个。
    expect:
    - {pods: {workload: web}, count: 2}
  challenge:
    task:
      en: Get the cluster ready for the next rush, without paying for it all day.
      zh-Hant: 讓叢集準備好迎接下一次尖峰，但不要整天都為它付費。
      zh-Hans: 让集群准备好迎接下一次高峰，但不要整天都为它付费。
    goals:
    - text:
        en: Under a demand of 5 CPUs, ten pods are Ready.
        zh-Hant: 需求是 5 顆 CPU 時，有十個 Pod 是 Ready。
        zh-Hans: 需求是 5 个 CPU 时，有十个 Pod 是 Ready。
      after:
      - sim load web cpu=5
      - sleep 15m
      expect:
      - {pods: {workload: web, status: Ready}, count: 10}
    - text:
        en: After a quiet hour, two pods are Ready on at most two nodes.
        zh-Hant: 平靜一小時之後，有兩個 Pod 是 Ready，節點最多兩個。
        zh-Hans: 平静一小时之后，有两个 Pod 是 Ready，节点最多两个。
      after:
      - sim load web cpu=1
      - sleep 1h
      expect:
      - {pods: {workload: web, status: Ready}, count: 2}
      - {nodes: {}, count: {max: 2}}
    - text:
        en: Each pod still requests 1 CPU.
        zh-Hant: 每個 Pod 仍然請求 1 顆 CPU。
        zh-Hans: 每个 Pod 仍然请求 1 个 CPU。
      expect:
      - run: kubectl get deployment web -o jsonpath='{.spec.template.spec.containers[0].resources.requests.cpu}'
        equals: "1"
    hints:
    - en: Ten pods at two to a node take five nodes.
      zh-Hant: 十個 Pod、每個節點兩個，需要五個節點。
      zh-Hans: 十个 Pod、每个节点两个，需要五个节点。
    - en: Raise the group's `maxSize`, and leave its `minSize` alone.
      zh-Hant: 提高群組的 `maxSize`，不要動它的 `minSize`。
      zh-Hans: 提高节点组的 `maxSize`，不要动它的 `minSize`。
    solution:
    - aws eks update-nodegroup-config --cluster-name prod --nodegroup-name general --scaling-config maxSize=5
    why:
      en: >-
        A maximum costs nothing until it is used. `skewlab check` tries every autoscaler's maximum against what the
        groups can grow to, so the gap shows before the load does.
      zh-Hant: 上限在用到之前不花一毛錢。`skewlab check` 會拿每個自動擴縮器的上限，去試群組最多能長到多大，讓落差在負載到來之前就現形。
      zh-Hans: 上限在用到之前不花一分钱。`skewlab check` 会用每个自动扩缩器的上限，去试节点组最多能扩到多大，让差距在负载到来之前就显现出来。
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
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
          requests: {cpu: 1, memory: 1Gi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web
  minReplicas: 2
  maxReplicas: 10
  metrics:
  - type: Resource
    resource:
      name: cpu
      target:
        type: Utilization
        averageUtilization: 50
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
  minSize: 2
  maxSize: 3
  desiredSize: 2
  zones:
  - us-east-1a
  allocatable:
    {cpu: 2, memory: 8Gi, pods: 30}
