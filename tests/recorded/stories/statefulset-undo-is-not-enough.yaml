apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: statefulset-undo-is-not-enough
  annotations:
    compare: node
spec:
  title: An ordered StatefulSet stays stuck on its broken pod after an undo, and a parallel one does not
  steps:
  - kubectl apply -f broken.yaml
  - kubectl rollout undo statefulset/ordered
  - kubectl rollout undo statefulset/parallel
  - kubectl delete pod ordered-1
  files:
    broken.yaml: |
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: ordered}
      spec:
        replicas: 2
        serviceName: ordered
        selector:
          matchLabels: {app: ordered}
        template:
          metadata:
            labels: {app: ordered}
          spec:
            containers:
            - name: main
              image: nginx:1.28
              resources:
                requests: {cpu: '9', memory: 128Mi}
      ---
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: parallel}
      spec:
        replicas: 2
        serviceName: parallel
        podManagementPolicy: Parallel
        selector:
          matchLabels: {app: parallel}
        template:
          metadata:
            labels: {app: parallel}
          spec:
            containers:
            - name: main
              image: nginx:1.28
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
kind: StatefulSet
metadata: {name: ordered}
spec:
  replicas: 2
  serviceName: ordered
  selector:
    matchLabels: {app: ordered}
  template:
    metadata:
      labels: {app: ordered}
    spec:
      containers:
      - name: main
        image: nginx:1.27
        resources:
          requests: {cpu: 100m, memory: 128Mi}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: parallel}
spec:
  replicas: 2
  serviceName: parallel
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app: parallel}
  template:
    metadata:
      labels: {app: parallel}
    spec:
      containers:
      - name: main
        image: nginx:1.27
        resources:
          requests: {cpu: 100m, memory: 128Mi}
