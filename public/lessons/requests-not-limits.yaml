# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: requests-not-limits
spec:
  title:
    en: Requests, not limits
    zh-Hant: 看請求量，不看上限
    zh-Hans: 看请求量，不看上限
  start:
    note:
      en: |-
        A **request** is what a pod reserves on its node. A **limit** is the most that it may use there.

        Each of these two nodes has 2 CPU. A `web` pod requests half a CPU, with a limit of 2.
      zh-Hant: |-
        **請求量**（request）是 Pod 在節點上預留的量，**上限**（limit）是它最多能用的量。

        這兩個節點各有 2 個 CPU。每個 `web` Pod 請求半個 CPU，上限是 2 個。
      zh-Hans: |-
        **请求量**（request）是 Pod 在节点上预留的量，**上限**（limit）是它最多能用的量。

        这两个节点各有 2 个 CPU。每个 `web` Pod 请求半个 CPU，上限是 2 个。
    expect:
    - {pods: {workload: web, status: Ready}, count: 1}
  steps:
  - run: kubectl scale deployment web --replicas=8
    question:
      text:
        en: How many of 8 replicas will run?
        zh-Hant: 8 個副本中有幾個能執行？
        zh-Hans: 8 个副本中有几个能运行？
      choices:
      - "2"
      - "4"
      - "8"
      answer: 3
    why:
      en: >-
        The scheduler adds up requests only, and 8 halves fill 4 CPU exactly. The limits now come to four times what the
        nodes have, and nothing objects.
      zh-Hant: 排程器只加總請求量，8 × 0.5 剛好填滿 4 個 CPU。上限的總和已經是節點容量的四倍，卻沒有人反對。
      zh-Hans: 调度器只累加请求量，8 × 0.5 刚好填满 4 个 CPU。上限的总和已经是节点容量的四倍，却没有人反对。
    expect:
    - {pods: {workload: web, status: Ready}, by: node, counts: [4, 4]}
  - run: kubectl run shell --image=busybox
    question:
      text:
        en: Every CPU is now requested. What happens to a pod that requests nothing?
        zh-Hant: 所有 CPU 都被請求光了。一個什麼都不請求的 Pod 會怎樣？
        zh-Hans: 所有 CPU 都被请求光了。一个什么都不请求的 Pod 会怎样？
      choices:
      - {en: It runs, zh-Hant: 照樣執行, zh-Hans: 照样运行}
      - {en: It stays Pending, zh-Hant: 停在 Pending, zh-Hans: 停在 Pending}
      - {en: The API server refuses it, zh-Hant: 被 API 伺服器拒絕, zh-Hans: 被 API 服务器拒绝}
      answer: 1
    why:
      en: >-
        A request of zero always fits. The scheduler never measures real use, so a pod with no requests can land on a
        node that is full.
      zh-Hant: 請求量為零就永遠放得下。排程器從不測量實際用量，所以沒有請求量的 Pod 可以落在已經滿載的節點上。
      zh-Hans: 请求量为零就永远放得下。调度器从不测量实际用量，所以没有请求量的 Pod 可以落在已经满载的节点上。
    expect:
    - {pods: {workload: shell, status: Ready}, count: 1}
  - run: kubectl scale deployment worker --replicas=1
    question:
      text:
        en: "`worker` sets a limit of 1 CPU, and no request. What happens to its pod?"
        zh-Hant: "`worker` 只設了 1 個 CPU 的上限，沒有請求量。它的 Pod 會怎樣？"
        zh-Hans: "`worker` 只设了 1 个 CPU 的上限，没有请求量。它的 Pod 会怎样？"
      choices:
      - {en: "It runs, as `shell` did", zh-Hant: 和 `shell` 一樣照樣執行, zh-Hans: 和 `shell` 一样照样运行}
      - {en: It stays Pending, zh-Hant: 停在 Pending, zh-Hans: 停在 Pending}
      answer: 2
    why:
      en: >-
        A container with a limit and no request is given a request equal to the limit. So this pod asks for 1 CPU, and
        there is none.
      zh-Hant: 只有上限、沒有請求量的容器，會得到和上限相同的請求量。所以這個 Pod 請求 1 個 CPU，而叢集已經沒有了。
      zh-Hans: 只有上限、没有请求量的容器，会得到和上限相同的请求量。所以这个 Pod 请求 1 个 CPU，而集群已经没有了。
    expect:
    - {pods: {workload: worker, status: Pending, message: Insufficient cpu}, count: 1}
    - run: kubectl get pods -l app=worker -o jsonpath='{.items[0].spec.containers[0].resources.requests.cpu}'
      equals: "1"
  challenge:
    task:
      en: Monitoring shows that a `web` pod uses about 200m. Make room for `worker` without a new node.
      zh-Hant: 監控顯示每個 `web` Pod 大約只用 200m。不加節點，替 `worker` 騰出空間。
      zh-Hans: 监控显示每个 `web` Pod 大约只用 200m。不加节点，为 `worker` 腾出空间。
    goals:
    - text:
        en: "`worker` and all 8 `web` pods are Ready."
        zh-Hant: "`worker` 和 8 個 `web` Pod 都是 Ready。"
        zh-Hans: "`worker` 和 8 个 `web` Pod 都是 Ready。"
      expect:
      - pods: {workload: worker, status: Ready}
      - {pods: {workload: web, status: Ready}, count: 8}
    - text:
        en: "`worker` still requests 1 CPU, and `web` no less than it uses: scaled to 20, at most 15 fit."
        zh-Hant: "`worker` 仍然請求 1 個 CPU，`web` 的請求量不低於實際用量：擴充到 20 個時，最多放得下 15 個。"
        zh-Hans: "`worker` 仍然请求 1 个 CPU，`web` 的请求量不低于实际用量：扩容到 20 个时，最多放得下 15 个。"
      after:
      - kubectl scale deployment web --replicas=20
      expect:
      - {pods: {workload: web, status: Ready}, count: {max: 15}}
      - run: kubectl get pods -l app=worker -o jsonpath='{.items[0].spec.containers[0].resources.requests.cpu}'
        equals: "1"
    - text:
        en: The nodes are as they were.
        zh-Hant: 節點維持原樣。
        zh-Hans: 节点维持原样。
      expect:
      - run: kubectl get nodes -o jsonpath='{.items[*].status.allocatable.cpu}'
        equals: "2 2"
    hints:
    - en: Lowering the limit of `web` would free nothing.
      zh-Hant: 調低 `web` 的上限不會騰出任何空間。
      zh-Hans: 调低 `web` 的上限不会腾出任何空间。
    - en: "`kubectl set resources` changes a request."
      zh-Hant: "`kubectl set resources` 可以修改請求量。"
      zh-Hans: "`kubectl set resources` 可以修改请求量。"
    solution:
    - kubectl set resources deployment web --requests=cpu=250m
    why:
      en: >-
        The nodes were full on paper only. Requests that are close to real use are what makes a cluster both safe and
        cheap.
      zh-Hant: 節點只是帳面上滿了。請求量貼近實際用量，叢集才能既安全又省錢。
      zh-Hans: 节点只是账面上满了。请求量贴近实际用量，集群才能既安全又省钱。
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 1
  # On full nodes, old pods must make way for new ones.
  strategy:
    rollingUpdate: {maxUnavailable: 50%}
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
          requests: {cpu: 500m}
          limits: {cpu: 2}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  replicas: 0
  selector:
    matchLabels: {app: worker}
  template:
    metadata:
      labels: {app: worker}
    spec:
      containers:
      - name: worker
        image: worker:1
        resources:
          limits: {cpu: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels:
    kubernetes.io/hostname: node-1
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
status:
  allocatable:
    {cpu: 2, memory: 8Gi, pods: 30}
