apiVersion: skewlab/v1
kind: Scenario
metadata: {name: job-ends-and-expires, annotations: {tolerance: 4s}}
spec: {title: 'A Job completes, and its time to live runs from then', steps: [sleep 90s]}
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
  ttlSecondsAfterFinished: 40
  template:
    metadata: {labels: {app: task}, annotations: {skewlab/runs-for: 30s}}
    spec:
      containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
      restartPolicy: Never
