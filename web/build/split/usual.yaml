# What people usually paste. All that this runs is in the engine's first download: see rehearse.ts.
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: api, namespace: shop}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: api, namespace: shop}
data:
  LOG_LEVEL: info
  app.conf: |
    listen 8080
---
apiVersion: v1
kind: Secret
metadata: {name: api, namespace: shop}
type: Opaque
stringData: {token: "example"}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
  namespace: shop
  labels: &labels
    app.kubernetes.io/name: api
  annotations:
    example.com/owner: 'payments'
spec:
  replicas: 4
  revisionHistoryLimit: 3
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}
  selector:
    matchLabels: *labels
  template:
    metadata:
      labels: *labels
    spec:
      serviceAccountName: api
      priorityClassName: high
      terminationGracePeriodSeconds: 45
      securityContext: {runAsNonRoot: true, fsGroup: 1000}
      imagePullSecrets: [{name: registry}]
      nodeSelector: {kubernetes.io/os: linux}
      tolerations:
      - {key: dedicated, operator: Equal, value: shop, effect: NoSchedule}
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels: *labels
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - {key: kubernetes.io/arch, operator: In, values: [amd64, arm64]}
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 10
            preference:
              matchExpressions:
              - {key: topology.kubernetes.io/zone, operator: In, values: [us-east-1a]}
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 100
            podAffinityTerm:
              topologyKey: kubernetes.io/hostname
              labelSelector:
                matchExpressions:
                - {key: app.kubernetes.io/name, operator: In, values: [api]}
      initContainers:
      - name: wait
        image: busybox:1.37
        command: [sh, -c, "sleep 2"]
      containers:
      - name: api
        image: registry.example.com/shop/api:2.4.1
        imagePullPolicy: IfNotPresent
        args: [--port=8080]
        ports:
        - {name: http, containerPort: 8080, protocol: TCP}
        env:
        - {name: MODE, value: production}
        - name: TOKEN
          valueFrom:
            secretKeyRef: {name: api, key: token}
        - name: POD
          valueFrom:
            fieldRef: {fieldPath: metadata.name}
        envFrom:
        - configMapRef: {name: api}
        resources:
          requests: {cpu: 0.25, memory: 256Mi}
          limits: {cpu: "1", memory: 512Mi}
        readinessProbe:
          httpGet: {path: /ready, port: http}
          initialDelaySeconds: 5
        livenessProbe:
          tcpSocket: {port: 8080}
        lifecycle:
          preStop:
            exec: {command: [sleep, "5"]}
        volumeMounts:
        - {name: config, mountPath: /etc/api, readOnly: true}
        - {name: scratch, mountPath: /tmp}
      volumes:
      - name: config
        configMap: {name: api}
      - name: scratch
        emptyDir: {}
---
apiVersion: v1
kind: Service
metadata: {name: api, namespace: shop}
spec:
  selector: {app.kubernetes.io/name: api}
  ports:
  - {name: http, port: 80, targetPort: http}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: api, namespace: shop}
spec:
  rules:
  - host: shop.example.com
    http:
      paths:
      - path: /
        pathType: Prefix
        backend:
          service: {name: api, port: {number: 80}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: api, namespace: shop}
spec:
  minAvailable: 50%
  selector:
    matchLabels: {app.kubernetes.io/name: api}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: api, namespace: shop}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
  minReplicas: 2
  maxReplicas: 8
  metrics:
  - type: Resource
    resource:
      name: cpu
      target: {type: Utilization, averageUtilization: 70}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: cache, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 5Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: cache, namespace: shop}
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: cache}
  template:
    metadata:
      labels: {app: cache}
    spec:
      containers:
      - name: redis
        image: redis
        volumeMounts:
        - {name: data, mountPath: /data}
      volumes:
      - name: data
        persistentVolumeClaim: {claimName: cache}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: logs, namespace: shop}
spec:
  selector:
    matchLabels: {app: logs}
  template:
    metadata:
      labels: {app: logs}
    spec:
      tolerations: [{operator: Exists}]
      containers:
      - name: agent
        image: fluent/fluent-bit:4.0
        resources:
          requests: {cpu: 50m, memory: 64Mi}
      volumes:
      - name: logs
        hostPath: {path: /var/log}
---
# It fits nowhere.
apiVersion: v1
kind: Pod
metadata: {name: report}
spec:
  containers:
  - name: report
    image: python:3.14
    resources:
      requests: {cpu: 8, memory: 32Gi}
