# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: refresh
spec:
  title:
    en: "The move, part 2: delete by hand, then refresh"
    zh-Hant: 搬遷（二）：手動刪除，再重新整理狀態
    zh-Hans: 搬迁（二）：手动删除，再刷新状态
  start:
    note:
      en: |-
        The other way past the 409 keeps the name: delete the group by hand, and let Terraform make it again.

        Many runbooks add a `terraform state rm` at this point. See whether it is needed.
      zh-Hant: |-
        繞過 409 的另一種做法可以保留名稱：手動刪除群組，再讓 Terraform 重新建立。

        很多操作手冊會在這裡加上一步 `terraform state rm`。來看看是否真的需要。
      zh-Hans: |-
        绕过 409 的另一种做法可以保留名称：手动删除节点组，再让 Terraform 重新创建。

        很多操作手册会在这里加上一步 `terraform state rm`。来看看是否真的需要。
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
  - run: aws eks delete-nodegroup --cluster-name prod --nodegroup-name apps
    question:
      text:
        en: What happens to `web`?
        zh-Hant: "`web` 會怎樣？"
        zh-Hans: "`web` 会怎样？"
      choices:
      - {en: It runs until new nodes exist, zh-Hant: 繼續執行，直到有新的節點, zh-Hans: 继续运行，直到有新的节点}
      - {en: It goes down entirely, zh-Hant: 完全停擺, zh-Hans: 完全停摆}
      - {en: It moves to the `system` node, zh-Hant: 搬到 `system` 節點, zh-Hans: 搬到 `system` 节点}
      answer: 2
    why:
      en: All the nodes drain at once, and the selector of `web` allows no other. The outage starts here.
      zh-Hant: 所有節點同時排空，而 `web` 的選擇器不允許其他節點。服務中斷就從這裡開始。
      zh-Hans: 所有节点同时排空，而 `web` 的选择器不允许其他节点。服务中断就从这里开始。
    expect:
    - {pods: {workload: web, status: Ready}, count: 0}
    - {pods: {workload: web, status: Pending}, count: 3}
  - run: terraform apply -auto-approve
    question:
      text:
        en: The nodes are gone. Does the apply work now?
        zh-Hant: 節點都不見了。現在可以套用成功了嗎？
        zh-Hans: 节点都不见了。现在可以应用成功了吗？
      choices:
      - {en: "Yes", zh-Hant: 可以, zh-Hans: 可以}
      - {en: "No, it is a 409 again", zh-Hant: 不行，還是 409, zh-Hans: 不行，还是 409}
      answer: 2
    why:
      en: The group stays `DELETING` for some minutes after its last node, and holds its name until the end.
      zh-Hant: 最後一個節點消失之後，群組還會維持 `DELETING` 好幾分鐘，直到最後都佔著它的名稱。
      zh-Hans: 最后一个节点消失之后，节点组还会维持 `DELETING` 好几分钟，直到最后都占着它的名称。
    expect:
    - {fails: true, prints: "StatusCode: 409"}
    - run: aws eks describe-nodegroup --cluster-name prod --nodegroup-name apps
      prints: DELETING
  - run: aws eks wait nodegroup-deleted --cluster-name prod --nodegroup-name apps
    note:
      en: So wait for it.
      zh-Hant: 那就等它刪完。
      zh-Hans: 那就等它删完。
    expect:
    - fails: false
  - run: terraform plan
    question:
      text:
        en: The state still lists the old group. What does Terraform plan?
        zh-Hant: 狀態檔裡還列著舊的群組。Terraform 會提出什麼計畫？
        zh-Hans: 状态文件里还列着旧的节点组。Terraform 会提出什么计划？
      choices:
      - en: "Nothing: it fails until you run `state rm`"
        zh-Hant: 沒有計畫：執行 `state rm` 之前都會失敗
        zh-Hans: 没有计划：运行 `state rm` 之前都会失败
      - {en: The same replacement as before, zh-Hant: 和之前一樣的替換, zh-Hans: 和之前一样的替换}
      - {en: To create one group, zh-Hant: 建立一個群組, zh-Hans: 创建一个节点组}
      answer: 3
    why:
      en: >-
        Every plan begins with a **refresh**, which asks AWS about each resource. One that is gone is dropped, so no
        `state rm` is needed.
      zh-Hant: 每次計畫都從**重新整理**（refresh）開始，向 AWS 查詢每一項資源。已經不存在的資源會被剔除，所以不需要 `state rm`。
      zh-Hans: 每次计划都从**刷新**（refresh）开始，向 AWS 查询每一项资源。已经不存在的资源会被剔除，所以不需要 `state rm`。
    expect:
    - prints: Refreshing state
    - prints: "Plan: 1 to add, 0 to change, 0 to destroy."
  challenge:
    task:
      en: End the outage, and leave Terraform in step with AWS.
      zh-Hant: 結束這次中斷，並讓 Terraform 和 AWS 保持一致。
      zh-Hans: 结束这次中断，并让 Terraform 和 AWS 保持一致。
    goals:
    - text:
        en: The group has one node in `us-east-1a` and one in `us-east-1b`.
        zh-Hant: 群組在 `us-east-1a` 和 `us-east-1b` 各有一個節點。
        zh-Hans: 节点组在 `us-east-1a` 和 `us-east-1b` 各有一个节点。
      expect:
      - {nodes: {labels: {role: apps}, status: Ready}, by: zone, counts: {us-east-1a: 1, us-east-1b: 1}}
      - {events: {reason: NodeRemoved}, count: {min: 3}}
    - text:
        en: 3 `web` pods are Ready.
        zh-Hant: 3 個 `web` Pod 都是 Ready。
        zh-Hans: 3 个 `web` Pod 都是 Ready。
      expect:
      - {pods: {workload: web, status: Ready, nodeLabels: {role: apps}}, count: 3}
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
    - en: Nothing holds the name now.
      zh-Hant: 現在沒有東西佔著這個名稱了。
      zh-Hans: 现在没有东西占着这个名称了。
    solution:
    - terraform apply -auto-approve
    why:
      en: "The timeline shows what this way cost: minutes with no pod at all. A new name costs none of that."
      zh-Hant: 時間軸顯示了這種做法的代價：有好幾分鐘連一個 Pod 都沒有。換個新名稱就完全不必付出這些。
      zh-Hans: 时间线显示了这种做法的代价：有好几分钟连一个 Pod 都没有。换个新名称就完全不必付出这些。
  files:
    main.tf: |
      variable "zones" {
        default = ["us-east-1a", "us-east-1b", "us-east-1c"]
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
