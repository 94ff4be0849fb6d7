apiVersion: skewlab/v1
kind: Scenario
metadata: {name: job-managed-by-another, annotations: {tolerance: 4s}}
spec: {title: A Job that another controller manages gets no pod, steps: [sleep 30s]}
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
  managedBy: example.com/queue
  template:
    metadata: {labels: {app: task}, annotations: {skewlab/runs-for: 10s}}
    spec:
      containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
      restartPolicy: Never
---
apiVersion: batch/v1
kind: Job
metadata: {name: ours}
spec:
  managedBy: kubernetes.io/job-controller
  template:
    metadata: {labels: {app: ours}, annotations: {skewlab/runs-for: 10s}}
    spec:
      containers: [{name: main, image: 'main:1', resources: {requests: {cpu: 100m}}}]
      restartPolicy: Never
