apiVersion: skewlab/v1
kind: Scenario
metadata: {name: job-runs-in-waves, annotations: {tolerance: 6s}}
spec: {title: A Job runs no more pods than it still owes, steps: [sleep 85s]}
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
  completions: 5
  parallelism: 2
  template:
    metadata: {labels: {app: task}, annotations: {skewlab/runs-for: 20s}}
    spec:
      containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
      restartPolicy: Never
