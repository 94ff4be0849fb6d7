# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: rollout-waits-for-its-disk
spec:
  title:
    en: A rollout that waits for its own disk
    zh-Hant: 等著自己磁碟的滾動更新
    zh-Hans: 等着自己磁盘的滚动更新
  start:
    note:
      en: |-
        `dashboards` is a Deployment with one replica and one disk. The disk is `ReadWriteOnce`: one **node** at a time
        can attach it. Both nodes are in its zone.

        The Deployment has the default strategy, which starts the new pod first, and stops the old one once that is
        Ready.
      zh-Hant: |-
        `dashboards` 是只有一個副本、一顆磁碟的 Deployment。磁碟是 `ReadWriteOnce`：同一時間只有一個**節點**能掛載它。兩個節點都在它的可用區裡。

        這個 Deployment 使用預設的策略：先啟動新的 Pod，等它 Ready 之後才停掉舊的。
      zh-Hans: |-
        `dashboards` 是只有一个副本、一块磁盘的 Deployment。磁盘是 `ReadWriteOnce`：同一时间只有一个**节点**能挂载它。两个节点都在它的可用区里。

        这个 Deployment 使用默认的策略：先启动新的 Pod，等它 Ready 之后才停掉旧的。
    expect:
    - {pods: {workload: dashboards, status: Ready}, count: 1}
    - {volumes: {status: Bound}, count: 1}
  steps:
  - run: kubectl set image deployment/dashboards dashboards=dashboards:2
    question:
      text:
        en: Where does the new pod go?
        zh-Hant: 新的 Pod 會去哪裡？
        zh-Hans: 新的 Pod 会去哪里？
      choices:
      - en: Beside the old one, as the disk is there
        zh-Hant: 舊的 Pod 旁邊，因為磁碟在那裡
        zh-Hans: 旧的 Pod 旁边，因为磁盘在那里
      - en: To the other node, where it cannot start
        zh-Hant: 另一個節點，而且在那裡無法啟動
        zh-Hans: 另一个节点，而且在那里无法启动
      - en: To no node
        zh-Hant: 哪個節點都去不了
        zh-Hans: 哪个节点都去不了
      answer: 2
    why:
      en: >-
        The scheduler checks the disk's zone, and not where it is attached, so it picks the emptier node. The pod waits
        there in `ContainerCreating`, with a `Multi-Attach` error.
      zh-Hant: 排程器只檢查磁碟的可用區，不管它掛在哪個節點上，所以挑了比較空的節點。Pod 在那裡停在 `ContainerCreating`，並出現 `Multi-Attach` 錯誤。
      zh-Hans: 调度器只检查磁盘的可用区，不管它挂在哪个节点上，所以挑了比较空的节点。Pod 在那里停在 `ContainerCreating`，并出现 `Multi-Attach` 错误。
    expect:
    - {pods: {workload: dashboards}, by: node, counts: [1, 1]}
    - {pods: {workload: dashboards, status: Ready}, count: 1}
    - events: {reason: FailedAttachVolume, message: Multi-Attach}
  - run: sleep 15m
    question:
      text:
        en: Its progress deadline is ten minutes. What happens then?
        zh-Hant: 它的進度期限是十分鐘。期限到了會怎樣？
        zh-Hans: 它的进度期限是十分钟。期限到了会怎样？
      choices:
      - en: The old pod is stopped
        zh-Hant: 舊的 Pod 被停掉
        zh-Hans: 旧的 Pod 被停掉
      - en: The rollout is undone
        zh-Hant: 滾動更新被復原
        zh-Hans: 滚动更新被回滚
      - en: Only a condition changes
        zh-Hant: 只有一個狀態條件改變
        zh-Hans: 只有一个状态条件改变
      answer: 3
    why:
      en: >-
        The new pod waits for the disk, the disk for the old pod, and the old pod for the new one.
        `ProgressDeadlineExceeded` only reports that. The same rollout works whenever the new pod happens to land beside
        the old one, which is why it can pass in testing.
      zh-Hant: 新的 Pod 等磁碟，磁碟等舊的 Pod，舊的 Pod 又等新的 Pod。`ProgressDeadlineExceeded` 只是回報這件事。只要新的 Pod 剛好落在舊的旁邊，同樣的更新就會成功，所以它在測試時可能過關。
      zh-Hans: 新的 Pod 等磁盘，磁盘等旧的 Pod，旧的 Pod 又等新的 Pod。`ProgressDeadlineExceeded` 只是报告这件事。只要新的 Pod 恰好落在旧的旁边，同样的更新就会成功，所以它在测试时可能过关。
    expect:
    - {pods: {workload: dashboards}, count: 2}
    - {run: kubectl describe deployment dashboards, prints: ProgressDeadlineExceeded}
  challenge:
    task:
      en: Make this rollout end, and every later one.
      zh-Hant: 讓這次滾動更新完成，以後的每一次也一樣。
      zh-Hans: 让这次滚动更新完成，以后的每一次也一样。
    goals:
    - text:
        en: One pod is left, and it is Ready.
        zh-Hant: 只剩一個 Pod，而且它是 Ready。
        zh-Hans: 只剩一个 Pod，而且它是 Ready。
      expect:
      - {pods: {workload: dashboards}, count: 1}
      - {pods: {workload: dashboards, status: Ready}, count: 1}
    - text:
        en: The next release rolls out by itself.
        zh-Hant: 下一個版本能自行完成更新。
        zh-Hans: 下一个版本能自行完成更新。
      after:
      - kubectl set image deployment/dashboards dashboards=dashboards:3
      - sleep 5m
      expect:
      - run: kubectl get pods -l app=dashboards -o jsonpath='{.items[*].spec.containers[0].image}'
        equals: dashboards:3
      - {pods: {workload: dashboards, status: Ready}, count: 1}
    - text:
        en: "`dashboards` still has its disk, and both nodes take pods."
        zh-Hant: "`dashboards` 還有它的磁碟，而且兩個節點都能接收 Pod。"
        zh-Hans: "`dashboards` 还有它的磁盘，而且两个节点都能接收 Pod。"
      expect:
      - {disks: {status: Attached, claim: data}, count: 1}
      - {nodes: {status: Ready}, count: 2}
      - {nodes: {status: Cordoned}, count: 0}
    hints:
    - en: The old pod has to go before the new one can start.
      zh-Hant: 舊的 Pod 必須先離開，新的才能啟動。
      zh-Hans: 旧的 Pod 必须先离开，新的才能启动。
    - en: "Set the strategy to `Recreate`, or allow `maxUnavailable: 1`."
      zh-Hant: "把策略設為 `Recreate`，或是允許 `maxUnavailable: 1`。"
      zh-Hans: "把策略设为 `Recreate`，或者允许 `maxUnavailable: 1`。"
    solution:
    - >-
      kubectl patch deployment dashboards -p 'spec: {strategy: {type: Recreate, rollingUpdate: null}}'
    why:
      en: >-
        Each release now has a short gap, which one disk cannot avoid. `skewlab check` tries every workload's next
        rollout, and reports one that would hang.
      zh-Hant: 現在每次發布都會有一小段空窗，這是單一磁碟無法避免的。`skewlab check` 會試跑每個工作負載的下一次滾動更新，並回報會卡住的那些。
      zh-Hans: 现在每次发布都会有一小段空窗，这是单块磁盘无法避免的。`skewlab check` 会试跑每个工作负载的下一次滚动更新，并报告会卡住的那些。
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: dashboards
spec:
  replicas: 1
  selector:
    matchLabels: {app: dashboards}
  template:
    metadata:
      labels: {app: dashboards}
    spec:
      volumes:
      - name: data
        persistentVolumeClaim:
          claimName: data
      containers:
      - name: dashboards
        image: dashboards:1
        resources:
          requests: {cpu: 1, memory: 4Gi}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  storageClassName: gp3
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 10Gi}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: gp3
provisioner: ebs.csi.aws.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels:
    kubernetes.io/hostname: node-1
    topology.kubernetes.io/zone: us-east-1a
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: node-2
  labels:
    kubernetes.io/hostname: node-2
    topology.kubernetes.io/zone: us-east-1a
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
