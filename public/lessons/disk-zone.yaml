# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: disk-zone
spec:
  title:
    en: A disk is bound to its zone
    zh-Hant: 磁碟離不開它的可用區
    zh-Hans: 磁盘离不开它的可用区
  start:
    note:
      en: |-
        An EBS disk lies in one zone, and can be attached only to a node in that zone.

        `db-0` runs on `node-1`, with its disk in `us-east-1a`. Its own YAML says nothing about zones.
      zh-Hant: |-
        EBS 磁碟位於某一個可用區，只能掛載到同一區的節點上。

        `db-0` 在 `node-1` 上執行，它的磁碟在 `us-east-1a`。它自己的 YAML 完全沒有提到可用區。
      zh-Hans: |-
        EBS 磁盘位于某一个可用区，只能挂载到同一区的节点上。

        `db-0` 在 `node-1` 上运行，它的磁盘在 `us-east-1a`。它自己的 YAML 完全没有提到可用区。
    expect:
    - {pods: {workload: db, status: Ready, node: node-1}, count: 1}
    - {disks: {zone: us-east-1a, status: Attached}, count: 1}
  steps:
  - run: kubectl drain node-1
    question:
      text:
        en: Where does `db-0` go?
        zh-Hant: "`db-0` 會去哪裡？"
        zh-Hans: "`db-0` 会去哪里？"
      choices:
      - en: To the small `node-2`, in the same zone
        zh-Hant: 去同一區的小節點 `node-2`
        zh-Hans: 去同一区的小节点 `node-2`
      - {en: "To the large, empty `node-3`", zh-Hant: 去又大又空的 `node-3`, zh-Hans: 去又大又空的 `node-3`}
      - en: "Nowhere: the disk belongs to `node-1`"
        zh-Hant: 哪裡都不去，磁碟屬於 `node-1`
        zh-Hans: 哪里都不去，磁盘属于 `node-1`
      answer: 1
    why:
      en: >-
        The PersistentVolume has a node affinity for its zone, and the scheduler filters by it. Within the zone, the
        disk follows the pod from node to node.
      zh-Hant: PersistentVolume 帶有指向所在可用區的節點親和性，排程器會依此過濾。在同一區之內，磁碟會跟著 Pod 換節點。
      zh-Hans: PersistentVolume 带有指向所在可用区的节点亲和性，调度器会据此过滤。在同一区之内，磁盘会跟着 Pod 换节点。
    expect:
    - {pods: {workload: db, status: Ready, node: node-2}, count: 1}
    - disks: {node: node-2}
  - run: kubectl drain node-2
    question:
      text:
        en: Now `us-east-1a` has no node that takes pods. What happens?
        zh-Hant: 現在 `us-east-1a` 沒有任何節點能接收 Pod 了。會發生什麼事？
        zh-Hans: 现在 `us-east-1a` 没有任何节点能接收 Pod 了。会发生什么事？
      choices:
      - {en: The disk moves to `us-east-1b`, zh-Hant: 磁碟搬到 `us-east-1b`, zh-Hans: 磁盘搬到 `us-east-1b`}
      - en: "`db-0` starts on `node-3` with a new disk"
        zh-Hant: "`db-0` 帶著新磁碟在 `node-3` 啟動"
        zh-Hans: "`db-0` 带着新磁盘在 `node-3` 启动"
      - {en: "`db-0` stays Pending", zh-Hant: "`db-0` 停在 Pending", zh-Hans: "`db-0` 停在 Pending"}
      answer: 3
    why:
      en: >-
        The pod is **stranded**. Kubernetes neither moves a disk nor gives one up. The scheduler says `didn't match
        PersistentVolume's node affinity`, and older versions said `volume node affinity conflict`.
      zh-Hant: 這個 Pod **受困**了。Kubernetes 既不會搬動磁碟，也不會放棄它。排程器的訊息是 `didn't match PersistentVolume's node affinity`，舊版本則是 `volume node affinity conflict`。
      zh-Hans: 这个 Pod **受困**了。Kubernetes 既不会搬动磁盘，也不会放弃它。调度器的消息是 `didn't match PersistentVolume's node affinity`，旧版本则是 `volume node affinity conflict`。
    expect:
    - {pods: {workload: db, status: Pending, message: didn't match PersistentVolume's node affinity}, count: 1}
    - {disks: {zone: us-east-1a, status: Detached}, count: 1}
  challenge:
    task:
      en: "`node-1` and `node-2` are being retired. Bring `db-0` back, with its data."
      zh-Hant: "`node-1` 和 `node-2` 即將退役。讓 `db-0` 帶著它的資料恢復執行。"
      zh-Hans: "`node-1` 和 `node-2` 即将退役。让 `db-0` 带着它的数据恢复运行。"
    goals:
    - text:
        en: "`db-0` is Ready, on neither of those nodes."
        zh-Hant: "`db-0` 是 Ready，而且不在這兩個節點上。"
        zh-Hans: "`db-0` 是 Ready，而且不在这两个节点上。"
      expect:
      - {pods: {workload: db, status: Ready}, count: 1}
      - {pods: {workload: db, node: node-1}, count: 0}
      - {pods: {workload: db, node: node-2}, count: 0}
    - text:
        en: It has the disk that it began with.
        zh-Hant: 它用的還是原本那顆磁碟。
        zh-Hans: 它用的还是原本那块磁盘。
      expect:
      - claims: {name: data-db-0, zone: us-east-1a, status: Bound}
      - {events: {reason: ProvisioningSucceeded}, count: 1}
    hints:
    - en: Deleting the claim would start the pod, with an empty disk.
      zh-Hant: 刪除 PVC 可以讓 Pod 啟動，但磁碟會是空的。
      zh-Hans: 删除 PVC 可以让 Pod 启动，但磁盘会是空的。
    - en: If the disk cannot go to a node, a node must come to the disk. Add one to its zone, or drag `node-3` there.
      zh-Hant: 磁碟不能去找節點，就讓節點來找磁碟。在它的可用區加一個節點，或把 `node-3` 拖曳過去。
      zh-Hans: 磁盘不能去找节点，就让节点来找磁盘。在它的可用区加一个节点，或把 `node-3` 拖动过去。
    solution:
    - sim move-node node-3 us-east-1a
    why:
      en: >-
        Keep a node in every zone that holds a disk. To really leave a zone, you must copy the data, for example through
        a snapshot.
      zh-Hant: 每個有磁碟的可用區都要保留節點。真的要撤出某個可用區，就必須複製資料，例如透過快照。
      zh-Hans: 每个有磁盘的可用区都要保留节点。真的要撤出某个可用区，就必须复制数据，例如通过快照。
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
      containers:
      - name: db
        image: db:1
        resources:
          requests: {cpu: 500m, memory: 2Gi}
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
---
apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels:
    kubernetes.io/hostname: node-1
    topology.kubernetes.io/zone: us-east-1a
status:
  allocatable:
    {cpu: 16, memory: 64Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-2
  labels:
    kubernetes.io/hostname: node-2
    topology.kubernetes.io/zone: us-east-1a
status:
  allocatable:
    {cpu: 2, memory: 8Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-3
  labels:
    kubernetes.io/hostname: node-3
    topology.kubernetes.io/zone: us-east-1b
status:
  allocatable:
    {cpu: 8, memory: 32Gi, pods: 30}
