apiVersion: skewlab/v1
kind: Scenario
metadata: {name: job-breaks-a-budget-until-its-pod-is-deleted, annotations: {tolerance: 4s}}
spec:
  title: A budget cannot count while it selects a Job's pod, even a finished one
  steps:
  - sleep 15s
  - kubectl create -f task.yaml
  - sleep 75s
  files:
    task.yaml: |
      apiVersion: batch/v1
      kind: Job
      metadata: {name: task}
      spec:
        ttlSecondsAfterFinished: 30
        template:
          metadata: {labels: {app: task, tier: front}, annotations: {skewlab/runs-for: 20s}}
          spec:
            containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
            restartPolicy: Never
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
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web, tier: front}}
    spec: {containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: budget}
spec: {maxUnavailable: 1, selector: {matchLabels: {tier: front}}}
