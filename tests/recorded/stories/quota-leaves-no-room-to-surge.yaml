apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: quota-leaves-no-room-to-surge
  annotations:
    compare: node
spec:
  title: A full quota stops a rollout, and a quota on storage stops a StatefulSet
  steps:
  - kubectl set image deployment/web main=nginx:1.28
  - kubectl scale statefulset store --replicas=3
---
apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels: {kubernetes.io/hostname: node-a, topology.kubernetes.io/zone: us-east-1a}
status:
  capacity: {cpu: '4', memory: 16Gi, pods: '110'}
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: gp3}
provisioner: ebs.csi.aws.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: gold}
value: 100
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: gold}
spec:
  hard: {pods: '2'}
  scopeSelector:
    matchExpressions:
    - scopeName: PriorityClass
      operator: In
      values: [gold]
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: disks}
spec:
  hard: {gp3.storageclass.storage.k8s.io/requests.storage: 25Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      priorityClassName: gold
      containers:
      - name: main
        image: nginx:1.27
        resources:
          requests: {cpu: 100m, memory: 128Mi}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: store}
spec:
  replicas: 1
  serviceName: store
  volumeClaimTemplates:
  - metadata: {name: data}
    spec:
      accessModes: [ReadWriteOnce]
      storageClassName: gp3
      resources:
        requests: {storage: 10Gi}
  selector:
    matchLabels: {app: store}
  template:
    metadata:
      labels: {app: store}
    spec:
      containers:
      - name: main
        image: nginx:1.27
        resources:
          requests: {cpu: 100m, memory: 128Mi}
