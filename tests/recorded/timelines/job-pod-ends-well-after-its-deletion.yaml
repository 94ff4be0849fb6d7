apiVersion: skewlab/v1
kind: Scenario
metadata: {name: job-pod-ends-well-after-its-deletion, annotations: {tolerance: 4s}}
spec:
  title: A deleted pod stays a failure, though it goes on to finish its work
  steps:
  - sleep 10s
  - kubectl delete pod -l app=task --wait=false
  - sleep 90s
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
  template:
    metadata: {labels: {app: task}, annotations: {skewlab/runs-for: 20s, skewlab/stops-in: never}}
    spec:
      containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
      restartPolicy: Never
      terminationGracePeriodSeconds: 70
