# Written for release 0.1.0, with every part of its scenario format.
apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: kept
  labels: {release: 0.1.0}
spec:
  title: {en: A disk stays behind, zh-Hant: 磁碟留在原地, zh-Hans: 磁盘留在原地}
  seed: 7
  start:
    note: The pod `db-0` has a disk in **us-east-1a**.
    expect:
    - {pods: {workload: db, status: Ready, node: node-a}, count: 1}
  steps:
  - kubectl apply -f spare.yaml
  - run: sim move-node node-a us-east-1b
    note: The node is replaced by one in another zone.
    question:
      text: Where does `db-0` go?
      choices: [Nowhere, It follows its node]
      answer: 1
    why: Its disk cannot move.
    expect:
    - {pods: {workload: db, status: Pending}, count: 1}
    - {run: kubectl get pvc, prints: Bound}
  - sleep 1m
  challenge:
    task: Get `db-0` running again, with its data.
    goals:
    - text: It is Ready, and comes back when it is deleted.
      after: [kubectl delete pod db-0]
      expect:
      - {pods: {workload: db, status: Ready}, count: {min: 1}}
    hints: [Which zone has no node?]
    solution: [sim move-node node-a us-east-1a]
    why: A pod follows its disk.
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
