apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: ephemeral-claim-goes-with-its-pod
  annotations:
    compare: node
spec:
  title: A generic ephemeral volume is made for its pod and deleted with it
  steps:
  - kubectl delete pod scratch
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
apiVersion: v1
kind: Pod
metadata:
  name: scratch
  labels: {app: scratch}
spec:
  volumes:
  - name: work
    ephemeral:
      volumeClaimTemplate:
        spec:
          accessModes: [ReadWriteOnce]
          storageClassName: gp3
          resources:
            requests: {storage: 10Gi}
  containers:
  - name: main
    image: nginx:1.27
    resources:
      requests: {cpu: 100m, memory: 128Mi}
