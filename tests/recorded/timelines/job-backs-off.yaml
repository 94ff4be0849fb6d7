apiVersion: skewlab/v1
kind: Scenario
metadata: {name: job-backs-off, annotations: {tolerance: 6s}}
spec:
  title: Each failure doubles the wait, until the limit is passed
  steps:
  - sleep 135s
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
  backoffLimit: 3
  template:
    metadata: {labels: {app: task}, annotations: {skewlab/runs-for: forever}}
    spec:
      containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
      restartPolicy: Never
      activeDeadlineSeconds: 10
