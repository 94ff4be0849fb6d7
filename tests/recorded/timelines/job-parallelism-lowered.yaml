apiVersion: skewlab/v1
kind: Scenario
metadata: {name: job-parallelism-lowered, annotations: {tolerance: 6s}}
spec:
  title: Pods that a Job deletes itself are no failures
  steps:
  - sleep 15s
  - kubectl patch job task --type=merge -p '{"spec":{"parallelism":1}}'
  - sleep 130s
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
  backoffLimit: 0
  completions: 3
  parallelism: 3
  template:
    metadata: {labels: {app: task}, annotations: {skewlab/runs-for: 40s, skewlab/stops-in: 12s}}
    spec:
      containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
      restartPolicy: Never
