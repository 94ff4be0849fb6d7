apiVersion: skewlab/v1
kind: Scenario
metadata: {name: cronjob-schedules, annotations: {tolerance: 4s}}
spec:
  title: A step counts from the hour, and @every from the creation
  steps:
  - sleep 270s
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
apiVersion: batch/v1
kind: CronJob
metadata: {name: report}
spec:
  schedule: '*/2 * * * *'
  jobTemplate:
    spec:
      template:
        metadata: {labels: {app: report}, annotations: {skewlab/runs-for: 10s}}
        spec:
          containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
          restartPolicy: Never
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: every}
spec:
  schedule: '@every 100s'
  jobTemplate:
    spec:
      template:
        metadata: {labels: {app: every}, annotations: {skewlab/runs-for: 10s}}
        spec:
          containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
          restartPolicy: Never
