# The node was tainted four minutes before the dump, so one minute of the toleration is left.
apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}, uid: a}
spec: {taints: [{key: node.kubernetes.io/unreachable, effect: NoExecute, timeAdded: '2026-03-01T12:00:00Z'}]}
status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}, conditions: [{type: Ready, status: Unknown}]}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {kubernetes.io/hostname: b}, creationTimestamp: '2026-03-01T12:04:00Z'}
status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
---
apiVersion: v1
kind: Pod
metadata: {name: web, uid: web, creationTimestamp: '2026-03-01T09:00:00Z'}
spec: {nodeName: a, containers: [{name: app, image: app}],
  tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300, effect: NoExecute}]}
status: {phase: Running}
---
apiVersion: skewlab/v1
kind: Scenario
spec:
  steps:
  - run: sleep 59
    expect:
    - {pods: {status: Terminating}, count: 0}
  - run: sleep 1
    expect:
    - {pods: {status: Terminating}, count: 1}
