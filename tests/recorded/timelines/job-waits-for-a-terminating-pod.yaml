apiVersion: skewlab/v1
kind: Scenario
metadata: {name: job-waits-for-a-terminating-pod, annotations: {tolerance: 4s}}
spec:
  title: Under podReplacementPolicy Failed, a deleted pod keeps its place until it ends
  steps:
  - sleep 15s
  - kubectl delete pod -l app=task --wait=false
  - sleep 115s
---
apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels: {kubernetes.io/hostname: node-a, topology.kubernetes.io/zone: us-east-1a}
status:
  capacity: {cpu: '16', memory: 64Gi, pods: '110'}
  allocatable: {cpu: '16', memory: 64Gi, pods: '110'}
---
apiVersion: batch/v1
kind: Job
metadata: {name: task}
spec:
  podReplacementPolicy: Failed
  template:
    metadata: {labels: {app: task}, annotations: {skewlab/runs-for: 60s, skewlab/stops-in: 25s}}
    spec:
      containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
      restartPolicy: Never
