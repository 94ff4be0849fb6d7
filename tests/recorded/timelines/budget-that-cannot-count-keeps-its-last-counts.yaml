apiVersion: skewlab/v1
kind: Scenario
metadata: {name: budget-that-cannot-count-keeps-its-last-counts, annotations: {tolerance: 4s}}
spec:
  title: A budget that has stopped counting still lets an unready pod go
  steps:
  - sleep 15s
  - kubectl create -f task.yaml
  - sleep 15s
  - kubectl drain node-b --timeout=22s
  - sleep 35s
  files:
    task.yaml: |
      apiVersion: batch/v1
      kind: Job
      metadata: {name: task}
      spec:
        template:
          metadata: {labels: {app: task, tier: front}, annotations: {skewlab/runs-for: forever}}
          spec:
            containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
            restartPolicy: Never
            nodeSelector: {kubernetes.io/hostname: node-a}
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
apiVersion: v1
kind: Node
metadata:
  name: node-b
  labels: {kubernetes.io/hostname: node-b, topology.kubernetes.io/zone: us-east-1b}
status:
  capacity: {cpu: '16', memory: 64Gi, pods: '110'}
  allocatable: {cpu: '16', memory: 64Gi, pods: '110'}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web, tier: front}}
    spec:
      containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
      nodeSelector: {kubernetes.io/hostname: node-a}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: slow}
spec:
  replicas: 1
  selector: {matchLabels: {app: slow}}
  template:
    metadata: {labels: {app: slow, tier: front}, annotations: {skewlab/starts-in: never}}
    spec:
      containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
      nodeSelector: {kubernetes.io/hostname: node-b}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: budget}
spec: {maxUnavailable: 1, selector: {matchLabels: {tier: front}}}
