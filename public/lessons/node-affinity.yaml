# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: node-affinity
spec:
  title:
    en: nodeSelector and node affinity
    zh-Hant: nodeSelector 與節點親和性
    zh-Hans: nodeSelector 与节点亲和性
  start:
    note:
      en: |-
        Labels let a pod choose its nodes. A `nodeSelector` or a **required** node affinity is a filter. A **preferred**
        one only adds to the score.

        `node-1` is labelled `disk=ssd` and has 2 CPU. `node-2` is `disk=hdd`. `node-3` has no `disk` label.
      zh-Hant: |-
        標籤讓 Pod 可以挑節點。`nodeSelector` 和**必要的**（required）節點親和性是過濾條件，**偏好的**（preferred）則只是加分。

        `node-1` 的標籤是 `disk=ssd`，有 2 個 CPU。`node-2` 是 `disk=hdd`。`node-3` 沒有 `disk` 標籤。
      zh-Hans: |-
        标签让 Pod 可以挑节点。`nodeSelector` 和**必要的**（required）节点亲和性是过滤条件，**偏好的**（preferred）则只是加分。

        `node-1` 的标签是 `disk=ssd`，有 2 个 CPU。`node-2` 是 `disk=hdd`。`node-3` 没有 `disk` 标签。
    expect:
    - {pods: {workload: db, status: Ready, node: node-1}, count: 1}
  steps:
  - run: kubectl scale deployment db --replicas=3
    question:
      text:
        en: "`db` has `nodeSelector: {disk: ssd}` and asks for 1 CPU. Where does the third replica go?"
        zh-Hant: "`db` 設了 `nodeSelector: {disk: ssd}`，請求 1 個 CPU。第三個副本會去哪裡？"
        zh-Hans: "`db` 设了 `nodeSelector: {disk: ssd}`，请求 1 个 CPU。第三个副本会去哪里？"
      choices:
      - {en: "Nowhere: it stays Pending", zh-Hant: 哪裡都不去，停在 Pending, zh-Hans: 哪里都不去，停在 Pending}
      - {en: To `node-2`, zh-Hant: 去 `node-2`, zh-Hans: 去 `node-2`}
      - {en: To `node-3`, zh-Hant: 去 `node-3`, zh-Hans: 去 `node-3`}
      answer: 1
    why:
      en: A selector has no fallback. Its one node is full, and the two empty ones are filtered out.
      zh-Hant: 選擇器沒有退路。唯一符合的節點滿了，兩個空節點又被過濾掉。
      zh-Hans: 选择器没有退路。唯一符合的节点满了，两个空节点又被过滤掉。
    expect:
    - {pods: {workload: db, status: Ready, node: node-1}, count: 2}
    - {pods: {workload: db, status: Pending, message: 2 node(s) didn't match Pod's node affinity/selector}, count: 1}
  - run: kubectl scale deployment cache --replicas=1
    question:
      text:
        en: "`cache` prefers `disk=ssd`, with the highest weight, 100. What happens to its pod?"
        zh-Hant: "`cache` 偏好 `disk=ssd`，權重是最高的 100。它的 Pod 會怎樣？"
        zh-Hans: "`cache` 偏好 `disk=ssd`，权重是最高的 100。它的 Pod 会怎样？"
      choices:
      - {en: It waits for `node-1`, zh-Hant: 等待 `node-1`, zh-Hans: 等待 `node-1`}
      - en: It pushes a `db` pod off `node-1`
        zh-Hant: 把一個 `db` Pod 擠出 `node-1`
        zh-Hans: 把一个 `db` Pod 挤出 `node-1`
      - {en: It runs on another node, zh-Hant: 在別的節點上執行, zh-Hans: 在别的节点上运行}
      answer: 3
    why:
      en: >-
        A preference ranks the nodes that pass the filters. When the favourite is full, the pod goes elsewhere without a
        word.
      zh-Hant: 偏好只是替通過過濾的節點排名。最喜歡的節點滿了，Pod 就默默去別的地方。
      zh-Hans: 偏好只是为通过过滤的节点排名。最喜欢的节点满了，Pod 就默默去别的地方。
    expect:
    - {pods: {workload: cache, status: Ready}, count: 1}
    - {pods: {workload: cache, node: node-1}, count: 0}
    - {pods: {workload: db, status: Ready}, count: 2}
  - run: kubectl scale deployment logs --replicas=1
    question:
      text:
        en: "`logs` requires `disk NotIn [hdd]`. What happens to its pod?"
        zh-Hant: "`logs` 要求 `disk NotIn [hdd]`。它的 Pod 會怎樣？"
        zh-Hans: "`logs` 要求 `disk NotIn [hdd]`。它的 Pod 会怎样？"
      choices:
      - en: It stays Pending, as `node-1` is full
        zh-Hant: "`node-1` 滿了，所以停在 Pending"
        zh-Hans: "`node-1` 满了，所以停在 Pending"
      - {en: It runs on `node-3`, zh-Hant: 在 `node-3` 上執行, zh-Hans: 在 `node-3` 上运行}
      answer: 2
    why:
      en: >-
        `NotIn` also matches a node that lacks the label altogether. Affinity can say "not" and "or", which a
        `nodeSelector` cannot.
      zh-Hant: "`NotIn` 也會選中完全沒有這個標籤的節點。親和性能表達「非」和「或」，`nodeSelector` 則不行。"
      zh-Hans: "`NotIn` 也会选中完全没有这个标签的节点。亲和性能表达“非”和“或”，`nodeSelector` 则不行。"
    expect:
    - {pods: {workload: logs, status: Ready, node: node-3}, count: 1}
  challenge:
    task:
      en: "`db` only has to stay off spinning disks. Get its third replica running."
      zh-Hant: "`db` 其實只要避開傳統硬碟就好。讓它的第三個副本執行起來。"
      zh-Hans: "`db` 其实只要避开传统硬盘就好。让它的第三个副本运行起来。"
    goals:
    - text:
        en: 3 `db` pods are Ready.
        zh-Hant: 3 個 `db` Pod 都是 Ready。
        zh-Hans: 3 个 `db` Pod 都是 Ready。
      expect:
      - {pods: {workload: db, status: Ready}, count: 3}
    - text:
        en: Scaled to 10, `db` still keeps off `node-2`.
        zh-Hant: 擴充到 10 個副本時，`db` 仍然不上 `node-2`。
        zh-Hans: 扩容到 10 个副本时，`db` 仍然不上 `node-2`。
      after:
      - kubectl uncordon node-2
      - kubectl scale deployment db --replicas=10
      expect:
      - {pods: {workload: db, node: node-2}, count: 0}
      - nodes: {name: node-2, labels: {disk: hdd}}
    - text:
        en: No node is added or labelled `ssd`.
        zh-Hant: 沒有新增節點，也沒有把節點標成 `ssd`。
        zh-Hans: 没有添加节点，也没有把节点标成 `ssd`。
      expect:
      - {nodes: {}, count: 3}
      - {nodes: {labels: {disk: ssd}}, count: 1}
    hints:
    - en: "`logs` has the rule that you need. You can edit the YAML."
      zh-Hant: "`logs` 就有你需要的規則。你可以直接編輯 YAML。"
      zh-Hans: "`logs` 就有你需要的规则。你可以直接编辑 YAML。"
    - en: A pod with both a `nodeSelector` and an affinity must satisfy both, so remove the selector.
      zh-Hant: 同時有 `nodeSelector` 和親和性的 Pod 必須兩者都滿足，所以要移除選擇器。
      zh-Hans: 同时有 `nodeSelector` 和亲和性的 Pod 必须两者都满足，所以要移除选择器。
    solution:
    - >-
      kubectl patch deployment db -p 'spec: {template: {spec: {nodeSelector: null, affinity: {nodeAffinity:
      {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator:
      NotIn, values: [hdd]}]}]}}}}}}'
    why:
      en: Require only what a pod cannot run without. Each hard rule is one more way to be Pending.
      zh-Hant: 只把 Pod 非有不可的條件設成必要。每多一條硬性規則，就多一種卡在 Pending 的方式。
      zh-Hans: 只把 Pod 非有不可的条件设成必要。每多一条硬性规则，就多一种卡在 Pending 的方式。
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
      nodeSelector: {disk: ssd}
      containers:
      - name: db
        image: db:1
        resources:
          requests: {cpu: 1, memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cache
spec:
  replicas: 0
  selector:
    matchLabels: {app: cache}
  template:
    metadata:
      labels: {app: cache}
    spec:
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 100
            preference:
              matchExpressions:
              - key: disk
                operator: In
                values: [ssd]
      containers:
      - name: cache
        image: cache:1
        resources:
          requests: {cpu: 500m, memory: 512Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: logs
spec:
  replicas: 0
  selector:
    matchLabels: {app: logs}
  template:
    metadata:
      labels: {app: logs}
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: disk
                operator: NotIn
                values: [hdd]
      containers:
      - name: logs
        image: logs:1
        resources:
          requests: {cpu: 500m, memory: 512Mi}
---
apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels:
    kubernetes.io/hostname: node-1
    disk: ssd
status:
  allocatable:
    {cpu: 2, memory: 8Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-2
  labels:
    kubernetes.io/hostname: node-2
    disk: hdd
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-3
  labels:
    kubernetes.io/hostname: node-3
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
