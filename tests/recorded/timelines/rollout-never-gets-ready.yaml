apiVersion: skewlab/v1
kind: Scenario
metadata: {name: rollout-never-gets-ready, annotations: {tolerance: 4s}}
spec:
  title: A pod that never gets ready holds a rollout past its deadline
  steps:
  - sleep 15s
  - kubectl patch deployment web --type=merge -p '{"spec":{"template":{"metadata":{"annotations":{"skewlab/starts-in":"never"}}}}}'
  - sleep 85s
  - kubectl rollout undo deployment/web
  - sleep 25s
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
  replicas: 4
  progressDeadlineSeconds: 60
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]}
