apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: min-ready-seconds-paces-a-rollout
  annotations:
    compare: node
spec:
  title: A rollout waits for each new pod to have been ready long enough
  steps:
  - sleep 40s
  - kubectl set image deployment/web main=nginx:1.28
  - sleep 40s
  - sleep 40s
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
  replicas: 2
  minReadySeconds: 35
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
