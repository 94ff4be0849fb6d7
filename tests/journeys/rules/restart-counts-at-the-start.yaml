# A container that is killed on a node that then stays unready has not been started again.
apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
---
apiVersion: v1
kind: Pod
metadata: {name: hog}
spec: {containers: [{name: app, image: app, resources: {limits: {memory: 1Gi}}}]}
---
apiVersion: skewlab/v1
kind: Scenario
spec:
  steps:
  - 'kubectl patch node a --subresource=status -p ''{"status":{"conditions":[{"type":"Ready","status":"False"}]}}'''
  - run: sim use-memory hog 2Gi
    expect:
    - {run: "kubectl get pod hog -o jsonpath='{.status.containerStatuses[0].restartCount}'", equals: "0"}
  - run: sim recover a
    expect:
    - {run: "kubectl get pod hog -o jsonpath='{.status.containerStatuses[0].restartCount}'", equals: "1"}
