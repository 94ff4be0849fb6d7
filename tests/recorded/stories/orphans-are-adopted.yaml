apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: orphans-are-adopted
  annotations:
    compare: node
spec:
  title: Pods outlive an owner that is deleted with --cascade=orphan, and a new owner adopts them
  steps:
  - kubectl delete deployment web --cascade=orphan
  - kubectl apply -f web.yaml
  - kubectl label pods -l app=web app=debug --overwrite
  - kubectl delete deployment web --cascade=foreground
  files:
    web.yaml: |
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
