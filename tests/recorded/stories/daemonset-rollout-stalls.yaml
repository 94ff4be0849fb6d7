apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: daemonset-rollout-stalls
  annotations:
    compare: node-shape
spec:
  title: A DaemonSet stops its rollout once maxUnavailable nodes have a pod that cannot start
  steps:
  - kubectl apply -f big.yaml
  - kubectl rollout undo daemonset/agent
  - kubectl apply -f surge.yaml
  files:
    big.yaml: |
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: {name: agent}
      spec:
        updateStrategy:
          rollingUpdate: {maxUnavailable: 50%}
        selector:
          matchLabels: {app: agent}
        template:
          metadata:
            labels: {app: agent}
          spec:
            containers:
            - name: main
              image: nginx:1.28
              resources:
                requests: {cpu: '9', memory: 128Mi}
    surge.yaml: |
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: {name: agent}
      spec:
        updateStrategy:
          rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
        selector:
          matchLabels: {app: agent}
        template:
          metadata:
            labels: {app: agent}
          spec:
            containers:
            - name: main
              image: nginx:1.29
              resources:
                requests: {cpu: 100m, memory: 128Mi}
              ports:
              - {containerPort: 9100, hostPort: 9100}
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
  name: node-c
  labels: {kubernetes.io/hostname: node-c, topology.kubernetes.io/zone: us-east-1c}
status:
  capacity: {cpu: '4', memory: 16Gi, pods: '110'}
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector:
    matchLabels: {app: agent}
  template:
    metadata:
      labels: {app: agent}
    spec:
      containers:
      - name: main
        image: nginx:1.27
        resources:
          requests: {cpu: 100m, memory: 128Mi}
        ports:
        - {containerPort: 9100, hostPort: 9100}
