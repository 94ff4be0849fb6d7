# A Job's pod makes the budget allow nothing. An unready pod may still go, as the budget was healthy when last counted.
apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: sick, labels: {app: web, sick: "yes"}}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}
---
apiVersion: skewlab/v1
kind: Scenario
spec:
  steps:
  - 'kubectl patch pod sick --subresource=status -p ''{"status":{"conditions":[{"type":"Ready","status":"False","reason":"Sick"}]}}'''
  - kubectl create job work --image=app
  - run: kubectl label pod -l job-name=work app=web
    expect:
    - {events: {reason: CalculateExpectedPodCountFailed}}
  - run: kubectl drain a --force --pod-selector sick --timeout 30s
    expect:
    - fails: false
