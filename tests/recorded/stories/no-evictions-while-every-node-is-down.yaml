apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: no-evictions-while-every-node-is-down
  annotations:
    compare: node
spec:
  title: With every node NotReady nothing is evicted; one healthy node starts the evictions
  steps:
  - kubectl patch node node-a --subresource=status -p '{"status":{"conditions":[{"type":"Ready","status":"False"}]}}'
  - kubectl apply -f b.yaml
  - sleep 40s
  files:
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
      tolerations:
      - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 0}
      containers:
      - name: main
        image: nginx:1.27
        resources:
          requests: {cpu: 100m, memory: 128Mi}
