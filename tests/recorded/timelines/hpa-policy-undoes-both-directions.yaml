apiVersion: skewlab/v1
kind: Scenario
metadata: {name: hpa-policy-undoes-both-directions, annotations: {tolerance: 4s}}
spec:
  title: A policy starts from the size before its period, with scale-ins undone too
  steps:
  - sleep 22s
  - sim load web cpu=100m
  - sleep 30s
  - sim load web cpu=600m
  - sleep 3m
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
  replicas: 6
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
  maxReplicas: 12
  metrics:
  - type: Resource
    resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}
  behavior:
    scaleUp: {policies: [{type: Pods, value: 1, periodSeconds: 120}]}
    scaleDown:
      stabilizationWindowSeconds: 0
      policies: [{type: Pods, value: 4, periodSeconds: 120}]
