apiVersion: skewlab/v1
kind: Scenario
metadata: {name: hpa-tolerance, annotations: {tolerance: 4s}}
spec:
  title: Within a tenth of the target nothing changes, both ends included
  steps:
  - sleep 22s
  - sim load web cpu=550m
  - sleep 30s
  - sim load web cpu=450m
  - sleep 30s
  - sim load web cpu=440m
  - sleep 45s
  - sim load web cpu=504m
  - sleep 1m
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
  replicas: 10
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
  behavior: {scaleDown: {stabilizationWindowSeconds: 0}}
