# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: two-nodes-three-zones
spec:
  title:
    en: Two nodes over three zones
    zh-Hant: 三個可用區，兩個節點
    zh-Hans: 三个可用区，两个节点
  start:
    note:
      en: |-
        One node group covers three zones, with a node in each. `store` has a pod and a disk in each zone.

        The nodes are mostly idle, so someone decides that two would do.
      zh-Hant: |-
        一個節點群組橫跨三個可用區，每區一個節點。`store` 在每個可用區各有一個 Pod 和一顆磁碟。

        節點大多閒著，於是有人認為兩個就夠了。
      zh-Hans: |-
        一个节点组横跨三个可用区，每区一个节点。`store` 在每个可用区各有一个 Pod 和一块磁盘。

        节点大多闲着，于是有人认为两个就够了。
    expect:
    - {pods: {workload: store, status: Ready}, by: zone, counts: [1, 1, 1]}
    - {disks: {}, by: zone, counts: [1, 1, 1]}
  steps:
  - run: aws eks update-nodegroup-config --cluster-name prod --nodegroup-name general --scaling-config desiredSize=2
    question:
      text:
        en: Two nodes have room for all three pods. How many run afterwards?
        zh-Hant: 兩個節點放得下全部三個 Pod。之後有幾個在執行？
        zh-Hans: 两个节点放得下全部三个 Pod。之后有几个在运行？
      choices:
      - "3"
      - "2"
      - {en: It depends on which node goes, zh-Hant: 要看移除的是哪個節點, zh-Hans: 要看移除的是哪个节点}
      answer: 2
    why:
      en: >-
        The Auto Scaling group picks a node by zones and age, and knows nothing of disks. With a disk in every zone, any
        choice strands one.
      zh-Hant: Auto Scaling 群組依可用區和節點的新舊來挑選，對磁碟一無所知。每個可用區都有磁碟，所以不管挑哪個，都會有一顆受困。
      zh-Hans: Auto Scaling 组按可用区和节点的新旧来挑选，对磁盘一无所知。每个可用区都有磁盘，所以不管挑哪个，都会有一块受困。
    expect:
    - {nodes: {}, count: 2}
    - {pods: {workload: store, status: Ready}, count: 2}
    - {pods: {workload: store, status: Pending, message: didn't match PersistentVolume's node affinity}, count: 1}
  - run: sleep 1h
    question:
      text:
        en: Does the group bring a node back to the stranded disk?
        zh-Hant: 群組會把節點補回受困磁碟所在的可用區嗎？
        zh-Hans: 节点组会把节点补回受困磁盘所在的可用区吗？
      choices:
      - en: Yes, when it rebalances its zones
        zh-Hant: 會，在它重新平衡可用區的時候
        zh-Hans: 会，在它重新平衡可用区的时候
      - {en: "Yes, because a pod is Pending", zh-Hant: 會，因為有 Pod 是 Pending, zh-Hans: 会，因为有 Pod 是 Pending}
      - {en: "No", zh-Hant: 不會, zh-Hans: 不会}
      answer: 3
    why:
      en: 1, 1, 0 is as even as two nodes can be, so the group is content. It never sees a Pending pod.
      zh-Hant: 對兩個節點來說，1、1、0 已經是最平均的了，群組覺得很滿意。它從來看不到 Pending 的 Pod。
      zh-Hans: 对两个节点来说，1、1、0 已经是最平均的了，节点组觉得很满意。它从来看不到 Pending 的 Pod。
    expect:
    - {nodes: {}, by: zone, counts: [1, 1]}
    - {pods: {workload: store, status: Pending}, count: 1}
  challenge:
    task:
      en: Bring the third pod back with its data, and stop the next person from doing the same.
      zh-Hant: 讓第三個 Pod 帶著資料恢復，並防止下一個人重蹈覆轍。
      zh-Hans: 让第三个 Pod 带着数据恢复，并防止下一个人重蹈覆辙。
    goals:
    - text:
        en: 3 pods are Ready, on the disks that they began with.
        zh-Hant: 3 個 Pod 都是 Ready，用的還是原本的磁碟。
        zh-Hans: 3 个 Pod 都是 Ready，用的还是原本的磁盘。
      expect:
      - {pods: {workload: store, status: Ready}, by: zone, counts: [1, 1, 1]}
      - {events: {reason: ProvisioningSucceeded}, count: 3}
    - text:
        en: EKS refuses to shrink the group to 2 again.
        zh-Hant: EKS 會拒絕再把群組縮減到 2 個。
        zh-Hans: EKS 会拒绝再把节点组缩容到 2 个。
      after:
      - aws eks update-nodegroup-config --cluster-name prod --nodegroup-name general --scaling-config desiredSize=2
      expect:
      - {fails: true, prints: can't be greater than desired size}
    hints:
    - en: A group launches a new node in the zone that has the fewest.
      zh-Hant: 群組會在節點最少的可用區啟動新節點。
      zh-Hans: 节点组会在节点最少的可用区启动新节点。
    - en: The desired size may not go below the minimum.
      zh-Hant: 期望大小不能低於最小值。
      zh-Hans: 期望大小不能低于最小值。
    solution:
    - >-
      aws eks update-nodegroup-config --cluster-name prod --nodegroup-name general --scaling-config
      minSize=3,desiredSize=3
    why:
      en: >-
        With zonal disks, a group needs at least one node for each of its zones. One group per zone makes that explicit.
        To run on two nodes, first move to two zones, as the next lessons do.
      zh-Hant: 磁碟綁定可用區時，群組在每個可用區至少都要有一個節點；每區一個群組能把這件事講得更明白。想只用兩個節點，就得先縮減成兩個可用區，這正是接下來幾課的內容。
      zh-Hans: 磁盘绑定可用区时，节点组在每个可用区至少都要有一个节点；每区一个节点组能把这件事讲得更明白。想只用两个节点，就得先缩减为两个可用区，这正是接下来几课的内容。
---
apiVersion: skewlab/v1
kind: NodeGroup
metadata:
  name: general
spec:
  instanceType: m5.large
  minSize: 1
  desiredSize: 3
  maxSize: 5
  zones:
  - us-east-1a
  - us-east-1b
  - us-east-1c
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: store
spec:
  replicas: 3
  serviceName: store
  selector:
    matchLabels: {app: store}
  template:
    metadata:
      labels: {app: store}
    spec:
      containers:
      - name: store
        image: store:1
        resources:
          requests: {cpu: 500m, memory: 1Gi}
        volumeMounts:
        - {name: data, mountPath: /data}
  volumeClaimTemplates:
  - metadata:
      name: data
    spec:
      accessModes: [ReadWriteOnce]
      storageClassName: gp3
      resources:
        requests: {storage: 100Gi}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: gp3
provisioner: ebs.csi.aws.com
volumeBindingMode: WaitForFirstConsumer
