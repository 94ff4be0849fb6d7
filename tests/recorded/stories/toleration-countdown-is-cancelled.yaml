apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: toleration-countdown-is-cancelled
  annotations:
    compare: node
spec:
  title: Removing a taint cancels the countdown, and only the first matching toleration counts
  steps:
  - kubectl apply -f b.yaml
  - kubectl taint node node-a fault=x:NoExecute
  - kubectl taint node node-a fault-
  - sleep 30s
  - kubectl taint node node-a fault=x:NoExecute
  - sleep 35s
  files:
    b.yaml: |
      apiVersion: v1
      kind: Node
      metadata:
        name: node-b
        labels: {kubernetes.io/hostname: node-b, topology.kubernetes.io/zone: us-east-1b}
      status:
        capacity: {cpu: '4', memory: 16Gi, pods: '110'}
        allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels: {kubernetes.io/hostname: node-a, topology.kubernetes.io/zone: us-east-1a}
status:
  capacity: {cpu: '4', memory: 16Gi, pods: '110'}
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: brief}
spec:
  replicas: 1
  selector:
    matchLabels: {app: brief}
  template:
    metadata:
      labels: {app: brief}
    spec:
      tolerations:
      - {key: fault, operator: Exists, effect: NoExecute, tolerationSeconds: 30}
      - {operator: Exists}
      containers:
      - name: main
        image: nginx:1.27
        resources:
          requests: {cpu: 100m, memory: 128Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: lasting}
spec:
  replicas: 1
  selector:
    matchLabels: {app: lasting}
  template:
    metadata:
      labels: {app: lasting}
    spec:
      tolerations:
      - {key: fault, operator: Exists}
      - {key: fault, operator: Exists, effect: NoExecute, tolerationSeconds: 1}
      containers:
      - name: main
        image: nginx:1.27
        resources:
          requests: {cpu: 100m, memory: 128Mi}
