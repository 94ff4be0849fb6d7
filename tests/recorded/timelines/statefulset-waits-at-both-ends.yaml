apiVersion: skewlab/v1
kind: Scenario
metadata: {name: statefulset-waits-at-both-ends, annotations: {tolerance: 6s}}
spec:
  title: A StatefulSet waits for each pod to go, and for the next to be ready
  steps:
  - sleep 45s
  - kubectl set image statefulset/db main=main:2
  - sleep 80s
  - kubectl scale statefulset db --replicas=0
  - sleep 50s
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
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 2
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers:
      - name: main
        image: main:1
        resources: {requests: {cpu: 100m}}
        lifecycle: {preStop: {sleep: {seconds: 15}}}
        readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 15}
