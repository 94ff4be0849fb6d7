# A test and a delete hook do not run at an installation, and a pre-install hook has ended before the rest starts.
apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 3}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate, annotations: {helm.sh/hook: "pre-install,pre-upgrade"}}
spec:
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: app, resources: {requests: {cpu: 3}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: clean-up, annotations: {helm.sh/hook: pre-delete}}
spec:
  template:
    metadata: {labels: {app: web}}
    spec: {restartPolicy: Never, containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: probe, annotations: {helm.sh/hook: test}}
spec: {restartPolicy: Never, containers: [{name: app, image: app}]}
---
apiVersion: skewlab/v1
kind: Scenario
spec:
  start:
    expect:
    - {pods: {}, count: 1}
    - {pods: {workload: migrate, status: Succeeded}, count: 1}
    - {events: {reason: FailedScheduling}, count: 0}
