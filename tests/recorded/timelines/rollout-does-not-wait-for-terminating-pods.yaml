apiVersion: skewlab/v1
kind: Scenario
metadata: {name: rollout-does-not-wait-for-terminating-pods, annotations: {tolerance: 6s}}
spec:
  title: maxSurge does not bound Terminating pods
  steps:
  - sleep 25s
  - kubectl set image deployment/web main=main:2
  - sleep 110s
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
  replicas: 3
  strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: main
        image: main:1
        resources: {requests: {cpu: 100m}}
        lifecycle: {preStop: {sleep: {seconds: 55}}}
        readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 10}
      terminationGracePeriodSeconds: 60
