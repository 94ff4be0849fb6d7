# The pods turned unready 300 s before their eviction, so the back-off of 160 s is over by then.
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
  parallelism: 5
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
  - run: kubectl wait --for=jsonpath={.status.failed}=5 job/work --timeout=10m
    expect:
    - {run: "kubectl get job work -o jsonpath='{.status.active}'", equals: "5"}
    - {run: kubectl get pods --field-selector spec.nodeName=a, prints: 5m5}
