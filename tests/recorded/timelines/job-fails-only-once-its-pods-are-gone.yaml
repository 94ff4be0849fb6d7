apiVersion: skewlab/v1
kind: Scenario
metadata: {name: job-fails-only-once-its-pods-are-gone, annotations: {tolerance: 4s}}
spec:
  title: FailureTarget comes at the deadline, and Failed when no pod is Terminating
  steps:
  - sleep 85s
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
  activeDeadlineSeconds: 20
  ttlSecondsAfterFinished: 20
  template:
    metadata:
      labels: {app: task}
      annotations: {skewlab/runs-for: forever, skewlab/stops-in: 25s}
    spec:
      containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
      restartPolicy: Never
