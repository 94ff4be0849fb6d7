apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: budgets-that-cannot-count
  annotations:
    compare: node
spec:
  title: A percentage rounds up, two budgets block a pod, and maxUnavailable needs an owner
  steps:
  - kubectl drain node-a --force --timeout=8s
  - kubectl delete pdb twice-2 bare
  - kubectl drain node-a --force --timeout=8s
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
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: half}
spec:
  minAvailable: 50%
  selector:
    matchLabels: {app: half}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: twice-1}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: twice}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: twice-2}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: twice}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: bare}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: bare}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: half}
spec:
  replicas: 5
  selector:
    matchLabels: {app: half}
  template:
    metadata:
      labels: {app: half}
    spec:
      containers:
      - name: main
        image: nginx:1.27
        resources:
          requests: {cpu: 100m, memory: 128Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: twice}
spec:
  replicas: 2
  selector:
    matchLabels: {app: twice}
  template:
    metadata:
      labels: {app: twice}
    spec:
      containers:
      - name: main
        image: nginx:1.27
        resources:
          requests: {cpu: 100m, memory: 128Mi}
---
apiVersion: v1
kind: Pod
metadata:
  name: bare
  labels: {app: bare}
spec:
  containers:
  - name: main
    image: nginx:1.27
    resources:
      requests: {cpu: 100m, memory: 128Mi}
