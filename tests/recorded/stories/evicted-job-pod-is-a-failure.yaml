apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: evicted-job-pod-is-a-failure
  annotations:
    compare: node
spec:
  title: A drain uses up a Job's backoffLimit, unless its policy ignores disruptions
  steps:
  - kubectl apply -f b.yaml
  - kubectl drain node-a
  - sleep 15s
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
apiVersion: batch/v1
kind: Job
metadata: {name: fragile}
spec:
  backoffLimit: 0
  template:
    metadata:
      labels: {app: fragile}
    spec:
      containers:
      - name: main
        image: nginx:1.27
        resources:
          requests: {cpu: 100m, memory: 128Mi}
      restartPolicy: Never
