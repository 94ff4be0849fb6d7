apiVersion: skewlab/v1
kind: Scenario
metadata: {name: hpa-on-memory, annotations: {tolerance: 4s}}
spec:
  title: For memory, pods that are not ready count like any other
  steps:
  - sleep 52s
  - sim load web memory=768Mi
  - sleep 105s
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
    spec:
      containers:
      - name: main
        image: main:1
        resources: {requests: {cpu: 100m, memory: 256Mi}}
        readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 35}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 10
  metrics:
  - type: Resource
    resource: {name: memory, target: {type: Utilization, averageUtilization: 50}}
