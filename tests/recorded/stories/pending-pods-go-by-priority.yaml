apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: pending-pods-go-by-priority
  annotations:
    compare: node
spec:
  title: When room appears, the highest priority takes it, even one that never preempts
  steps:
  - kubectl apply -f polite.yaml
  - kubectl apply -f b.yaml
  - kubectl scale deployment holder --replicas=0
  files:
    polite.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: plain}
      spec:
        replicas: 2
        selector:
          matchLabels: {app: plain}
        template:
          metadata:
            labels: {app: plain}
          spec:
            containers:
            - name: main
              image: nginx:1.27
              resources:
                requests: {cpu: '3', memory: 128Mi}
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: polite}
      spec:
        replicas: 1
        selector:
          matchLabels: {app: polite}
        template:
          metadata:
            labels: {app: polite}
          spec:
            priorityClassName: polite
            containers:
            - name: main
              image: nginx:1.27
              resources:
                requests: {cpu: '3', memory: 128Mi}
    b.yaml: |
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
  name: node-a
  labels: {kubernetes.io/hostname: node-a, topology.kubernetes.io/zone: us-east-1a}
status:
  capacity: {cpu: '4', memory: 16Gi, pods: '110'}
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: polite}
value: 100
preemptionPolicy: Never
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: holder}
spec:
  replicas: 1
  selector:
    matchLabels: {app: holder}
  template:
    metadata:
      labels: {app: holder}
    spec:
      containers:
      - name: main
        image: nginx:1.27
        resources:
          requests: {cpu: '3', memory: 128Mi}
