# A pod's start time is that of the kubelet's first report, not that of its containers.
apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {kubernetes.io/hostname: b}}
status: {allocatable: {cpu: 4, memory: 16Gi, pods: 110}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: gp3}
provisioner: ebs.csi.aws.com
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {storageClassName: gp3, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: holder}
spec: {nodeSelector: {kubernetes.io/hostname: a}, containers: [{name: app, image: app}],
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: late}
spec: {nodeSelector: {kubernetes.io/hostname: b}, activeDeadlineSeconds: 60, containers: [{name: app, image: app}],
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
---
apiVersion: skewlab/v1
kind: Scenario
spec:
  start:
    expect:
    - {events: {reason: FailedAttachVolume, name: late}}
  steps:
  - run: sleep 1m
    expect:
    - {run: "kubectl get pod late -o jsonpath='{.status.reason}'", equals: "DeadlineExceeded"}
