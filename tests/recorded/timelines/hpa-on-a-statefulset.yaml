apiVersion: skewlab/v1
kind: Scenario
metadata: {name: hpa-on-a-statefulset, annotations: {tolerance: 4s}}
spec:
  title: A StatefulSet adds its pods one by one, and those not made yet do not count
  steps:
  - sleep 52s
  - sim load db cpu=250m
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
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 1
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers:
      - name: main
        image: main:1
        resources: {requests: {cpu: 100m}}
        readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 16}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: db}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: db}
  maxReplicas: 6
  metrics:
  - type: Resource
    resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}
