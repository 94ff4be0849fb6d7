apiVersion: skewlab/v1
kind: Scenario
metadata: {name: budget-warns-of-a-bare-pod, annotations: {tolerance: 4s}}
spec:
  title: A bare pod under maxUnavailable brings a warning
  steps:
  - sleep 15s
  - kubectl create -f bare.yaml
  - sleep 20s
  files:
    bare.yaml: |
      apiVersion: v1
      kind: Pod
      metadata: {name: bare, labels: {app: bare, tier: front}}
      spec: {containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]}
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
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web, tier: front}}
    spec: {containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: budget}
spec: {maxUnavailable: 1, selector: {matchLabels: {tier: front}}}
