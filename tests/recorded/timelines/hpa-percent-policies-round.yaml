apiVersion: skewlab/v1
kind: Scenario
metadata: {name: hpa-percent-policies-round, annotations: {tolerance: 4s}}
spec:
  title: A percentage rounds up on the way up, and down on the way down
  steps:
  - sleep 22s
  - sim load web cpu=2
  - sleep 105s
  - sim load web cpu=10m
  - sleep 165s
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
  replicas: 3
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
  maxReplicas: 9
  metrics:
  - type: Resource
    resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}
  behavior:
    scaleUp: {policies: [{type: Percent, value: 40, periodSeconds: 30}]}
    scaleDown:
      stabilizationWindowSeconds: 0
      policies: [{type: Percent, value: 30, periodSeconds: 30}]
