apiVersion: skewlab/v1
kind: Scenario
metadata: {name: cronjob-forbid-with-a-deadline, annotations: {tolerance: 4s}}
spec: {title: A delayed tick is dropped once its deadline has passed, steps: [sleep 320s]}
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
  startingDeadlineSeconds: 15
  jobTemplate:
    spec:
      template:
        metadata: {labels: {app: report}, annotations: {skewlab/runs-for: 90s}}
        spec:
          containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
          restartPolicy: Never
