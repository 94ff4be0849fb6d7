# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: replacement-and-409
spec:
  title:
    en: "The move, part 1: replacement and the 409"
    zh-Hant: 搬遷（一）：替換與 409
    zh-Hans: 搬迁（一）：替换与 409
  start:
    note:
      en: |-
        Terraform manages a node group named `apps`, over three zones, in `main.tf`. `web` is waiting for its nodes, and
        may not use the node `system`.

        The group has `create_before_destroy`, as every group of the usual EKS module does. You want it in two zones.
      zh-Hant: |-
        Terraform 在 `main.tf` 裡管理一個名為 `apps`、橫跨三個可用區的節點群組。`web` 正在等它的節點，而且不能使用 `system` 這個節點。

        這個群組設了 `create_before_destroy`，常用的 EKS 模組對每個群組都是這麼設的。你想把它縮減成兩個可用區。
      zh-Hans: |-
        Terraform 在 `main.tf` 里管理一个名为 `apps`、横跨三个可用区的节点组。`web` 正在等它的节点，而且不能使用 `system` 这个节点。

        这个节点组设了 `create_before_destroy`，常用的 EKS 模块对每个节点组都是这么设的。你想把它缩减为两个可用区。
    expect:
    - {pods: {workload: web, status: Pending}, count: 3}
  steps:
  - run: terraform apply -auto-approve
    note:
      en: First, build things as they are today.
      zh-Hant: 先照現況把環境建立起來。
      zh-Hans: 先按现状把环境搭建起来。
    expect:
    - {nodes: {labels: {role: apps}}, by: zone, counts: [1, 1, 1]}
    - {pods: {workload: web, status: Ready}, count: 3}
  - run: cp two-zones.tfvars terraform.tfvars
    note:
      en: "The change: `us-east-1c` leaves the list of zones."
      zh-Hant: 這次的變更：把 `us-east-1c` 從可用區清單中拿掉。
      zh-Hans: 这次的变更：把 `us-east-1c` 从可用区清单中拿掉。
  - run: terraform plan
    question:
      text:
        en: What does Terraform plan?
        zh-Hant: Terraform 會提出什麼計畫？
        zh-Hans: Terraform 会提出什么计划？
      choices:
      - {en: To update the group in place, zh-Hant: 就地更新群組, zh-Hans: 就地更新节点组}
      - {en: To remove one node, zh-Hant: 移除一個節點, zh-Hans: 移除一个节点}
      - {en: To replace the whole group, zh-Hant: 替換整個群組, zh-Hans: 替换整个节点组}
      answer: 3
    why:
      en: >-
        EKS cannot change the subnets of a group. `+/-` means that the new group is to be created first, and the old one
        destroyed after.
      zh-Hant: EKS 無法修改群組的子網路。`+/-` 表示先建立新的群組，再銷毀舊的。
      zh-Hans: EKS 无法修改节点组的子网。`+/-` 表示先创建新的节点组，再销毁旧的。
    expect:
    - prints: "# forces replacement"
    - prints: +/- resource
  - run: terraform apply -auto-approve
    question:
      text:
        en: The plan is applied. What happens?
        zh-Hant: 套用這個計畫。會發生什麼事？
        zh-Hans: 应用这个计划。会发生什么事？
      choices:
      - {en: "It fails, and nothing changes", zh-Hant: 失敗，而且什麼都沒變, zh-Hans: 失败，而且什么都没变}
      - {en: The pods move to the new group, zh-Hant: Pod 搬到新的群組, zh-Hans: Pod 搬到新的节点组}
      - en: It fails, and the old group is gone
        zh-Hant: 失敗，而且舊的群組也沒了
        zh-Hans: 失败，而且旧的节点组也没了
      answer: 1
    why:
      en: >-
        For a while there would be two groups named `apps`, and EKS answers 409. The plan could not warn you, and every
        retry fails the same way.
      zh-Hant: 過程中會同時出現兩個名為 `apps` 的群組，於是 EKS 回應 409。計畫無法事先警告你，而且重試幾次都一樣。
      zh-Hans: 过程中会同时出现两个名为 `apps` 的节点组，于是 EKS 返回 409。计划无法事先警告你，而且重试几次都一样。
    expect:
    - {fails: true, prints: "StatusCode: 409"}
    - {nodes: {labels: {role: apps}}, count: 3}
    - {pods: {workload: web, status: Ready}, count: 3, throughout: true}
  challenge:
    task:
      en: Finish the move, without an outage.
      zh-Hant: 在不中斷服務的前提下完成搬遷。
      zh-Hans: 在不中断服务的前提下完成搬迁。
    goals:
    - text:
        en: The group has one node in `us-east-1a` and one in `us-east-1b`.
        zh-Hant: 群組在 `us-east-1a` 和 `us-east-1b` 各有一個節點。
        zh-Hans: 节点组在 `us-east-1a` 和 `us-east-1b` 各有一个节点。
      expect:
      - {nodes: {labels: {role: apps}, status: Ready}, by: zone, counts: {us-east-1a: 1, us-east-1b: 1}}
      - {events: {reason: NodeRemoved}, count: {min: 3}}
    - text:
        en: "`web` has 3 Ready pods, and had at least 1 all the while."
        zh-Hant: "`web` 有 3 個 Ready 的 Pod，而且過程中一直至少有 1 個。"
        zh-Hans: "`web` 有 3 个 Ready 的 Pod，而且过程中一直至少有 1 个。"
      expect:
      - {pods: {workload: web, status: Ready}, count: 3}
      - {pods: {workload: web, status: Ready}, count: {min: 1}, throughout: true}
    hints:
    - en: Deleting the old group clears the 409, and also takes every node. The two groups have to exist side by side.
      zh-Hant: 刪除舊群組可以解決 409，但所有節點也會一起消失。新舊兩個群組必須同時存在。
      zh-Hans: 删除旧节点组可以解决 409，但所有节点也会一起消失。新旧两个节点组必须同时存在。
    - en: "Give the new group a name of its own, and leave the old one its name. In the console: `terraform apply -var name=apps-2`."
      zh-Hant: 給新群組一個自己的名稱，舊群組的名稱不要動。在主控台輸入 `terraform apply -var name=apps-2`。
      zh-Hans: 给新节点组一个自己的名称，旧节点组的名称不要动。在控制台输入 `terraform apply -var name=apps-2`。
    solution:
    - terraform apply -auto-approve -var name=apps-2
    why:
      en: >-
        A name given with `-var` must also go into your files, or the next apply replaces the group again.
        `node_group_name_prefix` gives each replacement a new name by itself. It was the disruption budget of `web` that
        kept a pod up while all the old nodes drained at once.
      zh-Hant: 用 `-var` 指定的名稱也要寫進檔案，否則下次套用又會替換群組。改用 `node_group_name_prefix`，每次替換就會自動取得新的名稱。所有舊節點同時排空時，是 `web` 的中斷預算讓服務沒有斷掉。
      zh-Hans: 用 `-var` 指定的名称也要写进文件，否则下次应用又会替换节点组。改用 `node_group_name_prefix`，每次替换就会自动获得新的名称。所有旧节点同时排空时，是 `web` 的中断预算让服务没有断掉。
  files:
    main.tf: |
      variable "zones" {
        default = ["us-east-1a", "us-east-1b", "us-east-1c"]
      }

      variable "name" {
        default = "apps"
      }

      resource "aws_eks_node_group" "apps" {
        cluster_name    = "prod"
        node_group_name = var.name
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
    two-zones.tfvars: |
      zones = ["us-east-1a", "us-east-1b"]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 3
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      nodeSelector: {role: apps}
      containers:
      - name: web
        image: web:1
        resources:
          requests: {cpu: 500m, memory: 512Mi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: web}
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
