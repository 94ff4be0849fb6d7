# One that is made later goes after a minute. One of the input stays, as its node may only have been left out.
apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
---
apiVersion: v1
kind: Pod
metadata: {name: given}
spec: {nodeName: absent, containers: [{name: app, image: app}]}
---
apiVersion: skewlab/v1
kind: Scenario
spec:
  steps:
  - 'kubectl run later --image=app --overrides=''{"spec":{"nodeName":"absent"}}'''
  - run: sleep 59
    expect:
    - {pods: {}, count: 2}
  - run: sleep 1
    expect:
    - {pods: {name: given}, count: 1}
    - {pods: {}, count: 1}
