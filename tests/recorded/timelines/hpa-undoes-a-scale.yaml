apiVersion: skewlab/v1
kind: Scenario
metadata: {name: hpa-undoes-a-scale, annotations: {tolerance: 4s}}
spec:
  title: A scale by hand, or by a manifest, lasts until the next sync
  steps:
  - sleep 22s
  - sim load web cpu=200m
  - sleep 30s
  - kubectl scale deployment web --replicas=8
  - sleep 1m
  - kubectl replace -f web.yaml
  - sleep 1m
  files:
    web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: 1
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec: {containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]}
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
  replicas: 4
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
  - type: Resource
    resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}
  behavior: {scaleDown: {stabilizationWindowSeconds: 0}}
