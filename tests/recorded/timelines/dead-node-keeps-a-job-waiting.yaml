apiVersion: skewlab/v1
kind: Scenario
metadata: {name: dead-node-keeps-a-job-waiting, annotations: {tolerance: 8s}}
spec:
  title: Under podReplacementPolicy Failed, a pod on a dead node is neither counted nor replaced
  steps:
  - sleep 10s
  - kubectl uncordon node-b
  - sleep 10s
  - sim fail-node node-a
  - sleep 3m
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
  backoffLimit: 0
  podReplacementPolicy: Failed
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
