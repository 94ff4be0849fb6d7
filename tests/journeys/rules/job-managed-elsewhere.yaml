# Kubernetes leaves such a Job alone.
apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: work}
spec:
  managedBy: example.com/queue
  template:
    metadata: {labels: {app: web}, annotations: {skewlab/runs-for: forever}}
    spec: {restartPolicy: Never, containers: [{name: app, image: app}]}
---
apiVersion: skewlab/v1
kind: Scenario
spec:
  start:
    expect:
    - {pods: {}, count: 0}
