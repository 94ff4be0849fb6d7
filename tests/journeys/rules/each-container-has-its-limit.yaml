# The others use what they request, and a neighbour with no limit lifts nothing.
apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
---
apiVersion: v1
kind: Pod
metadata: {name: web}
spec: {containers: [{name: logs, image: logs, resources: {requests: {memory: 64Mi}}},
  {name: app, image: app, resources: {limits: {memory: 256Mi}}}]}
---
apiVersion: skewlab/v1
kind: Scenario
spec:
  steps:
  - run: sim use-memory web 320Mi
    expect:
    - {run: "kubectl get pod web -o jsonpath='{.status.containerStatuses[*].restartCount}'", equals: "0 0"}
  - run: sim use-memory web 321Mi
    expect:
    - {run: "kubectl get pod web -o jsonpath='{.status.containerStatuses[*].restartCount}'", equals: "0 1"}
