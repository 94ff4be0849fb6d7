apiVersion: skewlab/v1
kind: Scenario
metadata: {name: rollout-waits-for-min-ready-seconds, annotations: {tolerance: 6s}}
spec:
  title: minReadySeconds comes on top of the readiness delay
  steps:
  - sleep 45s
  - kubectl set image deployment/web main=main:2
  - sleep 85s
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
  strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  minReadySeconds: 15
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: main
        image: main:1
        resources: {requests: {cpu: 100m}}
        readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 15}
