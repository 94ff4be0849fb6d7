apiVersion: skewlab/v1
kind: Scenario
metadata: {name: cronjob-keeps-three-jobs, annotations: {tolerance: 4s}}
spec:
  title: Three complete Jobs are kept by default
  steps:
  - sleep 330s
  - kubectl patch cronjob report --type=merge -p '{"spec":{"successfulJobsHistoryLimit":1}}'
  - sleep 20s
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
        metadata: {labels: {app: report}, annotations: {skewlab/runs-for: 10s}}
        spec:
          containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
          restartPolicy: Never
