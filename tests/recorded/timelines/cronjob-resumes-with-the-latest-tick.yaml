apiVersion: skewlab/v1
kind: Scenario
metadata: {name: cronjob-resumes-with-the-latest-tick, annotations: {tolerance: 4s}}
spec:
  title: Suspending stops nothing, and resuming starts the latest missed tick
  steps:
  - sleep 70s
  - kubectl patch cronjob report --type=merge -p '{"spec":{"suspend":true}}'
  - sleep 130s
  - kubectl patch cronjob report --type=merge -p '{"spec":{"suspend":false}}'
  - sleep 85s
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
  schedule: '* * * * *'
  jobTemplate:
    spec:
      template:
        metadata: {labels: {app: report}, annotations: {skewlab/runs-for: 30s}}
        spec:
          containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
          restartPolicy: Never
