# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: binding-mode
spec:
  title:
    en: Immediate or WaitForFirstConsumer
    zh-Hant: Immediate 與 WaitForFirstConsumer
    zh-Hans: Immediate 与 WaitForFirstConsumer
  start:
    note:
      en: |-
        A StorageClass decides **when** a disk is made. `Immediate`, the default, makes it as soon as the claim exists.
        `WaitForFirstConsumer` waits until the pod has a node.

        This class is `Immediate`. A `db` pod needs 4Gi of memory, which `node-b` does not have.
      zh-Hant: |-
        StorageClass 決定磁碟**何時**建立。預設的 `Immediate` 在 PVC 一出現就建立；`WaitForFirstConsumer` 則等到 Pod 有了節點才建立。

        這個 StorageClass 是 `Immediate`。每個 `db` Pod 需要 4Gi 記憶體，而 `node-b` 沒有這麼多。
      zh-Hans: |-
        StorageClass 决定磁盘**何时**创建。默认的 `Immediate` 在 PVC 一出现就创建；`WaitForFirstConsumer` 则等到 Pod 有了节点才创建。

        这个 StorageClass 是 `Immediate`。每个 `db` Pod 需要 4Gi 内存，而 `node-b` 没有这么多。
    expect:
    - {disks: {}, count: 0}
  steps:
  - run: kubectl scale statefulset db --replicas=1
    question:
      text:
        en: Two of the three nodes have room. Is `db-0` sure to run?
        zh-Hant: 三個節點中有兩個放得下。`db-0` 一定能執行嗎？
        zh-Hans: 三个节点中有两个放得下。`db-0` 一定能运行吗？
      choices:
      - en: Yes, the scheduler picks one of the two
        zh-Hant: 一定，排程器會從兩個之中挑一個
        zh-Hans: 一定，调度器会从两个之中挑一个
      - en: No, it depends on where the disk is made
        zh-Hant: 不一定，要看磁碟建立在哪裡
        zh-Hans: 不一定，要看磁盘创建在哪里
      answer: 2
    why:
      en: >-
        The provisioner chose `us-east-1b`, from a hash of the claim's name, and knew nothing of the pod. The pod has to
        follow its disk, and does not fit there.
      zh-Hant: 佈建程式依 PVC 名稱的雜湊值選了 `us-east-1b`，對 Pod 一無所知。Pod 只能跟著磁碟走，而那裡放不下它。
      zh-Hans: 制备器（provisioner）按 PVC 名称的哈希值选了 `us-east-1b`，对 Pod 一无所知。Pod 只能跟着磁盘走，而那里放不下它。
    expect:
    - {disks: {zone: us-east-1b}, count: 1}
    - {pods: {workload: db, status: Pending, message: "1 Insufficient memory, 2 node(s) didn't match PersistentVolume's node affinity"}, count: 1}
  - run: kubectl replace --force -f wait.yaml
    note:
      en: The mode of a class cannot be edited, so the class is replaced with one that waits.
      zh-Hant: StorageClass 的模式不能修改，所以改用一個會等待的來取代它。
      zh-Hans: StorageClass 的模式不能修改，所以改用一个会等待的来取代它。
    question:
      text:
        en: Does that start `db-0`?
        zh-Hant: 這樣 `db-0` 就會啟動嗎？
        zh-Hans: 这样 `db-0` 就会启动吗？
      choices:
      - {en: "Yes", zh-Hant: 會, zh-Hans: 会}
      - {en: "No", zh-Hant: 不會, zh-Hans: 不会}
      answer: 2
    why:
      en: The mode matters only while a disk is being made. This disk exists already.
      zh-Hant: 這個模式只在建立磁碟的當下起作用，而這顆磁碟已經存在了。
      zh-Hans: 这个模式只在创建磁盘的当下起作用，而这块磁盘已经存在了。
    expect:
    - {pods: {workload: db, status: Pending}, count: 1}
    - run: kubectl get storageclass gp3 -o jsonpath='{.volumeBindingMode}'
      equals: "WaitForFirstConsumer"
  - run: kubectl scale statefulset db --replicas=2
    question:
      text:
        en: Where is the disk of `db-1` made?
        zh-Hant: "`db-1` 的磁碟會建立在哪裡？"
        zh-Hans: "`db-1` 的磁盘会创建在哪里？"
      choices:
      - en: In the zone of a node that the pod fits
        zh-Hant: 在放得下這個 Pod 的節點所在的可用區
        zh-Hans: 在放得下这个 Pod 的节点所在的可用区
      - {en: Beside the disk of `db-0`, zh-Hant: 和 `db-0` 的磁碟同一區, zh-Hans: 和 `db-0` 的磁盘同一区}
      - {en: In any of the three zones, zh-Hant: 三個可用區都有可能, zh-Hans: 三个可用区都有可能}
      answer: 1
    why:
      en: >-
        This time the scheduler chose first, and the disk followed the pod. That happens once: from now on, this disk
        too pins its pod.
      zh-Hant: 這次是排程器先選，磁碟跟著 Pod 走。但僅此一次：從現在起，這顆磁碟也會把它的 Pod 釘住。
      zh-Hans: 这次是调度器先选，磁盘跟着 Pod 走。但仅此一次：从现在起，这块磁盘也会把它的 Pod 钉住。
    expect:
    - {pods: {status: Ready, name: db-1}, count: 1}
    - {disks: {zone: us-east-1b}, count: 1}
    - {disks: {}, count: 2}
  challenge:
    task:
      en: "`db-0` has never run, so its disk is empty. Get it running on the nodes that you have."
      zh-Hant: "`db-0` 從來沒有執行過，所以它的磁碟是空的。用現有的節點讓它執行起來。"
      zh-Hans: "`db-0` 从来没有运行过，所以它的磁盘是空的。用现有的节点让它运行起来。"
    goals:
    - text:
        en: Both pods are Ready, each with a disk and 4Gi of memory.
        zh-Hant: 兩個 Pod 都是 Ready，各有一顆磁碟和 4Gi 記憶體。
        zh-Hans: 两个 Pod 都是 Ready，各有一块磁盘和 4Gi 内存。
      expect:
      - {pods: {workload: db, status: Ready}, count: 2}
      - {disks: {status: Attached}, count: 2}
      - run: kubectl get pods -o jsonpath='{.items[*].spec.containers[0].resources.requests.memory}'
        equals: "4Gi 4Gi"
    - text:
        en: The nodes are as they were.
        zh-Hant: 節點維持原樣。
        zh-Hans: 节点维持原样。
      expect:
      - run: kubectl get nodes -o jsonpath='{.items[*].status.allocatable.memory}'
        equals: "16Gi 2Gi 16Gi"
      - {nodes: {}, by: zone, counts: [1, 1, 1]}
      - nodes: {name: node-b, zone: us-east-1b}
    hints:
    - en: Deleting the pod changes nothing, since its claim stays.
      zh-Hant: 刪除 Pod 沒有用，因為它的 PVC 還在。
      zh-Hans: 删除 Pod 没有用，因为它的 PVC 还在。
    - en: A StatefulSet makes a new claim for a pod that has lost its own.
      zh-Hant: Pod 的 PVC 不見了，StatefulSet 會替它建立新的。
      zh-Hans: Pod 的 PVC 不见了，StatefulSet 会为它创建新的。
    solution:
    - kubectl delete pvc data-db-0
    why:
      en: In a cluster with several zones, a class for zonal disks should always be `WaitForFirstConsumer`.
      zh-Hant: 在跨多個可用區的叢集裡，這類磁碟的 StorageClass 應該一律使用 `WaitForFirstConsumer`。
      zh-Hans: 在跨多个可用区的集群里，这类磁盘的 StorageClass 应该一律使用 `WaitForFirstConsumer`。
  files:
    wait.yaml: |
      apiVersion: storage.k8s.io/v1
      kind: StorageClass
      metadata:
        name: gp3
      provisioner: ebs.csi.aws.com
      volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: gp3
provisioner: ebs.csi.aws.com
volumeBindingMode: Immediate
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: db
spec:
  replicas: 0
  serviceName: db
  podManagementPolicy: Parallel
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
          requests: {cpu: 500m, memory: 4Gi}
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
apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels:
    kubernetes.io/hostname: node-a
    topology.kubernetes.io/zone: us-east-1a
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-b
  labels:
    kubernetes.io/hostname: node-b
    topology.kubernetes.io/zone: us-east-1b
status:
  allocatable:
    {cpu: 2, memory: 2Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-c
  labels:
    kubernetes.io/hostname: node-c
    topology.kubernetes.io/zone: us-east-1c
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
