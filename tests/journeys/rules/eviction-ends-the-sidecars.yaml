# A pod that has ended has nothing running.
apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
---
apiVersion: v1
kind: Pod
metadata: {name: hog}
spec: {initContainers: [{name: proxy, image: proxy, restartPolicy: Always}], containers: [{name: app, image: app}]}
---
apiVersion: skewlab/v1
kind: Scenario
spec:
  steps:
  - run: sim use-memory hog 17Gi
    expect:
    - {run: kubectl get pod hog, prints: 0/2}
    - {run: "kubectl get pod hog -o jsonpath='{.status.initContainerStatuses[0].state.running}'", equals: ""}
