apiVersion: skewlab/v1
kind: Scenario
metadata: {name: hpa-average-value, annotations: {tolerance: 4s}}
spec:
  title: AverageValue needs no request
  steps:
  - sleep 22s
  - sim load web cpu=900m
  - sleep 1m
  - sim load web cpu=500m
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
  replicas: 2
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: 'main:1'}]}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 10
  metrics:
  - type: Resource
    resource: {name: cpu, target: {type: AverageValue, averageValue: 200m}}
  behavior: {scaleDown: {stabilizationWindowSeconds: 0}}
