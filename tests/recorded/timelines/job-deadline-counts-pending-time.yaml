apiVersion: skewlab/v1
kind: Scenario
metadata: {name: job-deadline-counts-pending-time, annotations: {tolerance: 4s}}
spec: {title: A deadline runs while the pod is Pending, steps: [sleep 50s]}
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
  activeDeadlineSeconds: 30
  template:
    metadata: {labels: {app: task}, annotations: {skewlab/runs-for: 10s}}
    spec:
      containers: [{name: main, image: 'main:1', resources: {requests: {cpu: '64'}}}]
      restartPolicy: Never
