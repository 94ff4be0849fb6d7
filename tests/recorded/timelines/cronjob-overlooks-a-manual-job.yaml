apiVersion: skewlab/v1
kind: Scenario
metadata: {name: cronjob-overlooks-a-manual-job, annotations: {tolerance: 4s}}
spec:
  title: A Job made by hand is not active, so Forbid does not wait for it
  steps:
  - sleep 30s
  - kubectl create job manual --from=cronjob/report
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
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template:
        metadata: {labels: {app: report}, annotations: {skewlab/runs-for: 45s}}
        spec:
          containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
          restartPolicy: Never
