apiVersion: skewlab/v1
kind: Scenario
metadata: {name: terminating-pod-holds-its-port, annotations: {tolerance: 4s}}
spec:
  title: A replacement waits for the host port of a Terminating pod
  steps:
  - sleep 15s
  - kubectl delete pod -l app=web --wait=false
  - sleep 45s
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
        lifecycle: {preStop: {sleep: {seconds: 25}}}
        ports: [{containerPort: 80, hostPort: 80}]
