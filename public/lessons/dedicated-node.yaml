# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: dedicated-node
spec:
  title:
    en: A dedicated node
    zh-Hant: 專用節點
    zh-Hans: 专用节点
  start:
    note:
      en: |-
        This is a three-node kind cluster. You want `kind-worker2` for the database alone.

        So far, it has the label `role=db`, and `db` has a `nodeSelector` for that.
      zh-Hant: |-
        這是一個三節點的 kind 叢集。你想把 `kind-worker2` 留給資料庫專用。

        目前它帶有 `role=db` 標籤，而 `db` 用 `nodeSelector` 選中了它。
      zh-Hans: |-
        这是一个三节点的 kind 集群。你想把 `kind-worker2` 留给数据库专用。

        目前它带有 `role=db` 标签，而 `db` 用 `nodeSelector` 选中了它。
    expect:
    - {pods: {workload: db, status: Ready, node: kind-worker2}, count: 1}
  steps:
  - run: kubectl scale deployment web --replicas=4
    question:
      text:
        en: Where do four `web` pods go?
        zh-Hant: 四個 `web` Pod 會去哪裡？
        zh-Hans: 四个 `web` Pod 会去哪里？
      choices:
      - {en: Only to `kind-worker`, zh-Hant: 只去 `kind-worker`, zh-Hans: 只去 `kind-worker`}
      - {en: To both workers, zh-Hant: 兩個工作節點都去, zh-Hans: 两个工作节点都去}
      - {en: To all three nodes, zh-Hant: 三個節點都去, zh-Hans: 三个节点都去}
      answer: 2
    why:
      en: >-
        A selector keeps `db` **in**, but keeps nobody **out**. That takes a taint, like the one that has kept `web` off
        the control plane.
      zh-Hant: 選擇器能把 `db` **留在裡面**，卻不能把別人**擋在外面**。那需要污點，就像讓 `web` 上不了控制平面的那一個。
      zh-Hans: 选择器能把 `db` **留在里面**，却不能把别人**挡在外面**。那需要污点，就像让 `web` 上不了控制平面的那一个。
    expect:
    - {pods: {workload: web, status: Ready}, by: node, counts: {kind-worker: 2, kind-worker2: 2}}
  - run: kubectl taint node kind-worker2 dedicated=db:NoSchedule
    question:
      text:
        en: What happens to the pods that are on the node already?
        zh-Hant: 已經在這個節點上的 Pod 會怎樣？
        zh-Hans: 已经在这个节点上的 Pod 会怎样？
      choices:
      - {en: They all stay, zh-Hant: 全部留下, zh-Hans: 全部留下}
      - {en: The `web` pods are evicted, zh-Hant: "`web` 的 Pod 被驅逐", zh-Hans: "`web` 的 Pod 被驱逐"}
      - {en: They are all evicted, zh-Hant: 全部被驅逐, zh-Hans: 全部被驱逐}
      answer: 1
    why:
      en: "`NoSchedule` only speaks to the scheduler, and these pods are past it."
      zh-Hant: "`NoSchedule` 只對排程器有效，而這些 Pod 早就過了那一關。"
      zh-Hans: "`NoSchedule` 只对调度器有效，而这些 Pod 早就过了那一关。"
    expect:
    - {pods: {status: Ready, node: kind-worker2}, count: 3, throughout: true}
  - run: kubectl delete pods --all
    question:
      text:
        en: Every pod is replaced. What is on `kind-worker2` afterwards?
        zh-Hant: 所有 Pod 都被替換。之後 `kind-worker2` 上會有什麼？
        zh-Hans: 所有 Pod 都被替换。之后 `kind-worker2` 上会有什么？
      choices:
      - {en: Only `db`, zh-Hant: 只有 `db`, zh-Hans: 只有 `db`}
      - {en: The same pods as before, zh-Hant: 和之前一樣的 Pod, zh-Hans: 和之前一样的 Pod}
      - {en: Nothing, zh-Hant: 什麼都沒有, zh-Hans: 什么都没有}
      answer: 3
    why:
      en: >-
        The taint turns away every pod that does not **tolerate** it. That its value is `db` means nothing to
        Kubernetes, so the database is locked out of its own node.
      zh-Hant: 污點會擋下所有不**容忍**它的 Pod。它的值叫 `db` 對 Kubernetes 毫無意義，所以資料庫被關在自己的節點外面了。
      zh-Hans: 污点会挡下所有不**容忍**它的 Pod。它的值叫 `db` 对 Kubernetes 毫无意义，所以数据库被关在自己的节点外面了。
    expect:
    - {pods: {node: kind-worker2}, count: 0}
    - {pods: {workload: web, status: Ready, node: kind-worker}, count: 4}
    - {pods: {workload: db, status: Pending, message: untolerated taint}, count: 1}
  challenge:
    task:
      en: "Finish the job: `db` on its node, and nothing else there."
      zh-Hant: 把事情做完：`db` 在它的節點上，而且那裡沒有別的東西。
      zh-Hans: 把事情做完：`db` 在它的节点上，而且那里没有别的东西。
    goals:
    - text:
        en: "`db` is Ready on `kind-worker2`."
        zh-Hant: "`db` 在 `kind-worker2` 上，且狀態為 Ready。"
        zh-Hans: "`db` 在 `kind-worker2` 上，且状态为 Ready。"
      expect:
      - pods: {workload: db, status: Ready, node: kind-worker2}
    - text:
        en: Scaled to 10, `web` keeps off that node, and `db` can still come back.
        zh-Hant: "`web` 擴充到 10 個也不會上那個節點，而 `db` 仍然回得來。"
        zh-Hans: "`web` 扩容到 10 个也不会上那个节点，而 `db` 仍然回得来。"
      after:
      - kubectl scale deployment web --replicas=10
      - kubectl delete pods -l app=db
      expect:
      - {pods: {workload: web, node: kind-worker2}, count: 0}
      - pods: {workload: web, status: Ready}
      - pods: {workload: db, status: Ready, node: kind-worker2}
      - nodes: {name: kind-worker2, taint: dedicated}
    hints:
    - en: Add `tolerations` to the pod template of `db`, beside its `nodeSelector`.
      zh-Hant: 在 `db` 的 Pod 範本裡，`nodeSelector` 的旁邊加上 `tolerations`。
      zh-Hans: 在 `db` 的 Pod 模板里，`nodeSelector` 的旁边加上 `tolerations`。
    - en: "A toleration repeats the taint: `{key: dedicated, value: db, effect: NoSchedule}`."
      zh-Hant: "容忍就是把污點再寫一遍：`{key: dedicated, value: db, effect: NoSchedule}`。"
      zh-Hans: "容忍就是把污点再写一遍：`{key: dedicated, value: db, effect: NoSchedule}`。"
    solution:
    - >-
      kubectl patch deployment db -p 'spec: {template: {spec: {tolerations: [{key: dedicated, value: db, effect:
      NoSchedule}]}}}'
    why:
      en: >-
        A dedicated node takes three things: a taint to keep others out, a toleration to let its workload in, and a
        selector to keep that there.
      zh-Hant: 專用節點需要三樣東西：把別人擋在外面的污點、讓自己人進得去的容忍，以及讓它留在那裡的選擇器。
      zh-Hans: 专用节点需要三样东西：把别人挡在外面的污点、让自己人进得去的容忍，以及让它留在那里的选择器。
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: db
spec:
  replicas: 1
  selector:
    matchLabels: {app: db}
  template:
    metadata:
      labels: {app: db}
    spec:
      nodeSelector: {role: db}
      containers:
      - name: db
        image: db:1
        resources:
          requests: {cpu: 250m, memory: 512Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 0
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
          requests: {cpu: 500m, memory: 512Mi}
---
apiVersion: v1
kind: Node
metadata:
  name: kind-control-plane
  labels:
    kubernetes.io/hostname: kind-control-plane
    node-role.kubernetes.io/control-plane: ""
spec:
  taints:
  - key: node-role.kubernetes.io/control-plane
    effect: NoSchedule
status:
  allocatable:
    {cpu: 4, memory: 8Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: kind-worker
  labels:
    kubernetes.io/hostname: kind-worker
status:
  allocatable:
    {cpu: 4, memory: 8Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: kind-worker2
  labels:
    kubernetes.io/hostname: kind-worker2
    role: db
status:
  allocatable:
    {cpu: 4, memory: 8Gi, pods: 30}
