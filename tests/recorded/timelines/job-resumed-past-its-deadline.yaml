apiVersion: skewlab/v1
kind: Scenario
metadata: {name: job-resumed-past-its-deadline, annotations: {tolerance: 4s}}
spec:
  title: A Job that is resumed after its first deadline fails at once
  steps:
  - sleep 20s
  - kubectl patch job task --type=merge -p '{"spec":{"suspend":true}}'
  - sleep 40s
  - kubectl patch job task --type=merge -p '{"spec":{"suspend":false}}'
  - sleep 1m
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
kind: Job
metadata: {name: task}
spec:
  backoffLimit: 0
  activeDeadlineSeconds: 50
  template:
    metadata: {labels: {app: task}, annotations: {skewlab/runs-for: 40s}}
    spec:
      containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
      restartPolicy: Never
