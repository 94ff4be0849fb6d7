# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: six-pending-pods
spec:
  title:
    en: Six Pending pods
    zh-Hant: 六個 Pending 的 Pod
    zh-Hans: 六个 Pending 的 Pod
  start:
    note:
      en: |-
        You are on call. Six pods are Pending, each for a different reason.

        Work in a fixed order: read the events, then check resources, affinity, taints and claims.
      zh-Hant: |-
        輪到你值班。有六個 Pod 停在 Pending，原因各不相同。

        照固定的順序排查：先讀事件，再依序檢查資源、親和性、污點和 PVC。
      zh-Hans: |-
        轮到你值班。有六个 Pod 停在 Pending，原因各不相同。

        照固定的顺序排查：先读事件，再依次检查资源、亲和性、污点和 PVC。
    expect:
    - {pods: {status: Pending}, count: 6}
    - {pods: {workload: report, status: Pending, message: Insufficient cpu}, count: 1}
    - {pods: {workload: search, status: Pending, message: didn't match Pod's node affinity/selector}, count: 1}
    - {pods: {workload: train, status: Pending, message: untolerated taint}, count: 1}
    - {pods: {workload: db, status: Pending, message: unbound immediate PersistentVolumeClaims}, count: 1}
    - {pods: {workload: queue, status: Pending, message: didn't match PersistentVolume's node affinity}, count: 1}
    - {pods: {workload: proxy, status: Pending, message: didn't have free ports}, count: 1}
  steps:
  - run: kubectl events --types=Warning
    note:
      en: Start with what the cluster has already told you.
      zh-Hant: 先看叢集已經告訴你的事。
      zh-Hans: 先看集群已经告诉你的事。
    why:
      en: >-
        Scroll right for the messages. Each gives, for every node, only the **first** filter that it failed. Most of
        those nodes were never meant for the pod, so look for the one that was.
      zh-Hant: 往右捲動可以看到訊息。每則訊息對每個節點都只列出它**第一個**沒通過的過濾條件。其中大多數節點本來就不是給這個 Pod 用的，所以要找出本該接收它的那一個。
      zh-Hans: 向右滚动可以看到消息。每条消息对每个节点都只列出它**第一个**没通过的过滤条件。其中大多数节点本来就不是给这个 Pod 用的，所以要找出本该接收它的那一个。
    expect:
    - prints: FailedScheduling
  - run: kubectl delete pods --field-selector=status.phase=Pending
    question:
      text:
        en: "The first reflex: delete them. How many of the replacements run?"
        zh-Hant: 第一個直覺：把它們刪掉。接替的 Pod 有幾個能執行？
        zh-Hans: 第一个直觉：把它们删掉。接替的 Pod 有几个能运行？
      choices:
      - "0"
      - "3"
      - "6"
      answer: 1
    why:
      en: The scheduler retries Pending pods by itself. The same pod in the same cluster gets the same answer.
      zh-Hant: 排程器本來就會自己重試 Pending 的 Pod。同樣的 Pod 在同樣的叢集裡，只會得到同樣的答案。
      zh-Hans: 调度器本来就会自己重试 Pending 的 Pod。同样的 Pod 在同样的集群里，只会得到同样的答案。
    expect:
    - {pods: {status: Pending}, count: 6}
  - run: kubectl apply -f node-2.yaml
    question:
      text:
        en: "The second reflex: add a node, just like `node-1`. How many of the six does that cure?"
        zh-Hant: 第二個直覺：加一個和 `node-1` 一模一樣的節點。六個之中能修好幾個？
        zh-Hans: 第二个直觉：加一个和 `node-1` 一模一样的节点。六个之中能修好几个？
      choices:
      - "0"
      - "1"
      - "4"
      answer: 2
    why:
      en: >-
        Only `proxy`, whose replicas each need port 443 of a node to themselves. No number of such nodes would suit the
        other five.
      zh-Hant: 只有 `proxy`，因為它的每個副本都要獨佔節點的 443 連接埠。至於另外五個，同樣的節點加再多也沒有用。
      zh-Hans: 只有 `proxy`，因为它的每个副本都要独占节点的 443 端口。至于另外五个，同样的节点加再多也没有用。
    expect:
    - {pods: {workload: proxy, status: Ready}, count: 2}
    - {pods: {status: Pending}, count: 5}
  challenge:
    task:
      en: Cure the other five, with no more nodes. `report` needs only 2 CPU, and the repair of `node-3` is over.
      zh-Hant: 不再加節點，修好另外五個。`report` 實際上只需要 2 個 CPU，而 `node-3` 的維修已經結束。
      zh-Hans: 不再加节点，修好另外五个。`report` 实际上只需要 2 个 CPU，而 `node-3` 的维修已经结束。
    goals:
    - text:
        en: "`report` is Ready, with the 2 CPU that it needs."
        zh-Hant: "`report` 是 Ready，而且有它需要的 2 個 CPU。"
        zh-Hans: "`report` 是 Ready，而且有它需要的 2 个 CPU。"
      expect:
      - pods: {workload: report, status: Ready}
      - run: kubectl get deployment report -o jsonpath='{.spec.template.spec.containers[0].resources.requests.cpu}'
        equals: "2"
    - text:
        en: "`search` is Ready, on a node with an SSD."
        zh-Hant: "`search` 在有 SSD 的節點上，且狀態為 Ready。"
        zh-Hans: "`search` 在有 SSD 的节点上，且状态为 Ready。"
      expect:
      - pods: {workload: search, status: Ready, nodeLabels: {disk: ssd}}
    - text:
        en: "`train` is Ready on `gpu-1`, which keeps its taint."
        zh-Hant: "`train` 在 `gpu-1` 上，且狀態為 Ready，而該節點的污點還在。"
        zh-Hans: "`train` 在 `gpu-1` 上，且状态为 Ready，而该节点的污点还在。"
      expect:
      - pods: {workload: train, status: Ready, node: gpu-1}
      - nodes: {name: gpu-1, taint: "gpu:NoSchedule"}
    - text:
        en: "`db` is Ready, with a disk."
        zh-Hant: "`db` 是 Ready，而且有磁碟。"
        zh-Hans: "`db` 是 Ready，而且有磁盘。"
      expect:
      - pods: {workload: db, status: Ready}
      - claims: {name: data-db-0, status: Bound}
    - text:
        en: "`queue` is Ready, with the disk that it had."
        zh-Hant: "`queue` 是 Ready，用的是原本的磁碟。"
        zh-Hans: "`queue` 是 Ready，用的是原本的磁盘。"
      expect:
      - pods: {workload: queue, status: Ready}
      - volumes: {name: queue-data, status: Bound}
      - disks: {claim: data-queue-0, status: Attached}
    - text:
        en: Nothing is Pending, and the nodes are the same four.
        zh-Hant: 沒有任何 Pending，節點還是原來那四個。
        zh-Hans: 没有任何 Pending，节点还是原来那四个。
      expect:
      - {pods: {status: Pending}, count: 0}
      - {pods: {workload: proxy, status: Ready}, count: 2}
      - run: kubectl get nodes -o jsonpath='{.items[*].status.allocatable.cpu}'
        equals: "4 4 4 4"
    hints:
    - en: Click a Pending pod to see every rule that each node fails.
      zh-Hant: 點選 Pending 的 Pod，可以看到每個節點沒通過的所有規則。
      zh-Hans: 点击 Pending 的 Pod，可以看到每个节点没通过的所有规则。
    - en: Compare the selector of `search` with `kubectl get nodes --show-labels`, letter by letter.
      zh-Hant: 把 `search` 的選擇器和 `kubectl get nodes --show-labels` 逐字比對。
      zh-Hans: 把 `search` 的选择器和 `kubectl get nodes --show-labels` 逐字比对。
    - en: "`db` names a class that does not exist. `fast.yaml` was never applied."
      zh-Hant: "`db` 指定的 StorageClass 不存在。`fast.yaml` 從來沒有被套用過。"
      zh-Hans: "`db` 指定的 StorageClass 不存在。`fast.yaml` 从来没有被应用过。"
    - en: "`train` needs a toleration. The disk of `queue` is in the zone of a cordoned node."
      zh-Hant: "`train` 需要容忍。`queue` 的磁碟所在的可用區，只有一個被封鎖的節點。"
      zh-Hans: "`train` 需要容忍。`queue` 的磁盘所在的可用区，只有一个被封锁的节点。"
    solution:
    - kubectl set resources deployment report --requests=cpu=2
    - >-
      kubectl patch deployment search -p 'spec: {template: {spec: {nodeSelector: {disk: ssd}}}}'
    - >-
      kubectl patch deployment train -p 'spec: {template: {spec: {tolerations: [{key: gpu, operator: Exists}]}}}'
    - kubectl apply -f fast.yaml
    - kubectl uncordon node-3
    why:
      en: >-
        `FailedScheduling` means one thing: no node passed every filter. Find the node that the pod was meant for, and
        ask which filter that one fails.
      zh-Hant: "`FailedScheduling` 只代表一件事：沒有任何節點通過全部的過濾條件。找出這個 Pod 本該去的節點，再問它卡在哪一條。"
      zh-Hans: "`FailedScheduling` 只代表一件事：没有任何节点通过全部的过滤条件。找出这个 Pod 本该去的节点，再问它卡在哪一条。"
  files:
    node-2.yaml: |
      apiVersion: v1
      kind: Node
      metadata:
        name: node-2
        labels:
          kubernetes.io/hostname: node-2
          topology.kubernetes.io/zone: us-east-1a
          disk: ssd
      status:
        allocatable:
          {cpu: 4, memory: 16Gi, pods: 30}
    fast.yaml: |
      apiVersion: storage.k8s.io/v1
      kind: StorageClass
      metadata:
        name: fast
      provisioner: ebs.csi.aws.com
      volumeBindingMode: WaitForFirstConsumer
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: proxy
spec:
  replicas: 2
  selector:
    matchLabels: {app: proxy}
  template:
    metadata:
      labels: {app: proxy}
    spec:
      nodeSelector: {disk: ssd}
      containers:
      - name: proxy
        image: proxy:1
        resources:
          requests: {cpu: 100m, memory: 128Mi}
        ports:
        - containerPort: 443
          hostPort: 443
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: report
spec:
  replicas: 1
  selector:
    matchLabels: {app: report}
  template:
    metadata:
      labels: {app: report}
    spec:
      containers:
      - name: report
        image: report:1
        resources:
          requests: {cpu: 20, memory: 512Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: search
spec:
  replicas: 1
  selector:
    matchLabels: {app: search}
  template:
    metadata:
      labels: {app: search}
    spec:
      nodeSelector: {disk: SSD}
      containers:
      - name: search
        image: search:1
        resources:
          requests: {cpu: 500m, memory: 512Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: train
spec:
  replicas: 1
  selector:
    matchLabels: {app: train}
  template:
    metadata:
      labels: {app: train}
    spec:
      nodeSelector: {pool: gpu}
      containers:
      - name: train
        image: train:1
        resources:
          requests: {cpu: 500m, memory: 512Mi}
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
          requests: {cpu: 250m, memory: 512Mi}
        volumeMounts:
        - {name: data, mountPath: /data}
  volumeClaimTemplates:
  - metadata:
      name: data
    spec:
      accessModes: [ReadWriteOnce]
      storageClassName: fast
      resources:
        requests: {storage: 100Gi}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: queue
spec:
  replicas: 1
  serviceName: queue
  selector:
    matchLabels: {app: queue}
  template:
    metadata:
      labels: {app: queue}
    spec:
      containers:
      - name: queue
        image: queue:1
        resources:
          requests: {cpu: 250m, memory: 512Mi}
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
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: queue-data
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 100Gi}
  storageClassName: gp3
  persistentVolumeReclaimPolicy: Retain
  csi:
    driver: ebs.csi.aws.com
    volumeHandle: vol-0bbb2222
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions:
        - key: topology.kubernetes.io/zone
          operator: In
          values: [us-east-1b]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data-queue-0
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: gp3
  volumeName: queue-data
  resources:
    requests: {storage: 100Gi}
---
apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels:
    kubernetes.io/hostname: node-1
    topology.kubernetes.io/zone: us-east-1a
    disk: ssd
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  labels:
    kubernetes.io/hostname: gpu-1
    topology.kubernetes.io/zone: us-east-1a
    pool: gpu
spec:
  taints:
  - key: gpu
    effect: NoSchedule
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
    topology.kubernetes.io/zone: us-east-1b
spec:
  unschedulable: true
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
