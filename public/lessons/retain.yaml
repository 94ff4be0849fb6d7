# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: retain
spec:
  title:
    en: Retain, Released and the bill
    zh-Hant: Retain、Released 與帳單
    zh-Hans: Retain、Released 与账单
  start:
    note:
      en: |-
        The reclaim policy says what becomes of a disk when its claim is deleted. `Delete` destroys it, and `Retain`
        keeps it.

        `db-0` has a 500Gi disk under `Retain`, which costs $40 a month.
      zh-Hant: |-
        回收政策決定 PVC 被刪除之後磁碟的下場。`Delete` 會銷毀它，`Retain` 會保留它。

        `db-0` 有一顆 500Gi、政策為 `Retain` 的磁碟，每個月要 40 美元。
      zh-Hans: |-
        回收策略决定 PVC 被删除之后磁盘的下场。`Delete` 会销毁它，`Retain` 会保留它。

        `db-0` 有一块 500Gi、策略为 `Retain` 的磁盘，每个月要 40 美元。
    expect:
    - {pods: {workload: db, status: Ready}, count: 1}
    - {disks: {}, count: 1}
  steps:
  - run: kubectl scale statefulset db --replicas=0
    note:
      en: The database is shut down.
      zh-Hant: 先把資料庫關掉。
      zh-Hans: 先把数据库关掉。
    why:
      en: The claim outlives the pod, and so does the disk.
      zh-Hant: Pod 不在了，PVC 還在，磁碟也還在。
      zh-Hans: Pod 不在了，PVC 还在，磁盘也还在。
    expect:
    - {claims: {status: Bound}, count: 1}
    - {disks: {status: Detached}, count: 1}
  - run: kubectl delete pvc data-db-0
    note:
      en: Then its claim is deleted.
      zh-Hant: 接著刪除它的 PVC。
      zh-Hans: 接着删除它的 PVC。
    why:
      en: "The volume is now `Released`: its claim is gone, and its data is kept."
      zh-Hant: 這個 PV 現在是 `Released`：PVC 不在了，資料仍然保留。
      zh-Hans: 这个 PV 现在是 `Released`：PVC 不在了，数据仍然保留。
    expect:
    - volumes: {name: old-data, status: Released}
  - run: kubectl scale statefulset db --replicas=1
    question:
      text:
        en: The new claim has the same name as the old. Which disk does it get?
        zh-Hant: 新的 PVC 和舊的同名。它會拿到哪顆磁碟？
        zh-Hans: 新的 PVC 和旧的同名。它会拿到哪块磁盘？
      choices:
      - {en: "The old one, with its data", zh-Hant: 舊的那顆，資料都在, zh-Hans: 旧的那块，数据都在}
      - {en: "None: it stays Pending", zh-Hant: 都拿不到，停在 Pending, zh-Hans: 都拿不到，停在 Pending}
      - {en: "A new, empty one", zh-Hant: 一顆全新的空磁碟, zh-Hans: 一块全新的空磁盘}
      answer: 3
    why:
      en: >-
        A `Released` volume is still reserved for the very claim that was deleted, and no other is given it. You now pay
        for two disks.
      zh-Hant: "`Released` 的 PV 仍然保留給被刪除的那一個 PVC，不會交給任何別的 PVC。現在你要付兩顆磁碟的錢。"
      zh-Hans: "`Released` 的 PV 仍然保留给被删除的那一个 PVC，不会交给任何别的 PVC。现在你要付两块磁盘的钱。"
    expect:
    - {pods: {workload: db, status: Ready}, count: 1}
    - {disks: {}, count: 2}
    - volumes: {name: old-data, status: Released}
  - run: kubectl delete pv old-data
    question:
      text:
        en: The old data is not needed, so the volume is deleted. How many disks are billed?
        zh-Hant: 舊資料用不到了，於是刪除這個 PV。現在有幾顆磁碟在計費？
        zh-Hans: 旧数据用不到了，于是删除这个 PV。现在有几块磁盘在计费？
      choices:
      - "1"
      - "2"
      answer: 2
    why:
      en: >-
        Under `Retain`, that removes only Kubernetes' record of the disk. It is still in your AWS account, and no
        `kubectl` command will show it again.
      zh-Hant: 在 `Retain` 之下，這只會移除 Kubernetes 對這顆磁碟的紀錄。它仍然在你的 AWS 帳號裡，而且再也沒有任何 `kubectl` 指令看得到它。
      zh-Hans: 在 `Retain` 之下，这只会移除 Kubernetes 对这块磁盘的记录。它仍然在你的 AWS 账号里，而且再也没有任何 `kubectl` 命令看得到它。
    expect:
    - {volumes: {}, count: 1}
    - {disks: {}, count: 2}
    - {disks: {status: Orphaned}, count: 1}
  challenge:
    task:
      en: Stop paying for the old disk.
      zh-Hant: 別再替舊磁碟付錢。
      zh-Hans: 别再为旧磁盘付钱。
    goals:
    - text:
        en: Only one disk is left.
        zh-Hant: 只剩下一顆磁碟。
        zh-Hans: 只剩下一块磁盘。
      expect:
      - {disks: {}, count: 1}
    - text:
        en: "`db-0` is Ready on it."
        zh-Hant: "`db-0` 使用這顆磁碟，而且是 Ready。"
        zh-Hans: "`db-0` 使用这块磁盘，而且是 Ready。"
      expect:
      - {pods: {workload: db, status: Ready}, count: 1}
      - disks: {status: Attached, claim: data-db-0}
    hints:
    - en: "Ask the cloud: `aws ec2 describe-volumes --filters Name=status,Values=available`."
      zh-Hant: 去問雲端：`aws ec2 describe-volumes --filters Name=status,Values=available`。
      zh-Hans: 去问云端：`aws ec2 describe-volumes --filters Name=status,Values=available`。
    - en: "`aws ec2 delete-volume` takes the id."
      zh-Hant: 把磁碟的 ID 交給 `aws ec2 delete-volume`。
      zh-Hans: 把磁盘的 ID 交给 `aws ec2 delete-volume`。
    solution:
    - aws ec2 delete-volume --volume-id vol-0a1b2c3d
    why:
      en: >-
        `Retain` is the safe choice for data. Its price is that clearing up takes two deletions by hand: the volume, and
        the disk.
      zh-Hant: 對資料來說，`Retain` 是安全的選擇。代價是清理時得手動刪兩次：一次是 PV，一次是磁碟。
      zh-Hans: 对数据来说，`Retain` 是安全的选择。代价是清理时得手动删两次：一次是 PV，一次是磁盘。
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
          requests: {cpu: 500m, memory: 512Mi}
        volumeMounts:
        - {name: data, mountPath: /data}
  volumeClaimTemplates:
  - metadata:
      name: data
    spec:
      accessModes: [ReadWriteOnce]
      storageClassName: gp3
      resources:
        requests: {storage: 500Gi}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: gp3
provisioner: ebs.csi.aws.com
volumeBindingMode: WaitForFirstConsumer
reclaimPolicy: Retain
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: old-data
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 500Gi}
  storageClassName: gp3
  persistentVolumeReclaimPolicy: Retain
  csi:
    driver: ebs.csi.aws.com
    volumeHandle: vol-0a1b2c3d
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions:
        - key: topology.kubernetes.io/zone
          operator: In
          values: [us-east-1a]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data-db-0
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: gp3
  volumeName: old-data
  resources:
    requests: {storage: 500Gi}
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
