apiVersion: skewlab/v1
kind: Scenario
metadata: {name: hpa-pending-pods-stop-it, annotations: {tolerance: 4s}}
spec:
  title: Pending pods count as idle, so a full node does not drive it to its maximum
  steps:
  - sleep 22s
  - sim load web cpu=400m
  - sleep 2m
---
apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels: {kubernetes.io/hostname: node-a, topology.kubernetes.io/zone: us-east-1a}
status:
  capacity: {cpu: 300m, memory: 64Gi, pods: '110'}
  allocatable: {cpu: 300m, memory: 64Gi, pods: '110'}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 20
  metrics:
  - type: Resource
    resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}
