# An Indexed Job takes the lowest open indexes, and its status has those that are done.
apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: work}
spec:
  completionMode: Indexed
  completions: 5
  parallelism: 3
  template:
    metadata: {labels: {app: web}, annotations: {skewlab/runs-for: 1m}}
    spec: {restartPolicy: Never, containers: [{name: app, image: app}]}
---
apiVersion: skewlab/v1
kind: Scenario
spec:
  steps:
  - run: sleep 1m
    expect:
    - {run: "kubectl get job work -o jsonpath='{.status.completedIndexes}/{.status.active}/{.status.terminating}'", equals: "0-2/2/0"}
  - run: sleep 2m
    expect:
    - {run: "kubectl get job work -o jsonpath='{.status.completedIndexes} {.status.conditions[*].type}'", equals: "0-4 SuccessCriteriaMet Complete"}
