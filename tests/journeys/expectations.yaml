apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: gp3
provisioner: ebs.csi.aws.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: db
spec:
  replicas: 1
  serviceName: db
  selector:
    matchLabels: {app: db}
  template:
    metadata:
      labels: {app: db}
    spec:
      nodeSelector: {kubernetes.io/hostname: a}
      containers:
      - name: db
        image: db:1
        resources:
          requests: {cpu: 10m}
        volumeMounts:
        - {name: data, mountPath: /data}
  volumeClaimTemplates:
  - metadata:
      name: data
    spec:
      accessModes: [ReadWriteOnce]
      storageClassName: gp3
      resources:
        requests: {storage: 100Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 3
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: web
        image: web:1
        resources:
          requests: {cpu: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: big
spec:
  containers:
  - name: big
    image: big:1
    resources:
      requests: {cpu: 64}
---
apiVersion: v1
kind: Node
metadata:
  name: a
  labels:
    kubernetes.io/hostname: a
    topology.kubernetes.io/zone: zone-a
    pool: main
status:
  allocatable:
    {cpu: 16, memory: 16Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: b
  labels:
    kubernetes.io/hostname: b
    topology.kubernetes.io/zone: zone-b
    pool: main
status:
  allocatable:
    {cpu: 8, memory: 16Gi, pods: 30}
---
apiVersion: v1
kind: Node
metadata:
  name: c
  labels:
    kubernetes.io/hostname: c
    topology.kubernetes.io/zone: zone-c
    pool: spare
spec:
  taints:
  - key: spare
    value: "yes"
    effect: NoSchedule
status:
  allocatable:
    {cpu: 4, memory: 16Gi, pods: 30}
