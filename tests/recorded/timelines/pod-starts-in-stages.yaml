apiVersion: skewlab/v1
kind: Scenario
metadata: {name: pod-starts-in-stages, annotations: {tolerance: 4s}}
spec:
  title: Init containers go in turn, probe delays overlap, and a readiness gate stays shut
  steps:
  - sleep 65s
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
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: main
        image: main:1
        resources: {requests: {cpu: 100m}}
        startupProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 20}
        readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 30}
      initContainers:
      - {name: setup, image: 'setup:1', resources: {requests: {cpu: 100m}}}
      - name: proxy
        image: proxy:1
        resources: {requests: {cpu: 100m}}
        restartPolicy: Always
        startupProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 15}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gated}
spec:
  replicas: 1
  selector: {matchLabels: {app: gated}}
  template:
    metadata: {labels: {app: gated}}
    spec:
      containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
      readinessGates: [{conditionType: example.com/registered}]
