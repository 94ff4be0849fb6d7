apiVersion: skewlab/v1
kind: Scenario
metadata: {name: dead-node-has-served-part-of-the-back-off, annotations: {tolerance: 8s}}
spec:
  title: What is left of a Job's back-off after a short toleration
  steps:
  - sleep 10s
  - kubectl uncordon node-b
  - sleep 10s
  - sim fail-node node-a
  - sleep 200s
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
apiVersion: v1
kind: Node
metadata:
  name: node-b
  labels: {kubernetes.io/hostname: node-b, topology.kubernetes.io/zone: us-east-1b}
spec: {unschedulable: true}
status:
  capacity: {cpu: '16', memory: 64Gi, pods: '110'}
  allocatable: {cpu: '16', memory: 64Gi, pods: '110'}
---
apiVersion: batch/v1
kind: Job
metadata: {name: task}
spec:
  parallelism: 4
  template:
    metadata: {labels: {app: task}, annotations: {skewlab/runs-for: forever}}
    spec:
      containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
      restartPolicy: Never
      tolerations:
      - key: node.kubernetes.io/unreachable
        operator: Exists
        effect: NoExecute
        tolerationSeconds: 30
