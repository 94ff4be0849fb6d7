apiVersion: skewlab/v1
kind: Scenario
metadata: {name: hpa-on-an-external-average, annotations: {tolerance: 4s}}
spec:
  title: An external total, divided by a target for each pod
  steps:
  - sleep 22s
  - sim load web queue=200
  - sleep 1m
  - sim load web queue=195
  - sleep 30s
  - sim load web queue=0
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
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 10
  metrics:
  - type: External
    external: {metric: {name: queue}, target: {type: AverageValue, averageValue: '30'}}
  behavior: {scaleDown: {stabilizationWindowSeconds: 0}}
