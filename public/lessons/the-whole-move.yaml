# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: the-whole-move
spec:
  title:
    en: The whole move, on your own
    zh-Hant: 獨力完成整個搬遷
    zh-Hans: 独力完成整个搬迁
  start:
    note:
      en: |-
        This is the move as it happens in real life, with every trap at once: a group with a fixed name, a Helm release,
        a disk in the zone that goes, and one more from the course on disks.

        `store-1` can refill an empty disk from its peer, and you have a maintenance window.
      zh-Hant: |-
        這是搬遷在現實中的樣子，所有陷阱一次到齊：名稱固定的群組、Helm release、位於即將撤掉的可用區裡的磁碟，還有一個來自磁碟課程的陷阱。

        `store-1` 可以從另一個副本把空磁碟補滿，而且你有一段維護時間可用。
      zh-Hans: |-
        这是搬迁在现实中的样子，所有陷阱一次到齐：名称固定的节点组、Helm release、位于即将撤掉的可用区里的磁盘，还有一个来自磁盘课程的陷阱。

        `store-1` 可以从另一个副本把空磁盘补满，而且你有一段维护时间可用。
    expect:
    - {disks: {}, by: zone, counts: {us-east-1a: 1, us-east-1c: 1}}
  steps:
  - run: terraform apply -auto-approve
    note:
      en: First, build things as they are today.
      zh-Hant: 先照現況把環境建立起來。
      zh-Hans: 先按现状把环境搭建起来。
    expect:
    - {nodes: {labels: {role: apps}}, by: zone, counts: [1, 1, 1]}
    - {pods: {workload: store, status: Ready}, count: 2}
  - run: cp two-zones.tfvars terraform.tfvars
    note:
      en: "The change: `us-east-1c` goes, and the chart moves to version 2."
      zh-Hant: 這次的變更：拿掉 `us-east-1c`，同時把 chart 升到第 2 版。
      zh-Hans: 这次的变更：拿掉 `us-east-1c`，同时把 chart 升到第 2 版。
  - run: terraform apply -auto-approve
    question:
      text:
        en: Which trap springs first?
        zh-Hant: 最先踩到的是哪個陷阱？
        zh-Hans: 最先踩到的是哪个陷阱？
      choices:
      - {en: The Helm timeout, zh-Hant: Helm 逾時, zh-Hans: Helm 超时}
      - {en: The 409, zh-Hant: "409", zh-Hans: "409"}
      - {en: The stranded disk, zh-Hant: 受困的磁碟, zh-Hans: 受困的磁盘}
      answer: 2
    why:
      en: The release depends on the group, so Terraform never got to it. Nothing has changed yet.
      zh-Hant: release 依賴這個群組，所以 Terraform 根本還沒輪到它。目前什麼都還沒變。
      zh-Hans: release 依赖这个节点组，所以 Terraform 根本还没轮到它。目前什么都还没变。
    expect:
    - {fails: true, prints: "StatusCode: 409"}
    - omits: context deadline exceeded
    - {pods: {workload: store, status: Ready}, count: 2, throughout: true}
  challenge:
    task:
      en: Take it from here to a clean plan, and leave nothing behind on the bill.
      zh-Hant: 從這裡一路做到計畫沒有任何變更，而且帳單上不留任何東西。
      zh-Hans: 从这里一路做到计划没有任何变更，而且账单上不留任何东西。
    goals:
    - text:
        en: The group has one node in `us-east-1a` and one in `us-east-1b`.
        zh-Hant: 群組在 `us-east-1a` 和 `us-east-1b` 各有一個節點。
        zh-Hans: 节点组在 `us-east-1a` 和 `us-east-1b` 各有一个节点。
      expect:
      - {nodes: {labels: {role: apps}, status: Ready}, by: zone, counts: {us-east-1a: 1, us-east-1b: 1}}
      - {events: {reason: NodeRemoved}, count: {min: 3}}
    - text:
        en: Both `store` pods are Ready, and `store-0` has kept its disk.
        zh-Hant: 兩個 `store` Pod 都是 Ready，而且 `store-0` 保住了它的磁碟。
        zh-Hans: 两个 `store` Pod 都是 Ready，而且 `store-0` 保住了它的磁盘。
      expect:
      - {pods: {workload: store, status: Ready}, count: 2}
      - volumes: {name: disk-a, claim: data-store-0, status: Bound}
      - {disks: {status: Attached}, count: 2}
    - text:
        en: "`terraform plan` finds nothing to change."
        zh-Hant: "`terraform plan` 找不到任何要變更的東西。"
        zh-Hans: "`terraform plan` 找不到任何要变更的东西。"
      after:
      - terraform plan
      expect:
      - omits: "Plan:"
      - prints: No changes.
    - text:
        en: No orphaned disk or `Released` volume is left.
        zh-Hant: 沒有留下無主的磁碟或 `Released` 的 PV。
        zh-Hans: 没有留下无主的磁盘或 `Released` 的 PV。
      expect:
      - {disks: {status: Orphaned}, count: 0}
      - {volumes: {status: Released}, count: 0}
    hints:
    - en: Delete the group by hand, and wait until it is gone.
      zh-Hant: 手動刪除群組，並等到它完全消失。
      zh-Hans: 手动删除节点组，并等到它完全消失。
    - en: >-
        `data-store-1` has to go, and its successor needs a class. Compare `kubectl get storageclass` with `gp3.yaml`.
      zh-Hant: "`data-store-1` 必須刪除，而接替的 PVC 需要 StorageClass。比對一下 `kubectl get storageclass` 和 `gp3.yaml`。"
      zh-Hans: "`data-store-1` 必须删除，而接替的 PVC 需要 StorageClass。对比一下 `kubectl get storageclass` 和 `gp3.yaml`。"
    - en: Under `Retain`, the old volume and the old disk each need a deletion.
      zh-Hant: 在 `Retain` 之下，舊的 PV 和舊的磁碟要各刪一次。
      zh-Hans: 在 `Retain` 之下，旧的 PV 和旧的磁盘要各删一次。
    solution:
    - aws eks delete-nodegroup --cluster-name prod --nodegroup-name apps
    - aws eks wait nodegroup-deleted --cluster-name prod --nodegroup-name apps
    - kubectl apply -f gp3.yaml
    - kubectl delete pvc data-store-1
    - terraform apply -auto-approve
    - kubectl delete pv disk-c
    - aws ec2 delete-volume --volume-id vol-0ccc3333
    why:
      en: >-
        Done in the right order, it takes one apply and no timeout. To rehearse your own move, paste your Terraform and
        manifests into the playground.
      zh-Hant: 順序對了，只要套用一次，也不會逾時。想演練你自己的搬遷，把你的 Terraform 和設定檔貼到實驗場就行了。
      zh-Hans: 顺序对了，只要应用一次，也不会超时。想演练你自己的搬迁，把你的 Terraform 和配置文件贴到实验场就行了。
  files:
    main.tf: |
      variable "zones" {
        default = ["us-east-1a", "us-east-1b", "us-east-1c"]
      }

      variable "chart" {
        default = "./chart-v1"
      }

      resource "aws_eks_node_group" "apps" {
        cluster_name    = "prod"
        node_group_name = "apps"
        node_role_arn   = "arn:aws:iam::123456789012:role/nodes"
        instance_types  = ["m5.large"]
        labels          = { role = "apps" }

        # Skewlab takes a zone's name for its subnet.
        subnet_ids = var.zones

        scaling_config {
          min_size     = 2
          desired_size = length(var.zones)
          max_size     = 3
        }

        lifecycle {
          create_before_destroy = true
        }
      }

      resource "helm_release" "store" {
        name       = "store"
        chart      = var.chart
        depends_on = [aws_eks_node_group.apps]
      }
    gp3.yaml: |
      apiVersion: storage.k8s.io/v1
      kind: StorageClass
      metadata:
        name: gp3
      provisioner: ebs.csi.aws.com
      volumeBindingMode: WaitForFirstConsumer
      reclaimPolicy: Retain
    two-zones.tfvars: |
      zones = ["us-east-1a", "us-east-1b"]
      chart = "./chart-v2"
    chart-v1/Chart.yaml: |
      {apiVersion: v2, name: store, version: 1.0.0}
    chart-v1/templates/store.yaml: |
      apiVersion: apps/v1
      kind: StatefulSet
      metadata:
        name: store
      spec:
        replicas: 2
        serviceName: store
        selector:
          matchLabels: {app: store}
        template:
          metadata:
            labels: {app: store}
          spec:
            nodeSelector: {role: apps}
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
    chart-v2/Chart.yaml: |
      {apiVersion: v2, name: store, version: 2.0.0}
    chart-v2/templates/store.yaml: |
      apiVersion: apps/v1
      kind: StatefulSet
      metadata:
        name: store
      spec:
        replicas: 2
        serviceName: store
        selector:
          matchLabels: {app: store}
        template:
          metadata:
            labels: {app: store}
          spec:
            nodeSelector: {role: apps}
            containers:
            - name: store
              image: store:2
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
apiVersion: v1
kind: PersistentVolume
metadata:
  name: disk-a
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 100Gi}
  storageClassName: gp3
  persistentVolumeReclaimPolicy: Retain
  csi:
    driver: ebs.csi.aws.com
    volumeHandle: vol-0aaa1111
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
  name: data-store-0
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: gp3
  volumeName: disk-a
  resources:
    requests: {storage: 100Gi}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: disk-c
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 100Gi}
  storageClassName: gp3
  persistentVolumeReclaimPolicy: Retain
  csi:
    driver: ebs.csi.aws.com
    volumeHandle: vol-0ccc3333
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions:
        - key: topology.kubernetes.io/zone
          operator: In
          values: [us-east-1c]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data-store-1
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: gp3
  volumeName: disk-c
  resources:
    requests: {storage: 100Gi}
---
apiVersion: v1
kind: Node
metadata:
  name: system
  labels:
    kubernetes.io/hostname: system
    topology.kubernetes.io/zone: us-east-1a
status:
  allocatable:
    {cpu: 2, memory: 4Gi, pods: 30}
