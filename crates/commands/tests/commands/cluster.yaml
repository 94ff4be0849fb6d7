apiVersion: skewlab/v1
kind: Scenario
metadata: {name: commands}
spec:
  files:
    api.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: api, labels: {team: a, tier: back}}
      spec:
        selector: {matchLabels: {app: api}}
        strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 2}}
        template:
          metadata: {labels: {app: api}}
          spec:
            nodeSelector: {disk: ssd}
            tolerations: [{key: a, operator: Exists}]
            containers:
            - {name: main, image: "api:1", env: [{name: A, value: "1"}, {name: B, value: "2"}], resources: {requests: {cpu: 0.1}}}
            - {name: side, image: "side:1"}
    api-2.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: api, labels: {team: b}}
      spec:
        selector: {matchLabels: {app: api}}
        strategy: {type: Recreate}
        template:
          metadata: {labels: {app: api}}
          spec:
            containers:
            - {name: main, image: "api:2", env: [{name: C, value: "3"}, {name: A, value: "1"}]}
    api-selector.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: api}
      spec:
        selector: {matchLabels: {app: other}}
        template:
          metadata: {labels: {app: other}}
          spec: {containers: [{name: main, image: "api:2"}]}
    web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec: {containers: [{name: main, image: "nginx:1.27"}]}
    tolerant.yaml: |
      apiVersion: v1
      kind: Pod
      metadata: {name: tolerant}
      spec:
        nodeSelector: {pool: none}
        tolerations: [{key: a, operator: Exists}]
        containers: [{name: main, image: "api:1"}]
    doomed.yaml: |
      apiVersion: batch/v1
      kind: Job
      metadata: {name: doomed}
      spec:
        parallelism: 3
        completions: 3
        completionMode: Indexed
        backoffLimit: 0
        template: {spec: {restartPolicy: Never, containers: [{name: main, image: "api:1"}]}}
    kept.yaml: |
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: kept}
      spec:
        persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}
        selector: {matchLabels: {app: kept}}
        template:
          metadata: {labels: {app: kept}}
          spec: {nodeSelector: {pool: none}, containers: [{name: main, image: "api:1"}]}
        volumeClaimTemplates:
        - {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
    gp3.yaml: |
      apiVersion: storage.k8s.io/v1
      kind: StorageClass
      metadata: {name: gp3}
      provisioner: ebs.csi.aws.com
      volumeBindingMode: Immediate
      allowedTopologies: [{matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [a, b]}]}]
    more/a.yaml: |
      {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: v}}
    more/b.yml: |
      {apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: shop, labels: {pick: me}}}
    more/notes.txt: not a manifest
    more/deep/c.json: |
      {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "c"}}
    patch.yaml: |
      spec: {minReadySeconds: 0, revisionHistoryLimit: 7}
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: gp3, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
provisioner: ebs.csi.aws.com
parameters: {type: gp3}
volumeBindingMode: WaitForFirstConsumer
allowedTopologies: [{matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [a, b]}]}]
---
apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels: {kubernetes.io/hostname: node-a, topology.kubernetes.io/zone: a, disk: ssd, node-role.kubernetes.io/worker: ""}
status:
  capacity: {cpu: "4", memory: 16Gi, pods: "110"}
  allocatable: {cpu: 3920m, memory: 15Gi, pods: "110"}
  addresses: [{type: InternalIP, address: 10.0.0.1}]
  nodeInfo: {kubeletVersion: v1.34.3, osImage: Linux, kernelVersion: "6.1", containerRuntimeVersion: "containerd://2", machineID: "", systemUUID: "", bootID: "", kubeProxyVersion: "", operatingSystem: linux, architecture: amd64}
---
apiVersion: v1
kind: Node
metadata:
  name: node-b
  labels: {kubernetes.io/hostname: node-b, topology.kubernetes.io/zone: b}
spec:
  taints: [{key: dedicated, value: batch, effect: NoSchedule}]
status:
  capacity: {cpu: "2", memory: 8Gi, pods: "110", nvidia.com/gpu: "1"}
  allocatable: {cpu: "2", memory: 8Gi, pods: "110", nvidia.com/gpu: "1"}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 10Gi}
  storageClassName: gp3
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-1, fsType: ext4}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [a]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: spare}
spec: {accessModes: [ReadWriteMany], storageClassName: "", resources: {requests: {storage: 1Gi}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: store}
spec: {minAvailable: 1, selector: {matchLabels: {app: store}}}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: team, namespace: shop}
spec: {hard: {pods: "20", requests.cpu: "4", limits.memory: 8Gi}}
---
apiVersion: v1
kind: LimitRange
metadata: {name: sizes, namespace: shop}
spec: {limits: [{type: Container, default: {memory: 256Mi}, defaultRequest: {cpu: 50m}}]}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
description: Goes first
---
apiVersion: v1
kind: Service
metadata: {name: store}
spec: {clusterIP: None, selector: {app: store}, ports: [{port: 80}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: nightly}
spec:
  schedule: 0 3 * * *
  jobTemplate:
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: "report:1"}]}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      topologySpreadConstraints:
      - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: web}}}
      containers: [{name: main, image: "nginx:1.27", resources: {requests: {cpu: 100m, memory: 128Mi}}}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: store}
spec:
  serviceName: store
  selector: {matchLabels: {app: store}}
  template:
    metadata: {labels: {app: store}}
    spec: {containers: [{name: main, image: "db:1", volumeMounts: [{name: data, mountPath: /data}]}]}
  volumeClaimTemplates:
  - metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec: {nodeSelector: {disk: ssd}, containers: [{name: main, image: "agent:1"}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: crunch, namespace: shop}
spec:
  completions: 3
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {kubernetes.io/hostname: node-b}
      tolerations: [{key: dedicated, value: batch, effect: NoSchedule}]
      containers: [{name: main, image: "crunch:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: big, labels: {app: big, size: "8"}, annotations: {note: "two\nlines"}}
spec:
  priorityClassName: high
  initContainers: [{name: setup, image: "busybox", command: [sh, -c], args: ["true"]}]
  containers:
  - name: main
    image: nginx:1.27
    ports: [{containerPort: 80, name: http}, {containerPort: 53, hostPort: 53, protocol: UDP}]
    env:
    - {name: A, value: b}
    - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
    - {name: S, valueFrom: {secretKeyRef: {name: s, key: k}}}
    - {name: C, valueFrom: {configMapKeyRef: {name: c, key: k}}}
    envFrom: [{configMapRef: {name: c}}]
    readinessProbe: {httpGet: {path: /ready, port: 80}}
    livenessProbe: {exec: {command: [cat, /ok]}, initialDelaySeconds: 5}
    startupProbe: {tcpSocket: {port: http}}
    resources: {requests: {cpu: "8"}, limits: {memory: 1Gi}}
    volumeMounts: [{name: tmp, mountPath: /tmp}, {name: conf, mountPath: /etc/conf, readOnly: true, subPath: x}]
  volumes:
  - {name: tmp, emptyDir: {}}
  - {name: conf, configMap: {name: c}}
  - {name: keys, secret: {secretName: s}}
  - {name: logs, hostPath: {path: /var/log}}
  - {name: token, projected: {sources: [{configMap: {name: c}}, {downwardAPI: {items: []}}]}}
---
apiVersion: v1
kind: Pod
metadata: {name: bare, labels: {app: bare}}
spec:
  containers: [{name: main, image: "nginx:1.27"}]
  volumes: [{name: tmp, emptyDir: {}}]
---
apiVersion: v1
kind: Pod
metadata: {name: gated, namespace: shop}
spec:
  schedulingGates: [{name: example.com/wait}]
  containers: [{name: main, image: "nginx:1.27"}]
