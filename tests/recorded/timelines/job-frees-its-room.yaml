apiVersion: skewlab/v1
kind: Scenario
metadata: {name: job-frees-its-room, annotations: {tolerance: 4s}}
spec:
  title: A finished pod frees its room and its quota, but not its count
  steps:
  - sleep 10s
  - kubectl create -f web.yaml
  - sleep 45s
  files:
    web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: 1
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec: {containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]}
---
apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels: {kubernetes.io/hostname: node-a, topology.kubernetes.io/zone: us-east-1a}
status:
  capacity: {cpu: '1', memory: 64Gi, pods: '110'}
  allocatable: {cpu: '1', memory: 64Gi, pods: '110'}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: team}
spec: {hard: {pods: '5', count/pods: '5', requests.cpu: '4'}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: task}
spec:
  template:
    metadata: {labels: {app: task}, annotations: {skewlab/runs-for: 30s}}
    spec:
      containers: [{name: main, image: 'main:1', resources: {requests: {cpu: '1'}}}]
      restartPolicy: Never
