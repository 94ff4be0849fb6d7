# Untick a zone of the node group to
# rehearse a move from three to two.
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: zone-migration
spec:
  title: A zone migration on EKS
---
apiVersion: skewlab/v1
kind: NodeGroup
metadata:
  name: stateful
spec:
  instanceType: m5.large
  minSize: 1
  desiredSize: 3
  maxSize: 5
  zones:
  - us-east-1a
  - us-east-1b
  - us-east-1c
---
# Retain keeps a disk, and its bill,
# after its claim is deleted.
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: gp3
provisioner: ebs.csi.aws.com
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: store
spec:
  replicas: 3
  serviceName: store
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app: store}
  template:
    metadata:
      labels: {app: store}
    spec:
      containers:
      - name: store
        image: store:1
        resources:
          requests: {cpu: 1, memory: 4Gi}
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
