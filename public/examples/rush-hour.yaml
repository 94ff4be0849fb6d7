# Drag the slider above the zones up,
# then down, and let the timers run.
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: rush-hour
spec:
  title: Rush hour
  seed: 2
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: DoNotSchedule
        labelSelector:
          matchLabels: {app: web}
      containers:
      - name: web
        image: nginx:1.29
        resources:
          requests: {cpu: 500m, memory: 1Gi}
        readinessProbe:
          httpGet: {path: /, port: 80}
          initialDelaySeconds: 20
---
# Half of 500m is each pod's share.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web
  minReplicas: 3
  maxReplicas: 20
  metrics:
  - type: Resource
    resource:
      name: cpu
      target:
        type: Utilization
        averageUtilization: 50
---
# A node holds three of the pods, so
# five nodes cannot hold twenty.
apiVersion: skewlab/v1
kind: NodeGroup
metadata:
  name: general
spec:
  instanceType: m5.large
  minSize: 3
  maxSize: 5
  zones:
  - us-east-1a
  - us-east-1b
  - us-east-1c
---
apiVersion: skewlab/v1
kind: ClusterAutoscaler
metadata:
  name: default
