apiVersion: skewlab/v1
kind: Scenario
metadata: {name: cronjob-resumes-past-its-deadline, annotations: {tolerance: 4s}}
spec:
  title: A missed tick whose deadline has passed is dropped
  steps:
  - sleep 90s
  - kubectl patch cronjob report --type=merge -p '{"spec":{"suspend":false}}'
  - sleep 50s
  - kubectl patch cronjob report --type=merge -p '{"spec":{"suspend":true}}'
  - sleep 50s
  - kubectl patch cronjob report --type=merge -p '{"spec":{"suspend":false}}'
  - sleep 35s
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
  suspend: true
  startingDeadlineSeconds: 20
  jobTemplate:
    spec:
      template:
        metadata: {labels: {app: report}, annotations: {skewlab/runs-for: 10s}}
        spec:
          containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
          restartPolicy: Never
