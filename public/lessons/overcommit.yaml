# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: overcommit
spec:
  title:
    en: Overcommit, OOM kills and eviction
    zh-Hant: 超額配置、OOM 終止與驅逐
    zh-Hans: 超额分配、OOM 终止与驱逐
  start:
    note:
      en: |-
        This node has 4Gi of memory. Its three pods have limits that add up to 6Gi:

        - `api-0` requests 1Gi, with a limit of 1Gi.
        - `cache-0` requests 256Mi, with a limit of 2Gi.
        - `worker-0` requests 1Gi, with a limit of 3Gi.

        `sim use-memory` sets what a pod really uses. Until then, it uses its request. `kubectl top pods` shows the use.
      zh-Hant: |-
        這個節點有 4Gi 記憶體，三個 Pod 的上限加起來卻有 6Gi：

        - `api-0` 請求 1Gi，上限 1Gi。
        - `cache-0` 請求 256Mi，上限 2Gi。
        - `worker-0` 請求 1Gi，上限 3Gi。

        `sim use-memory` 用來設定 Pod 的實際用量。設定之前，用量等於請求量。`kubectl top pods` 可以查看用量。
      zh-Hans: |-
        这个节点有 4Gi 内存，三个 Pod 的上限加起来却有 6Gi：

        - `api-0` 请求 1Gi，上限 1Gi。
        - `cache-0` 请求 256Mi，上限 2Gi。
        - `worker-0` 请求 1Gi，上限 3Gi。

        `sim use-memory` 用来设置 Pod 的实际用量。设置之前，用量等于请求量。`kubectl top pods` 可以查看用量。
    expect:
    - {pods: {status: Ready}, count: 3}
  steps:
  - run: sim use-memory api-0 1200Mi
    question:
      text:
        en: The node has memory to spare. What happens when `api-0` reaches for 1200Mi?
        zh-Hant: 節點的記憶體還很充裕。`api-0` 想用到 1200Mi 時會怎樣？
        zh-Hans: 节点的内存还很充裕。`api-0` 想用到 1200Mi 时会怎样？
      choices:
      - {en: "Nothing, as there is room", zh-Hant: 沒事，反正還有空間, zh-Hans: 没事，反正还有空间}
      - en: Its container is killed, and restarts in place
        zh-Hant: 容器被終止，然後原地重新啟動
        zh-Hans: 容器被终止，然后原地重启
      - {en: The pod is evicted, zh-Hant: Pod 被驅逐, zh-Hans: Pod 被驱逐}
      answer: 2
    why:
      en: >-
        Past its **own limit**, a container is OOM-killed, however empty the node is. The pod stays where it is, and
        `kubectl get pods` shows one restart.
      zh-Hant: 容器一超過**自己的上限**就會被 OOM 終止，不管節點有多空。Pod 留在原地，`kubectl get pods` 會顯示它重新啟動過一次。
      zh-Hans: 容器一超过**自己的上限**就会被 OOM 终止，不管节点有多空。Pod 留在原地，`kubectl get pods` 会显示它重启过一次。
    expect:
    - run: kubectl get pod api-0 -o jsonpath='{.status.containerStatuses[0].lastState.terminated.reason}'
      equals: "OOMKilled"
    - run: kubectl get pod api-0 -o jsonpath='{.status.containerStatuses[0].restartCount}'
      equals: "1"
    - {events: {reason: Evicted}, count: 0}
  - run: sim use-memory cache-0 1800Mi
    note:
      en: Now the cache warms up, to seven times its request.
      zh-Hant: 接著快取暖機，用量來到請求量的七倍。
      zh-Hans: 接着缓存预热，用量来到请求量的七倍。
    why:
      en: That is under its limit, and the node still has room, so nothing happens.
      zh-Hant: 這還沒超過它的上限，節點也還有空間，所以什麼事都沒發生。
      zh-Hans: 这还没超过它的上限，节点也还有空间，所以什么事都没发生。
    expect:
    - {pods: {workload: cache, status: Ready}, count: 1, throughout: true}
  - run: sim use-memory worker-0 1500Mi
    question:
      text:
        en: "`worker-0` grows too, and the node runs out. Which pod is evicted?"
        zh-Hant: "`worker-0` 也變大了，節點的記憶體因此用盡。哪個 Pod 會被驅逐？"
        zh-Hans: "`worker-0` 也变大了，节点的内存因此用尽。哪个 Pod 会被驱逐？"
      choices:
      - {en: "`worker-0`, which grew last", zh-Hant: "`worker-0`，它最後才變大", zh-Hans: "`worker-0`，它最后才变大"}
      - {en: "`api-0`, which was killed before", zh-Hant: "`api-0`，它之前被終止過", zh-Hans: "`api-0`，它之前被终止过"}
      - en: "`cache-0`, which did nothing new"
        zh-Hant: "`cache-0`，雖然它什麼都沒變"
        zh-Hans: "`cache-0`，虽然它什么都没变"
      answer: 3
    why:
      en: >-
        When the **node** runs out, the kubelet evicts pods that use more than they request: the lowest priority first,
        then the one furthest over. That is `cache-0`. The node is now tainted for memory pressure, so the replacement
        is Pending.
      zh-Hant: "**節點**的記憶體用盡時，kubelet 會驅逐用量超過請求量的 Pod：先挑優先順序最低的，再挑超出最多的，也就是 `cache-0`。節點現在帶有記憶體壓力的污點，所以接替的 Pod 是 Pending。"
      zh-Hans: "**节点**的内存用尽时，kubelet 会驱逐用量超过请求量的 Pod：先挑优先级最低的，再挑超出最多的，也就是 `cache-0`。节点现在带有内存压力的污点，所以接替的 Pod 是 Pending。"
    expect:
    - events: {reason: Evicted, name: cache-0}
    - {events: {reason: Evicted}, count: 1}
    - {pods: {workload: cache, status: Pending, message: untolerated taint}, count: 1}
    - nodes: {taint: node.kubernetes.io/memory-pressure}
  - run: sim use-memory worker-0 500Mi
    note:
      en: The rush is over, and `worker-0` shrinks.
      zh-Hant: 尖峰過去了，`worker-0` 的用量降了下來。
      zh-Hans: 高峰过去了，`worker-0` 的用量降了下来。
  - run: sleep 6m
    note:
      en: The taint lifts five minutes after the shortage.
      zh-Hant: 記憶體不再短缺五分鐘之後，污點就會解除。
      zh-Hans: 内存不再短缺五分钟之后，污点就会解除。
    why:
      en: The cache is back, and empty.
      zh-Hant: 快取回來了，但裡面是空的。
      zh-Hans: 缓存回来了，但里面是空的。
    expect:
    - {pods: {workload: cache, status: Ready}, count: 1}
  challenge:
    task:
      en: The cache is costly to refill. Make sure that it survives the same load.
      zh-Hant: 重新填滿快取的代價很高。確保它能撐過同樣的負載。
      zh-Hans: 重新填满缓存的代价很高。确保它能撑过同样的负载。
    goals:
    - text:
        en: All three pods are Ready on the one node.
        zh-Hant: 三個 Pod 都在這一個節點上，且狀態為 Ready。
        zh-Hans: 三个 Pod 都在这一个节点上，且状态为 Ready。
      expect:
      - pods: {workload: api, status: Ready}
      - pods: {workload: cache, status: Ready}
      - pods: {workload: worker, status: Ready}
      - run: kubectl get nodes -o jsonpath='{.items[*].status.allocatable.memory}'
        equals: "4Gi"
    - text:
        en: "`cache-0` stays up when it uses 1800Mi and `worker-0` uses 1500Mi."
        zh-Hant: "`cache-0` 用 1800Mi、`worker-0` 用 1500Mi 時，`cache-0` 不中斷。"
        zh-Hans: "`cache-0` 用 1800Mi、`worker-0` 用 1500Mi 时，`cache-0` 不中断。"
      after:
      - sim use-memory cache-0 1800Mi
      - sim use-memory worker-0 1500Mi
      expect:
      - {pods: {workload: cache, status: Ready}, count: 1, throughout: true}
    hints:
    - en: A higher limit would not help. Which pods does the kubelet take last?
      zh-Hant: 調高上限沒有用。kubelet 最後才會動哪些 Pod？
      zh-Hans: 调高上限没有用。kubelet 最后才会动哪些 Pod？
    - en: Make `cache` request what it really uses.
      zh-Hant: 讓 `cache` 請求它真正會用到的量。
      zh-Hans: 让 `cache` 请求它真正会用到的量。
    solution:
    - kubectl set resources statefulset cache --requests=memory=2Gi
    why:
      en: >-
        A request is also a shield: memory used beyond it is only borrowed. The node is as short as before, so now
        another pod pays.
      zh-Hant: 請求量也是一面盾牌：超出的記憶體只是借來的。節點還是一樣不夠用，所以現在換別的 Pod 付出代價。
      zh-Hans: 请求量也是一面盾牌：超出的内存只是借来的。节点还是一样不够用，所以现在换别的 Pod 付出代价。
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: api
spec:
  replicas: 1
  serviceName: api
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      containers:
      - name: api
        image: api:1
        resources:
          requests: {memory: 1Gi}
          limits: {memory: 1Gi}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: cache
spec:
  replicas: 1
  serviceName: cache
  selector:
    matchLabels: {app: cache}
  template:
    metadata:
      labels: {app: cache}
    spec:
      containers:
      - name: cache
        image: cache:1
        resources:
          requests: {memory: 256Mi}
          limits: {memory: 2Gi}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: worker
spec:
  replicas: 1
  serviceName: worker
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
          requests: {memory: 1Gi}
          limits: {memory: 3Gi}
---
apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels:
    kubernetes.io/hostname: node-1
status:
  allocatable:
    {cpu: 2, memory: 4Gi, pods: 30}
