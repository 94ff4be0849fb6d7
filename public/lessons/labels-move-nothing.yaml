# yaml-language-server: $schema=../schema/scenario.v1.json
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: labels-move-nothing
spec:
  title:
    en: Changing a label moves nothing
    zh-Hant: 改標籤不會搬動任何東西
    zh-Hans: 改标签不会搬动任何东西
  start:
    note:
      en: |-
        `web` requires a node labelled `tier=gold`, and only `node-1` is.

        This lesson is about the second half of that rule's long name:

        `requiredDuringSchedulingIgnoredDuringExecution`
      zh-Hant: |-
        `web` 要求節點帶有 `tier=gold` 標籤，而只有 `node-1` 有。

        這條規則的名字很長，這一課講的是它的後半段：

        `requiredDuringSchedulingIgnoredDuringExecution`
      zh-Hans: |-
        `web` 要求节点带有 `tier=gold` 标签，而只有 `node-1` 有。

        这条规则的名字很长，这一课讲的是它的后半段：

        `requiredDuringSchedulingIgnoredDuringExecution`
    expect:
    - {pods: {workload: web, status: Ready, node: node-1}, count: 2}
  steps:
  - run: kubectl label node node-1 tier-
    question:
      text:
        en: The label is removed. What happens to the two pods?
        zh-Hant: 標籤被移除了。這兩個 Pod 會怎樣？
        zh-Hans: 标签被移除了。这两个 Pod 会怎样？
      choices:
      - {en: They are evicted at once, zh-Hant: 立刻被驅逐, zh-Hans: 立刻被驱逐}
      - {en: They keep running on `node-1`, zh-Hant: 繼續在 `node-1` 上執行, zh-Hans: 继续在 `node-1` 上运行}
      - {en: They move to `node-2`, zh-Hant: 搬到 `node-2`, zh-Hans: 搬到 `node-2`}
      answer: 2
    why:
      en: >-
        The rule was checked when each pod was placed, and it is ignored while the pod runs. The cluster now looks
        healthy, and no longer matches its own manifests.
      zh-Hant: 規則只在安排 Pod 的那一刻檢查，執行期間一律忽略。叢集現在看起來很健康，卻已經不符合它自己的設定。
      zh-Hans: 规则只在安排 Pod 的那一刻检查，运行期间一律忽略。集群现在看起来很健康，却已经不符合它自己的设置。
    expect:
    - {pods: {workload: web, status: Ready, node: node-1}, count: 2, throughout: true}
  - run: kubectl apply -f strict.yaml
    note:
      en: |-
        In `strict.yaml`, a colleague suggests a stricter rule:

        `requiredDuringSchedulingRequiredDuringExecution`
      zh-Hant: |-
        同事在 `strict.yaml` 裡建議改用更嚴格的規則：

        `requiredDuringSchedulingRequiredDuringExecution`
      zh-Hans: |-
        同事在 `strict.yaml` 里建议改用更严格的规则：

        `requiredDuringSchedulingRequiredDuringExecution`
    question:
      text:
        en: What does applying it do?
        zh-Hant: 套用它會有什麼結果？
        zh-Hans: 应用它会有什么结果？
      choices:
      - {en: It evicts the two pods, zh-Hant: 驅逐這兩個 Pod, zh-Hans: 驱逐这两个 Pod}
      - {en: It holds for new pods only, zh-Hant: 只對新的 Pod 生效, zh-Hans: 只对新的 Pod 生效}
      - {en: "It fails: there is no such field", zh-Hant: 失敗，因為沒有這個欄位, zh-Hans: 失败，因为没有这个字段}
      answer: 3
    why:
      en: >-
        The name appears in design notes and in many articles, but Kubernetes has never had it. To push running pods off
        a node, drain it or give it a `NoExecute` taint.
      zh-Hant: 這個名字出現在設計文件和許多文章裡，但 Kubernetes 從來沒有這個欄位。要把執行中的 Pod 趕離節點，請排空它，或加上 `NoExecute` 污點。
      zh-Hans: 这个名字出现在设计文档和许多文章里，但 Kubernetes 从来没有这个字段。要把运行中的 Pod 赶离节点，请排空它，或加上 `NoExecute` 污点。
    expect:
    - {fails: true, prints: unknown field}
    - {pods: {workload: web, status: Ready, node: node-1}, count: 2}
  - run: kubectl delete pods -l app=web
    question:
      text:
        en: Weeks later, the pods are deleted. What happens to their replacements?
        zh-Hant: 幾週之後，這些 Pod 被刪除了。接替的 Pod 會怎樣？
        zh-Hans: 几周之后，这些 Pod 被删除了。接替的 Pod 会怎样？
      choices:
      - {en: They stay Pending, zh-Hant: 停在 Pending, zh-Hans: 停在 Pending}
      - {en: They return to `node-1`, zh-Hant: 回到 `node-1`, zh-Hans: 回到 `node-1`}
      - {en: They go to `node-2`, zh-Hant: 去 `node-2`, zh-Hans: 去 `node-2`}
      answer: 1
    why:
      en: A replacement is a new pod, and is scheduled afresh. The outage comes long after the change that caused it.
      zh-Hant: 接替者是全新的 Pod，要重新排程。所以故障往往在變更之後很久才出現。
      zh-Hans: 接替者是全新的 Pod，要重新调度。所以故障往往在变更之后很久才出现。
    expect:
    - {pods: {workload: web, status: Pending, message: didn't match Pod's node affinity}, count: 2}
    - {pods: {workload: web, status: Ready}, count: 0}
  challenge:
    task:
      en: "`node-1` is being retired. Bring `web` back on `node-2`, and keep its rule."
      zh-Hant: "`node-1` 即將退役。讓 `web` 在 `node-2` 上恢復，並保留它的規則。"
      zh-Hans: "`node-1` 即将退役。让 `web` 在 `node-2` 上恢复，并保留它的规则。"
    goals:
    - text:
        en: Both `web` pods are Ready on `node-2`.
        zh-Hant: 兩個 `web` Pod 都在 `node-2` 上，且狀態為 Ready。
        zh-Hans: 两个 `web` Pod 都在 `node-2` 上，且状态为 Ready。
      expect:
      - {pods: {workload: web, status: Ready, node: node-2}, count: 2}
    - text:
        en: "`web` still requires `tier=gold`."
        zh-Hant: "`web` 仍然要求 `tier=gold`。"
        zh-Hans: "`web` 仍然要求 `tier=gold`。"
      after:
      - kubectl label nodes --all tier-
      - kubectl delete pods -l app=web
      expect:
      - {pods: {workload: web, status: Pending}, count: 2}
    hints:
    - en: A label moves no running pod, but the scheduler does try Pending ones again.
      zh-Hant: 標籤不會搬動執行中的 Pod，但排程器會重試 Pending 的 Pod。
      zh-Hans: 标签不会搬动运行中的 Pod，但调度器会重试 Pending 的 Pod。
    solution:
    - kubectl label node node-2 tier=gold
    why:
      en: After you change a node's labels, restart what depends on them while you are still watching.
      zh-Hant: 改了節點標籤之後，趁你還盯著的時候，重新啟動依賴這些標籤的工作負載。
      zh-Hans: 改了节点标签之后，趁你还盯着的时候，重启依赖这些标签的工作负载。
  files:
    strict.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 2
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            affinity:
              nodeAffinity:
                requiredDuringSchedulingRequiredDuringExecution:
                  nodeSelectorTerms:
                  - matchExpressions:
                    - key: tier
                      operator: In
                      values: [gold]
            containers:
            - name: web
              image: web:1
              resources:
                requests: {cpu: 500m, memory: 512Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: tier
                operator: In
                values: [gold]
      containers:
      - name: web
        image: web:1
        resources:
          requests: {cpu: 500m, memory: 512Mi}
---
apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels:
    kubernetes.io/hostname: node-1
    tier: gold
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
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
