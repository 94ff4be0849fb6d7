# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: helm-timeout
spec:
  title:
    en: "The move, part 3: the Helm timeout"
    zh-Hant: 搬遷（三）：Helm 逾時
    zh-Hans: 搬迁（三）：Helm 超时
  start:
    note:
      en: |-
        Now with disks. Terraform also installs `store`, a StatefulSet, through Helm. Its two disks are in `us-east-1a`
        and `us-east-1c`, and each holds a full copy of the data.

        This group is destroyed before it is made again, so there will be no 409.
      zh-Hant: |-
        這次加上了磁碟。Terraform 另外透過 Helm 安裝 `store` 這個 StatefulSet。它的兩顆磁碟分別在 `us-east-1a` 和 `us-east-1c`，各自存有一份完整的資料。

        這個群組會先銷毀再重建，所以不會遇到 409。
      zh-Hans: |-
        这次加上了磁盘。Terraform 另外通过 Helm 安装 `store` 这个 StatefulSet。它的两块磁盘分别在 `us-east-1a` 和 `us-east-1c`，各自存有一份完整的数据。

        这个节点组会先销毁再重建，所以不会遇到 409。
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
        en: How does the apply end?
        zh-Hant: 這次套用的結果是什麼？
        zh-Hans: 这次应用的结果是什么？
      choices:
      - {en: It succeeds, zh-Hant: 成功, zh-Hans: 成功}
      - {en: The node group fails, zh-Hant: 節點群組失敗, zh-Hans: 节点组失败}
      - {en: The Helm release times out, zh-Hant: Helm release 逾時, zh-Hans: Helm release 超时}
      answer: 3
    why:
      en: >-
        The group was replaced, and left a disk behind in `us-east-1c`. Helm waited five minutes for `store-1`. Its
        error, `context deadline exceeded`, mentions neither the pod nor the disk.
      zh-Hant: 群組替換好了，卻把一顆磁碟留在 `us-east-1c`。Helm 等了 `store-1` 五分鐘。它的錯誤訊息 `context deadline exceeded` 既沒提到 Pod，也沒提到磁碟。
      zh-Hans: 节点组替换好了，却把一块磁盘留在 `us-east-1c`。Helm 等了 `store-1` 五分钟。它的错误消息 `context deadline exceeded` 既没提到 Pod，也没提到磁盘。
    expect:
    - {fails: true, prints: context deadline exceeded}
    - {pods: {name: store-1, status: Pending, message: didn't match PersistentVolume's node affinity}, count: 1}
    - {nodes: {zone: us-east-1c}, count: 0}
  - run: terraform plan
    note:
      en: Ask Terraform what is left to do.
      zh-Hant: 問問 Terraform 還有什麼沒做。
      zh-Hans: 问问 Terraform 还有什么没做。
    why:
      en: Only the release is left. Besides the new chart, the plan has `status = "failed" -> "deployed"`.
      zh-Hant: 只剩下 release 要更新。除了新的 chart，計畫裡還有 `status = "failed" -> "deployed"`。
      zh-Hans: 只剩下 release 要更新。除了新的 chart，计划里还有 `status = "failed" -> "deployed"`。
    expect:
    - prints: '"failed" -> "deployed"'
    - prints: "0 to add, 1 to change"
  - run: terraform apply -auto-approve
    question:
      text:
        en: The cluster has the new chart already, so that looks like a mere correction. What does applying it do?
        zh-Hant: 叢集裡已經是新的 chart 了，所以這看起來只是更正一下狀態。套用它會怎樣？
        zh-Hans: 集群里已经是新的 chart 了，所以这看起来只是更正一下状态。应用它会怎样？
      choices:
      - en: It upgrades again, and times out again
        zh-Hant: 再升級一次，然後再逾時一次
        zh-Hans: 再升级一次，然后再超时一次
      - {en: "It sets the status, at once", zh-Hant: 立刻把狀態改好, zh-Hans: 立刻把状态改好}
      - {en: It rolls back to version 1, zh-Hant: 退回第 1 版, zh-Hans: 退回第 1 版}
      answer: 1
    why:
      en: >-
        It is a real upgrade, with a new revision and a new wait. No timeout is long enough for a pod that cannot be
        scheduled.
      zh-Hant: 這是一次真正的升級，有新的修訂版本，也要重新等待。對無法排程的 Pod 來說，逾時設多長都不夠。
      zh-Hans: 这是一次真正的升级，有新的修订版本，也要重新等待。对无法调度的 Pod 来说，超时设多长都不够。
    expect:
    - {fails: true, prints: context deadline exceeded}
    - run: kubectl get pod store-1 -o jsonpath='{.status.phase}'
      equals: "Pending"
  challenge:
    task:
      en: "`store-1` can refill an empty disk from its peer. Finish the move."
      zh-Hant: "`store-1` 可以從另一個副本把空磁碟補滿。完成這次搬遷。"
      zh-Hans: "`store-1` 可以从另一个副本把空磁盘补满。完成这次搬迁。"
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
    hints:
    - en: The pod is tied to `us-east-1c` by its claim, `data-store-1`.
      zh-Hant: 把 Pod 綁在 `us-east-1c` 的是它的 PVC：`data-store-1`。
      zh-Hans: 把 Pod 绑在 `us-east-1c` 的是它的 PVC：`data-store-1`。
    - en: Once both pods run, the release still has to be applied.
      zh-Hant: 兩個 Pod 都執行之後，還是得再套用一次 release。
      zh-Hans: 两个 Pod 都运行之后，还是得再应用一次 release。
    solution:
    - kubectl delete pvc data-store-1
    - terraform apply -auto-approve
    why:
      en: >-
        When Helm times out, look for the pod that is not Ready. And before you drop a zone, list the disks in it. The
        one that `Retain` kept in `us-east-1c` is still on the bill.
      zh-Hant: Helm 逾時的時候，去找那個不是 Ready 的 Pod。而在撤掉一個可用區之前，先列出裡面有哪些磁碟。`Retain` 留在 `us-east-1c` 的那一顆還在計費。
      zh-Hans: Helm 超时的时候，去找那个不是 Ready 的 Pod。而在撤掉一个可用区之前，先列出里面有哪些磁盘。`Retain` 留在 `us-east-1c` 的那一块还在计费。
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
      }

      resource "helm_release" "store" {
        name       = "store"
        chart      = var.chart
        depends_on = [aws_eks_node_group.apps]
      }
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
