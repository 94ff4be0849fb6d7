apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: deletion-cost-outranks-crowding
  annotations:
    compare: node
spec:
  title: A scale-down takes the pods with the lowest deletion cost first
  steps:
  - kubectl annotate pods -l app=web controller.kubernetes.io/pod-deletion-cost=10
  - kubectl cordon node-a
  - kubectl apply -f b.yaml
  - kubectl scale deployment web --replicas=4
  - kubectl scale deployment web --replicas=2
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
metadata: {name: web}
spec:
  replicas: 3
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: main
        image: nginx:1.27
        resources:
          requests: {cpu: 100m, memory: 128Mi}
