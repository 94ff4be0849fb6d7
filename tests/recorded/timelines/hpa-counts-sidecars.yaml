apiVersion: skewlab/v1
kind: Scenario
metadata: {name: hpa-counts-sidecars, annotations: {tolerance: 4s}}
spec:
  title: A sidecar's request counts, and a plain init container's does not
  steps:
  - sleep 22s
  - sim load web cpu=400m
  - sleep 75s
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
      containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
      initContainers:
      - {name: setup, image: 'setup:1', resources: {requests: {cpu: '1'}}}
      - name: proxy
        image: proxy:1
        resources: {requests: {cpu: 100m}}
        restartPolicy: Always
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 10
  metrics:
  - type: Resource
    resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}
