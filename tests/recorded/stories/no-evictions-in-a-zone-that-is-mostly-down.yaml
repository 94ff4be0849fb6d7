apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: no-evictions-in-a-zone-that-is-mostly-down
  annotations:
    compare: node
spec:
  title: Once three of four nodes in a small zone are NotReady, no further one is emptied
  steps:
  - kubectl patch node node-a --subresource=status -p '{"status":{"conditions":[{"type":"Ready","status":"False"}]}}'
  - sleep 12s
  - kubectl patch node node-b --subresource=status -p '{"status":{"conditions":[{"type":"Ready","status":"False"}]}}'
  - sleep 12s
  - kubectl patch node node-c --subresource=status -p '{"status":{"conditions":[{"type":"Ready","status":"False"}]}}'
  - sleep 12s
  - kubectl patch node node-d --subresource=status -p '{"status":{"conditions":[{"type":"Ready","status":"False"}]}}'
  - sleep 25s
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
  labels: {kubernetes.io/hostname: node-b, topology.kubernetes.io/zone: us-east-1a}
status:
  capacity: {cpu: '4', memory: 16Gi, pods: '110'}
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: v1
kind: Node
metadata:
  name: node-c
  labels: {kubernetes.io/hostname: node-c, topology.kubernetes.io/zone: us-east-1a}
status:
  capacity: {cpu: '4', memory: 16Gi, pods: '110'}
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: v1
kind: Node
metadata:
  name: node-d
  labels: {kubernetes.io/hostname: node-d, topology.kubernetes.io/zone: us-east-1a}
status:
  capacity: {cpu: '4', memory: 16Gi, pods: '110'}
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: v1
kind: Node
metadata:
  name: node-e
  labels: {kubernetes.io/hostname: node-e, topology.kubernetes.io/zone: us-east-1b}
status:
  capacity: {cpu: '4', memory: 16Gi, pods: '110'}
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: on-a}
spec:
  replicas: 1
  selector:
    matchLabels: {app: on-a}
  template:
    metadata:
      labels: {app: on-a}
    spec:
      nodeSelector: {kubernetes.io/hostname: node-a}
      tolerations:
      - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 0}
      containers:
      - name: main
        image: nginx:1.27
        resources:
          requests: {cpu: 100m, memory: 128Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: on-b}
spec:
  replicas: 1
  selector:
    matchLabels: {app: on-b}
  template:
    metadata:
      labels: {app: on-b}
    spec:
      nodeSelector: {kubernetes.io/hostname: node-b}
      tolerations:
      - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 0}
      containers:
      - name: main
        image: nginx:1.27
        resources:
          requests: {cpu: 100m, memory: 128Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: on-c}
spec:
  replicas: 1
  selector:
    matchLabels: {app: on-c}
  template:
    metadata:
      labels: {app: on-c}
    spec:
      nodeSelector: {kubernetes.io/hostname: node-c}
      tolerations:
      - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 0}
      containers:
      - name: main
        image: nginx:1.27
        resources:
          requests: {cpu: 100m, memory: 128Mi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: on-d}
spec:
  replicas: 1
  selector:
    matchLabels: {app: on-d}
  template:
    metadata:
      labels: {app: on-d}
    spec:
      nodeSelector: {kubernetes.io/hostname: node-d}
      tolerations:
      - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 0}
      containers:
      - name: main
        image: nginx:1.27
        resources:
          requests: {cpu: 100m, memory: 128Mi}
