apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels: {tier: front}
  finalizers: [example.com/a]
spec:
  replicas: 1
  strategy:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      serviceAccountName: web
      topologySpreadConstraints:
      - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}
      - {maxSkew: 1, topologyKey: host, whenUnsatisfiable: ScheduleAnyway}
      tolerations: [{key: a}]
      containers:
      - name: app
        image: registry.example:5000/app:1
        args: [--peer=$(PEER):$(PORT), $$(PEER), $(OTHER)]
        envFrom: [{configMapRef: {name: settings}}]
        env: [{name: A, value: one}, {name: B, value: two}, {name: A, value: three}]
        ports: [{containerPort: 80, protocol: TCP}, {containerPort: 81}]
        resources: {requests: {cpu: "500m"}}
      - {name: proxy, image: proxy}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports: [{port: 80}]
