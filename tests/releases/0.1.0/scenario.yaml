# A scenario of release 0.1.0.
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: kept
  labels: {release: 0.1.0}
spec:
  title: A disk stays behind
  seed: 7
  start:
    expect:
    - {pods: {workload: db, status: Ready, node: node-a}, count: 1}
  steps:
  - kubectl apply -f spare.yaml
  - run: sim move-node node-a us-east-1b
    note: The node is replaced by one in another zone.
    expect:
    - {pods: {workload: db, status: Pending}, count: 1}
    - {run: kubectl get pvc, prints: Bound}
  - sleep 1m
  files:
    spare.yaml: |
      apiVersion: skewlab/v1
      kind: NodeGroup
      metadata: {name: spare}
      spec: {minSize: 0, maxSize: 2, desiredSize: 0, zones: [us-east-1c], instanceType: m5.large}
---
apiVersion: skewlab/v1
kind: ClusterAutoscaler
metadata: {name: default}
spec:
  args: [--scale-down-unneeded-time=5m]
---
apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels: {topology.kubernetes.io/zone: us-east-1a}
status:
  allocatable: {cpu: 2, memory: 8Gi, pods: 110}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: gp3}
provisioner: ebs.csi.aws.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  selector:
    matchLabels: {app: db}
  template:
    metadata:
      labels: {app: db}
    spec:
      containers:
      - name: db
        image: postgres
        env: [{name: POSTGRES_PASSWORD, value: only-in-the-draft}]
  volumeClaimTemplates:
  - metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], storageClassName: gp3, resources: {requests: {storage: 10Gi}}}
