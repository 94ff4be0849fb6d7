# A pod that is Terminating on a dead node holds up `Failed`, and with it the TTL.
apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {kubernetes.io/hostname: b}}
spec: {unschedulable: true}
status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: work}
spec:
  backoffLimit: 0
  ttlSecondsAfterFinished: 60
  template:
    metadata: {labels: {app: web}, annotations: {skewlab/runs-for: forever}}
    spec: {restartPolicy: Never, containers: [{name: app, image: app}]}
---
apiVersion: skewlab/v1
kind: Scenario
spec:
  steps:
  - kubectl uncordon b
  - sim fail-node a
  - run: sleep 10m
    expect:
    - {run: "kubectl get job work -o jsonpath='{.status.conditions[*].type}'", equals: "FailureTarget"}
  - run: sim recover a
    expect:
    - {run: "kubectl get job work -o jsonpath='{.status.conditions[*].type}'", equals: "FailureTarget Failed"}
  - run: sleep 1m
    expect:
    - {run: kubectl get jobs, prints: No resources}
