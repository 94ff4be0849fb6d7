apiVersion: skewlab/v1
kind: Scenario
metadata: {name: recreate-waits-for-terminating-pods, annotations: {tolerance: 4s}}
spec:
  title: Recreate makes no pod until the old ones are gone
  steps:
  - sleep 15s
  - kubectl set image deployment/web main=main:2
  - sleep 40s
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
  strategy: {type: Recreate}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: main
        image: main:1
        resources: {requests: {cpu: 100m}}
        lifecycle: {preStop: {sleep: {seconds: 20}}}
