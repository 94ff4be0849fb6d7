apiVersion: skewlab/v1
kind: Scenario
metadata: {name: hpa-holds-its-bounds, annotations: {tolerance: 4s}}
spec:
  title: With no metrics an autoscaler only brings its target within its bounds
  steps:
  - sleep 37s
  - kubectl scale deployment web --replicas=9
  - sleep 30s
  - kubectl scale deployment web --replicas=1
  - sleep 30s
  - kubectl scale deployment web --replicas=4
  - sleep 30s
  - kubectl patch hpa web --type=merge -p '{"spec":{"maxReplicas":3}}'
  - sleep 45s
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
  minReplicas: 3
  maxReplicas: 5
  metrics:
  - type: Resource
    resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}
