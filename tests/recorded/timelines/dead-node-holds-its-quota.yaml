apiVersion: skewlab/v1
kind: Scenario
metadata: {name: dead-node-holds-its-quota, annotations: {tolerance: 300s}}
spec:
  title: A dead node's pod leaves its quota at a recount, twice the grace period after its deletion
  steps:
  - sleep 10s
  - kubectl uncordon node-b
  - sleep 10s
  - sim fail-node node-a
  - sleep 460s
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
apiVersion: v1
kind: ResourceQuota
metadata: {name: team}
spec: {hard: {pods: '1'}}
---
apiVersion: v1
kind: Pod
metadata: {name: bare, labels: {app: bare}}
spec:
  containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
  tolerations:
  - key: node.kubernetes.io/unreachable
    operator: Exists
    effect: NoExecute
    tolerationSeconds: 20
