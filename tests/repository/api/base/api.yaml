apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
spec:
  replicas: 1
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: DoNotSchedule
        labelSelector:
          matchLabels: {app: api}
      containers:
      - name: api
        image: example/api:1
        envFrom:
        - secretRef: {name: api}
        env:
        - {name: URL, value: "postgres://api:hush-url@db"}
        resources:
          requests: {cpu: 100m, memory: 64Mi}
        lifecycle:
          preStop:
            exec:
              command: [/bin/sh, -c, sleep 20]
      volumes:
      - name: token
        secret: {secretName: api, defaultMode: 0440}
