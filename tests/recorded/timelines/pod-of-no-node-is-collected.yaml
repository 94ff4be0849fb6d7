apiVersion: skewlab/v1
kind: Scenario
metadata: {name: pod-of-no-node-is-collected, annotations: {tolerance: 20s}}
spec:
  title: A pod that names a node that does not exist is deleted in about a minute
  steps:
  - sleep 10s
  - kubectl create -f lost.yaml
  - sleep 100s
  files:
    lost.yaml: |
      apiVersion: v1
      kind: Pod
      metadata: {name: lost, labels: {app: lost}}
      spec:
        containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
        nodeName: node-z
---
apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels: {kubernetes.io/hostname: node-a, topology.kubernetes.io/zone: us-east-1a}
status:
  capacity: {cpu: '16', memory: 64Gi, pods: '110'}
  allocatable: {cpu: '16', memory: 64Gi, pods: '110'}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]}
