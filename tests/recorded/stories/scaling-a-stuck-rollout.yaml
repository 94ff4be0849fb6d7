apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: scaling-a-stuck-rollout
  annotations:
    compare: node
spec:
  title: Replicas added in the middle of a rollout are shared out in proportion
  steps:
  - kubectl apply -f stuck.yaml
  - kubectl scale deployment web --replicas=15
  - kubectl scale deployment web --replicas=6
  - kubectl apply -f next.yaml
  files:
    stuck.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: 10
        strategy:
          rollingUpdate: {maxSurge: 3, maxUnavailable: 2}
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
            - name: main
              image: nginx:1.28
              resources:
                requests: {cpu: '9', memory: 128Mi}
    next.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: 7
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
            - name: main
              image: nginx:1.29
              resources:
                requests: {cpu: '9', memory: 128Mi}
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
  replicas: 10
  strategy:
    rollingUpdate: {maxSurge: 3, maxUnavailable: 2}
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
