apiVersion: skewlab/v1
kind: Scenario
metadata: {name: job-with-parallelism-alone, annotations: {tolerance: 4s}}
spec:
  title: With parallelism alone, the first success stops new pods
  steps:
  - sleep 20s
  - kubectl patch job task --type=merge -p '{"spec":{"parallelism":3}}'
  - sleep 65s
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
  parallelism: 1
  template:
    metadata: {labels: {app: task}, annotations: {skewlab/runs-for: 40s}}
    spec:
      containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
      restartPolicy: Never
