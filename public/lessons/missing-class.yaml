# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: missing-class
spec:
  title:
    en: The StorageClass that only a clean install misses
    zh-Hant: 全新安裝才發現少了 StorageClass
    zh-Hans: 全新安装才发现少了 StorageClass
  start:
    note:
      en: |-
        `db` gets its disks from the class `gp3`. Someone made that class by hand long ago, and it is in nobody's
        repository.

        A new EKS cluster has no class of that name.
      zh-Hant: |-
        `db` 的磁碟來自名為 `gp3` 的 StorageClass。它是很久以前有人手動建立的，不在任何人的版本庫裡。

        新的 EKS 叢集並沒有這個名字的 StorageClass。
      zh-Hans: |-
        `db` 的磁盘来自名为 `gp3` 的 StorageClass。它是很久以前有人手动创建的，不在任何人的版本库里。

        新的 EKS 集群并没有这个名字的 StorageClass。
    expect:
    - {pods: {workload: db, status: Ready}, count: 1}
  steps:
  - run: kubectl delete storageclass gp3
    question:
      text:
        en: The class is lost in a clean-up. What happens to `db-0`?
        zh-Hant: 這個 StorageClass 在一次清理中被刪掉了。`db-0` 會怎樣？
        zh-Hans: 这个 StorageClass 在一次清理中被删掉了。`db-0` 会怎样？
      choices:
      - {en: It loses its disk, zh-Hant: 失去它的磁碟, zh-Hans: 失去它的磁盘}
      - {en: Nothing, zh-Hant: 沒有任何影響, zh-Hans: 没有任何影响}
      - en: The deletion is refused, as the class is in use
        zh-Hant: 刪除會被拒絕，因為它還在使用中
        zh-Hans: 删除会被拒绝，因为它还在使用中
      answer: 2
    why:
      en: A class is a recipe for making disks. A disk that exists works without it, though it can no longer be resized.
      zh-Hant: StorageClass 只是製作磁碟的配方。已經存在的磁碟少了它照樣能用，只是不能再擴充容量。
      zh-Hans: StorageClass 只是制作磁盘的配方。已经存在的磁盘少了它照样能用，只是不能再扩容。
    expect:
    - {pods: {workload: db, status: Ready}, count: 1, throughout: true}
    - fails: false
  - run: kubectl delete pod db-0
    question:
      text:
        en: Does a restart bring the loss to light?
        zh-Hant: 重新啟動會讓問題浮現嗎？
        zh-Hans: 重启会让问题浮现吗？
      choices:
      - {en: "Yes, the pod stays Pending", zh-Hant: 會，Pod 停在 Pending, zh-Hans: 会，Pod 停在 Pending}
      - {en: "No, the pod comes back", zh-Hant: 不會，Pod 照樣回來, zh-Hans: 不会，Pod 照样回来}
      answer: 2
    why:
      en: The new pod uses the old claim. Restarts, upgrades and drains all pass, for months.
      zh-Hant: 新的 Pod 沿用舊的 PVC。重新啟動、升級、排空都安然無恙，可以這樣過好幾個月。
      zh-Hans: 新的 Pod 沿用旧的 PVC。重启、升级、排空都安然无恙，可以这样过好几个月。
    expect:
    - {pods: {workload: db, status: Ready}, count: 1}
    - {disks: {}, count: 1}
  - run: kubectl apply -n staging -f db.yaml
    question:
      text:
        en: The very same manifest is installed in a new namespace. What happens?
        zh-Hant: 把完全相同的設定檔安裝到新的命名空間。會發生什麼事？
        zh-Hans: 把完全相同的配置文件安装到新的命名空间。会发生什么事？
      choices:
      - {en: The pod stays Pending, zh-Hant: Pod 停在 Pending, zh-Hans: Pod 停在 Pending}
      - en: It gets a disk from the default class, `gp2`
        zh-Hant: 它從預設的 `gp2` 拿到磁碟
        zh-Hans: 它从默认的 `gp2` 拿到磁盘
      - {en: "`kubectl apply` fails", zh-Hant: "`kubectl apply` 失敗", zh-Hans: "`kubectl apply` 失败"}
      answer: 1
    why:
      en: >-
        A new claim needs the recipe. The default class serves only claims that name none. The cause is in the events of
        the **claim**, and the pod says only that it is unbound.
      zh-Hant: 新的 PVC 需要配方，而預設的 StorageClass 只服務沒有指定名稱的 PVC。原因寫在 **PVC** 的事件裡，Pod 只會說它的 PVC 還沒綁定。
      zh-Hans: 新的 PVC 需要配方，而默认的 StorageClass 只服务没有指定名称的 PVC。原因写在 **PVC** 的事件里，Pod 只会说它的 PVC 还没绑定。
    expect:
    - fails: false
    - {pods: {workload: db, namespace: staging, status: Pending, message: unbound immediate PersistentVolumeClaims}, count: 1}
    - events: {kind: PersistentVolumeClaim, message: '"gp3" not found'}
  challenge:
    task:
      en: Repair staging, and also the failure that production has not met yet.
      zh-Hant: 修好 staging，也修好正式環境還沒遇上的那個問題。
      zh-Hans: 修好 staging，也修好生产环境还没遇上的那个问题。
    goals:
    - text:
        en: "`db-0` is Ready in both namespaces."
        zh-Hant: 兩個命名空間的 `db-0` 都是 Ready。
        zh-Hans: 两个命名空间的 `db-0` 都是 Ready。
      expect:
      - pods: {workload: db, status: Ready, namespace: staging}
      - pods: {workload: db, status: Ready, namespace: default}
      - claims: {namespace: staging, status: Bound}
    - text:
        en: Production can scale to 2, with a disk each.
        zh-Hant: 正式環境可以擴充到 2 個，各有一顆磁碟。
        zh-Hans: 生产环境可以扩容到 2 个，各有一块磁盘。
      after:
      - kubectl scale statefulset db --replicas=2
      expect:
      - {pods: {workload: db, status: Ready, namespace: default}, count: 2}
      - {claims: {namespace: default, status: Bound}, count: 2}
    hints:
    - en: The class of a claim cannot be changed, and nor can the claim templates of a StatefulSet.
      zh-Hant: PVC 的 StorageClass 不能修改，StatefulSet 的 PVC 範本也不能。
      zh-Hans: PVC 的 StorageClass 不能修改，StatefulSet 的 PVC 模板也不能。
    - en: "Someone found a copy of the class: `old-backup.yaml`."
      zh-Hant: 有人找到了這個 StorageClass 的備份：`old-backup.yaml`。
      zh-Hans: 有人找到了这个 StorageClass 的备份：`old-backup.yaml`。
    solution:
    - kubectl apply -f old-backup.yaml
    why:
      en: >-
        A running cluster does not prove that you could build it again. Keep classes in the same repository as the
        workloads that name them.
      zh-Hant: 叢集正常運作，不代表你有辦法把它重建出來。請把 StorageClass 和用到它的工作負載放在同一個版本庫。
      zh-Hans: 集群正常运行，不代表你有办法把它重建出来。请把 StorageClass 和用到它的工作负载放在同一个版本库。
  files:
    db.yaml: |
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
              requests: {storage: 100Gi}
    old-backup.yaml: |
      apiVersion: storage.k8s.io/v1
      kind: StorageClass
      metadata:
        name: gp3
      provisioner: ebs.csi.aws.com
      volumeBindingMode: WaitForFirstConsumer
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
        requests: {storage: 100Gi}
---
apiVersion: v1
kind: Namespace
metadata:
  name: staging
---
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
  name: gp2
  annotations:
    storageclass.kubernetes.io/is-default-class: "true"
provisioner: ebs.csi.aws.com
volumeBindingMode: WaitForFirstConsumer
parameters: {type: gp2}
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
    {cpu: 4, memory: 16Gi, pods: 30}
