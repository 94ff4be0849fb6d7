apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: static-volumes-are-chosen-in-order
  annotations:
    compare: node
spec:
  title: A reserved volume comes first, then fewer access modes, then the smaller size
  steps:
  - kubectl apply -f first.yaml
  - kubectl apply -f second.yaml
  - kubectl delete pv large-b --wait=false
  - kubectl delete pod first
  - kubectl delete pvc first
  files:
    first.yaml: |
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: first}
      spec:
        accessModes: [ReadWriteOnce]
        storageClassName: static
        resources:
          requests: {storage: 10Gi}
      ---
      apiVersion: v1
      kind: Pod
      metadata:
        name: first
        labels: {app: first}
      spec:
        volumes:
        - name: data
          persistentVolumeClaim: {claimName: first}
        containers:
        - name: main
          image: nginx:1.27
          resources:
            requests: {cpu: 100m, memory: 128Mi}
    second.yaml: |
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: second}
      spec:
        accessModes: [ReadWriteOnce]
        storageClassName: static
        resources:
          requests: {storage: 10Gi}
      ---
      apiVersion: v1
      kind: Pod
      metadata:
        name: second
        labels: {app: second}
      spec:
        volumes:
        - name: data
          persistentVolumeClaim: {claimName: second}
        containers:
        - name: main
          image: nginx:1.27
          resources:
            requests: {cpu: 100m, memory: 128Mi}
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
apiVersion: v1
kind: Node
metadata:
  name: node-b
  labels: {kubernetes.io/hostname: node-b, topology.kubernetes.io/zone: us-east-1b}
status:
  capacity: {cpu: '4', memory: 16Gi, pods: '110'}
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: v1
kind: Node
metadata:
  name: node-c
  labels: {kubernetes.io/hostname: node-c, topology.kubernetes.io/zone: us-east-1c}
status:
  capacity: {cpu: '4', memory: 16Gi, pods: '110'}
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: small-a}
spec:
  accessModes: [ReadWriteOnce, ReadWriteMany]
  capacity: {storage: 10Gi}
  storageClassName: static
  csi: {driver: ebs.csi.aws.com, volumeHandle: small-a}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions:
        - key: kubernetes.io/hostname
          operator: In
          values: [node-a]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: large-b}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 50Gi}
  storageClassName: static
  csi: {driver: ebs.csi.aws.com, volumeHandle: large-b}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions:
        - key: kubernetes.io/hostname
          operator: In
          values: [node-b]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: huge-a}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 80Gi}
  storageClassName: static
  csi: {driver: ebs.csi.aws.com, volumeHandle: huge-a}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions:
        - key: kubernetes.io/hostname
          operator: In
          values: [node-a]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: kept-c}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 20Gi}
  storageClassName: static
  csi: {driver: ebs.csi.aws.com, volumeHandle: kept-c}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions:
        - key: kubernetes.io/hostname
          operator: In
          values: [node-c]
  claimRef: {namespace: default, name: second}
