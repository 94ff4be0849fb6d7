# Valid objects for record_validation.py, which changes each of their values in turn.
# `changes` are further edits, as JSON pointer: value, where null removes. `update` also tries each on a stored
# object, which is first given the case's `status`.
- object:
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      labels: {app: web}
      annotations: {example.com/note: x}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: u1, controller: true}]
    spec:
      nodeSelector: {pool: general}
      schedulerName: default-scheduler
      priorityClassName: high
      preemptionPolicy: Never
      runtimeClassName: kata
      overhead: {cpu: 100m}
      restartPolicy: Always
      terminationGracePeriodSeconds: 5
      activeDeadlineSeconds: 60
      serviceAccountName: web
      os: {name: linux}
      schedulingGates: [{name: example.com/hold}]
      tolerations:
      - {key: dedicated, operator: Equal, value: web, effect: NoSchedule}
      - {key: gone, operator: Exists, effect: NoExecute, tolerationSeconds: 30}
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: DoNotSchedule
        minDomains: 2
        nodeAffinityPolicy: Honor
        nodeTaintsPolicy: Ignore
        labelSelector: {matchLabels: {app: web}}
        matchLabelKeys: [revision]
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions: [{key: arch, operator: In, values: [arm]}, {key: cores, operator: Gt, values: ['4']}]
              matchFields: [{key: metadata.name, operator: NotIn, values: [node-a]}]
          preferredDuringSchedulingIgnoredDuringExecution:
          - {weight: 10, preference: {matchExpressions: [{key: ssd, operator: NotIn, values: ['no']}]}}
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: kubernetes.io/hostname
            labelSelector: {matchExpressions: [{key: app, operator: In, values: [cache]}]}
            namespaces: [shop]
            namespaceSelector: {matchLabels: {team: a}}
            matchLabelKeys: [revision]
            mismatchLabelKeys: [tenant]
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - {weight: 100, podAffinityTerm: {topologyKey: zone, labelSelector: {matchExpressions: [{key: app, operator: Exists}]}}}
      initContainers:
      - {name: proxy, image: 'envoy:1', restartPolicy: Always, resources: {limits: {cpu: 100m}}, ports: [{containerPort: 90, hostPort: 90}]}
      containers:
      - name: main
        image: nginx
        imagePullPolicy: Never
        env: [{name: A, value: b}]
        ports: [{name: http, containerPort: 80, hostPort: 80, protocol: TCP, hostIP: 10.0.0.1}]
        resources:
          requests: {cpu: 500m, memory: 1Gi, example.com/gpu: '1'}
          limits: {cpu: '1', ephemeral-storage: 1Gi, example.com/gpu: '1', hugepages-2Mi: 4Mi}
        volumeMounts: [{name: data, mountPath: /data}]
      volumes:
      - {name: data, persistentVolumeClaim: {claimName: data}}
      - {name: disk, awsElasticBlockStore: {volumeID: vol-1}}
      - name: scratch
        ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
  changes:
  - {/spec/hostNetwork: true, /spec/containers/0/ports/0/hostPort: 81}
  - {/spec/hostNetwork: true, /spec/containers/0/ports/0/hostPort: null}
  - {/spec/hostNetwork: true, /spec/initContainers/0/ports/0/hostPort: 91}
  - {/spec/nodeName: node-a}
  - {/spec/nodeName: Node_A, /spec/schedulingGates: null}
  - {/spec/containers/0/restartPolicy: Never}
  - {/spec/containers/0/restartPolicy: Always}
  - {/spec/containers/0/resources/requests/gpu: '1'}
  - {/spec/containers/0/resources/requests/storage: 1Gi}
  - {/spec/containers/0/resources/requests/kubernetes.io~1thing: 500m}
  - {/spec/containers/0/resources/limits/requests.example.com~1x: '1'}
  - {/spec/containers/0/resources/limits/hugepages-2Mi: 3Mi}
  - {/spec/containers/0/resources: {limits: {hugepages-2Mi: 2Mi}}}
  - {/spec/containers/0/resources/requests/cpu: '0.0001'}
  - {/spec/containers/0/resources/requests/cpu: 0.25, /spec/containers/0/resources/requests/memory: 0.1Gi}
  - {/spec/containers/0/resources/requests/memory: 1e9}
  - {/spec/containers/0/resources/requests/memory: ' 1024Mi '}
  - {/spec/containers/0/image: ' nginx'}
  - {/spec/containers/0/env/0/valueFrom: {fieldRef: {fieldPath: metadata.name}}}
  - {/spec/containers/0/ports/0/name: prometheus-metrics}
  - {/spec/volumes/0/emptyDir: {}}
  - {/spec/volumes/1: {name: disk}}
  - {/spec/topologySpreadConstraints/0/whenUnsatisfiable: ScheduleAnyway}
  - {/spec/topologySpreadConstraints/0/matchLabelKeys: [app]}
  - {/spec/topologySpreadConstraints/0/labelSelector: {matchExpressions: [{key: revision, operator: Exists}]}}
  - {/spec/topologySpreadConstraints/0/labelSelector: {matchExpressions: [{key: revision, operator: Exists}]}, /metadata/labels/revision: a}
  - {/spec/affinity/podAffinity/requiredDuringSchedulingIgnoredDuringExecution/0/matchLabelKeys: [app]}
  - {/spec/affinity/podAffinity/requiredDuringSchedulingIgnoredDuringExecution/0/matchLabelKeys: [tenant]}
  - {/spec/affinity/podAffinity/requiredDuringSchedulingIgnoredDuringExecution/0/mismatchLabelKeys: [app]}
  - {/metadata/name: null, /metadata/generateName: web-}
  - {/metadata/name: null, /metadata/generateName: Web-}
  - {/metadata/labels/a~1b~1c: x}
  - {/metadata/labels/~1b: x}
  - {/metadata/labels/Example.com~1b: x}
  - {/metadata/annotations/Example.com~1b: x}
  - {/metadata/annotations/a b: x}
  - {/spec/ephemeralContainers: [{name: debug, image: busybox}]}
- update: true
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: sized}
    spec:
      resources: {requests: {cpu: '1'}, limits: {cpu: '2', memory: 1Gi}}
      nodeSelector: {pool: general}
      tolerations: [{key: gone, operator: Exists, effect: NoExecute, tolerationSeconds: 30}]
      containers: [{name: main, image: 'nginx:1', resources: {requests: {cpu: 500m, memory: 256Mi}, limits: {cpu: '1'}}}]
  changes:
  - {/spec/resources/requests/cpu: 100m}
  - {/spec/resources: {limits: {cpu: 750m}}}
  - {/spec/resources: {limits: {memory: 100Mi}}}
  - {/spec/resources/limits/ephemeral-storage: 1Gi}
  - {/spec/resources/limits/example.com~1gpu: '1'}
  - {/spec/containers/0/resources/limits/hugepages-2Mi: 4Mi}
  - {/spec/resources/limits/hugepages-2Mi: 2Mi, /spec/containers/0/resources/limits/hugepages-2Mi: 4Mi}
  - {/spec/nodeName: node-a}
  - {/spec/schedulingGates: [{name: hold}]}
- update: true
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: gated}
    spec:
      schedulingGates: [{name: hold}]
      nodeSelector: {pool: general}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: ssd, operator: Exists}]}]}
      containers: [{name: main, image: 'nginx@sha256:0000000000000000000000000000000000000000000000000000000000000000'}]
  changes:
  - {/spec/nodeSelector/more: x}
- update: true
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 3
      minReadySeconds: 5
      progressDeadlineSeconds: 60
      revisionHistoryLimit: 2
      strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 10%}}
      selector: {matchLabels: {app: web}, matchExpressions: [{key: tier, operator: NotIn, values: [db]}]}
      template: &template
        metadata: {labels: {app: web}}
        spec:
          restartPolicy: Always
          containers: [{name: main, image: 'registry:5000/nginx', resources: {limits: {cpu: 1000m}}}]
  changes:
  - {/spec/strategy/type: Recreate}
  - {/spec/strategy/rollingUpdate: {maxSurge: 0%, maxUnavailable: 0}}
  - {/spec/strategy/rollingUpdate: {maxSurge: 200%, maxUnavailable: 200%}}
  - {/spec/strategy/rollingUpdate/maxSurge: '1'}
  - {/spec/template/spec/restartPolicy: Never}
  - {/spec/template/spec/activeDeadlineSeconds: 5}
  - {/spec/template/spec/hostNetwork: true, /spec/template/spec/containers/0/ports: [{containerPort: 80}]}
  - {/spec/template/spec/hostNetwork: true, /spec/template/spec/containers/0/ports: [{containerPort: 80, hostPort: 81}]}
  - {/spec/template/spec/containers/0/resources: {requests: {example.com/gpu: '1'}}}
  - {/spec/template/spec/resources: {limits: {cpu: 500m}}}
  - {/spec/template/spec/containers/0/image: ' nginx'}
  - {/spec/template/spec/nodeName: node-a, /spec/template/spec/schedulingGates: [{name: hold}]}
  - {/spec/template/spec/serviceAccount: old}
  - /spec/template/spec/topologySpreadConstraints:
    - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [app]}
  - /spec/template/spec/affinity:
      podAntiAffinity:
        requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [app]}]
  - /spec/template/spec/containers/0/readinessProbe: {httpGet: {port: 80}}
    /spec/template/spec/containers/0/env: [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: B, value: ''}]
    /spec/template/spec/volumes: [{name: a, secret: {secretName: a}}, {name: b, hostPath: {path: /b}}, {name: c, emptyDir: {sizeLimit: 1024Mi}}]
- update: true
  object:
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: web}
    spec: {replicas: 2, selector: {matchLabels: {app: web}}, template: *template}
- object:
    apiVersion: v1
    kind: ReplicationController
    metadata: {name: web}
    spec: {replicas: 2, selector: {app: web}, template: *template}
- update: true
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 2
      serviceName: db
      podManagementPolicy: Parallel
      ordinals: {start: 1}
      updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
      persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Retain}
      selector: {matchLabels: {app: web}}
      template: *template
      volumeClaimTemplates:
      - metadata: {name: data}
        spec: {accessModes: [ReadWriteOnce], storageClassName: gp3, resources: {requests: {storage: 1Gi}}}
  changes:
  - {/spec/updateStrategy/type: OnDelete}
  - {/spec/updateStrategy/rollingUpdate/maxUnavailable: 2}
  - {/spec/template/spec/containers/0/volumeMounts: [{name: data, mountPath: /data}]}
  - {/spec/template/spec/containers/0/volumeMounts: [{name: other, mountPath: /data}]}
  - {/spec/template/spec/volumes: [{name: data, persistentVolumeClaim: {}}]}
  - {/spec/template/spec/hostname: Not_Valid}
- update: true
  object:
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      updateStrategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 0, maxUnavailable: 2}}
      selector: {matchLabels: {app: web}}
      template: *template
  changes:
  - {/spec/updateStrategy/type: OnDelete}
- update: true
  object:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: crunch}
    spec: &job
      parallelism: 2
      completions: 4
      backoffLimit: 1
      completionMode: NonIndexed
      template:
        spec: {restartPolicy: Never, nodeSelector: {pool: batch}, containers: [{name: main, image: busybox}]}
  changes:
  - {/spec/completionMode: Indexed, /spec/completions: null}
  - {/spec/manualSelector: true}
  - {/spec/selector: {matchLabels: {app: x}}, /spec/template/metadata: {labels: {app: x}}}
  - {/spec/selector: {matchLabels: {app: x}}, /spec/template/metadata: {labels: {app: x}}, /spec/manualSelector: true}
  - {/spec/suspend: true}
- update: true
  object:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: held}
    spec: {<<: *job, suspend: true, completionMode: Indexed}
  changes:
  - {/spec/completions: 5, /spec/parallelism: 5}
- object:
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: nightly}
    spec: {schedule: 0 3 * * *, concurrencyPolicy: Forbid, jobTemplate: {spec: *job}}
  changes:
  - {/spec/schedule: '@daily'}
  - {/spec/schedule: '*/5 1-3,7 ? JAN mon-fri'}
- update: true
  object:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec:
      accessModes: [ReadWriteOnce]
      storageClassName: gp3
      volumeMode: Block
      volumeName: disk
      selector: {matchLabels: {tier: fast}}
      resources: {requests: {storage: 1Gi}}
  changes:
  - {/spec/accessModes: [ReadWriteOncePod, ReadWriteOnce]}
- update: true
  object:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: bound}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}
  status: {phase: Bound, capacity: {storage: 2Gi}}
  changes:
  - {/spec/resources/requests/storage: 3Gi}
  - {/spec/resources/requests/storage: 1Gi}
  - {/spec/storageClassName: late}
  - {/spec/volumeName: disk}
- update: true
  object:
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: disk}
    spec:
      accessModes: [ReadWriteOnce]
      capacity: {storage: 1Gi}
      storageClassName: gp3
      volumeMode: Filesystem
      persistentVolumeReclaimPolicy: Delete
      claimRef: {namespace: default, name: data}
      csi: {driver: ebs.csi.aws.com, volumeHandle: vol-1}
      nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]}}
  changes:
  - {/spec/csi: null, /spec/local: {path: /mnt}, /spec/nodeAffinity: null}
  - {/spec/hostPath: {path: /mnt}}
  - {/spec/capacity/cpu: '1'}
- update: true
  object:
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: gp3}
    provisioner: ebs.csi.aws.com
    parameters: {type: gp3}
    reclaimPolicy: Retain
    volumeBindingMode: WaitForFirstConsumer
    allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [a]}]}]
  changes:
  - {/metadata/namespace: default}
- object:
    apiVersion: storage.k8s.io/v1
    kind: CSINode
    metadata: {name: node-a}
    spec: {drivers: [{name: ebs.csi.aws.com, nodeID: i-1, allocatable: {count: 25}}]}
- update: true
  object: {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: ebs.csi.aws.com}, spec: {attachRequired: false, storageCapacity: true}}
- update: true
  object:
    apiVersion: storage.k8s.io/v1
    kind: CSIStorageCapacity
    metadata: {name: zone-a}
    storageClassName: gp3
    capacity: 10Gi
    nodeTopology: {matchLabels: {zone: a}}
- object:
    apiVersion: v1
    kind: Node
    metadata: {name: node-a, labels: {topology.kubernetes.io/zone: a}}
    spec: {unschedulable: true, taints: [{key: dedicated, value: web, effect: NoSchedule}]}
    status: {capacity: {cpu: '4', pods: '110', example.com/gpu: '1'}}
- object: {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {team: a}}}
- object: {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {clusterIP: None, selector: {app: web}, ports: [{port: 80}]}}
- update: true
  object: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1000, preemptionPolicy: Never}
  changes:
  - {/value: 1000000001}
  - {/metadata/name: system-mine}
- update: true
  object:
    apiVersion: node.k8s.io/v1
    kind: RuntimeClass
    metadata: {name: kata}
    handler: kata
    overhead: {podFixed: {cpu: 100m}}
    scheduling: {nodeSelector: {runtime: kata}, tolerations: [{key: kata, operator: Exists}]}
- object:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {minAvailable: 50%, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  changes:
  - {/spec/maxUnavailable: 1}
  - {/spec/minAvailable: 101%}
- update: true
  object:
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: team}
    spec:
      hard: {pods: '10', requests.cpu: '4', count/deployments.apps: '2'}
      scopes: [NotBestEffort]
      scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}
  changes:
  - {/spec/scopes: [BestEffort]}
  - {/spec/scopes: [Terminating, NotTerminating]}
  - {/spec/hard/gpu: '1'}
  - {/spec/hard/storage: 1Gi}
  - {/spec/hard/services: '1'}
  - {/spec/hard/requests.example.com~1gpu: '1'}
  - {/spec/hard: {limits.ephemeral-storage: 1Gi, requests.hugepages-2Mi: 2Mi}, /spec/scopes: null, /spec/scopeSelector: null}
  - {/spec/scopeSelector/matchExpressions/0/scopeName: Terminating}
- object:
    apiVersion: v1
    kind: LimitRange
    metadata: {name: team}
    spec:
      limits:
      - {type: Container, min: {cpu: 100m}, max: {cpu: '2'}, default: {cpu: '1'}, defaultRequest: {cpu: 500m}, maxLimitRequestRatio: {cpu: '4'}}
      - {type: PersistentVolumeClaim, max: {storage: 10Gi}}
  changes:
  - {/spec/limits/0/type: Pod}
- object:
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    percentageOfNodesToScore: 50
    profiles:
    - schedulerName: packer
      plugins: {score: {disabled: [{name: ImageLocality}], enabled: [{name: NodeResourcesFit, weight: 5}]}}
      pluginConfig:
      - name: NodeResourcesFit
        args:
          scoringStrategy:
            type: RequestedToCapacityRatio
            resources: [{name: cpu, weight: 2}]
            requestedToCapacityRatio: {shape: [{utilization: 10, score: 1}, {utilization: 90, score: 9}]}
      - name: PodTopologySpread
        args: {defaultingType: List, defaultConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]}
      - {name: InterPodAffinity, args: {hardPodAffinityWeight: 5}}
  changes:
  - {/profiles/0/plugins/score/enabled/0/name: NodeResourceFit}
  - {/profiles/0/pluginConfig/0/args/scoringStrategy/type: MostAllocated}
  - {/profiles/0/pluginConfig/1/args/defaultConstraints/0/labelSelector: {}}
  - {/profiles/0/pluginConfig/2/args/hardPodAffinity: 1}
- update: true
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: web}
    spec:
      scaleTargetRef: &target {apiVersion: apps/v1, kind: Deployment, name: web}
      minReplicas: 2
      maxReplicas: 10
      metrics:
      - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}
      behavior:
        scaleUp:
          stabilizationWindowSeconds: 60
          selectPolicy: Min
          policies: [{type: Pods, value: 2, periodSeconds: 60}]
        scaleDown:
          stabilizationWindowSeconds: 120
          selectPolicy: Disabled
          policies: [{type: Percent, value: 10, periodSeconds: 30}]
  changes:
  - {/spec/maxReplicas: 1}
  - {/spec/behavior/scaleUp/stabilizationWindowSeconds: 3601}
  - {/spec/behavior/scaleUp/policies/0/periodSeconds: 1801}
  - {/spec/behavior/scaleUp/tolerance: '0.05'}
  - {/spec/metrics/0/resource/target/averageValue: 100m}
  - {/spec/metrics/0/resource/target: {type: Value, value: '1'}}
  - {/spec/metrics/0/resource/target/type: AverageValue}
  - {/spec/metrics/0/type: Pods}
  - {/spec/metrics/0/pods: {metric: {name: rps}, target: {type: AverageValue, averageValue: '1'}}}
  - {/spec/scaleTargetRef/name: a/b}
  - {/spec/scaleTargetRef/kind: '..'}
  - {/spec/scaleTargetRef/apiVersion: a/b/c}
  - {/spec/scaleTargetRef: {apiVersion: v1, kind: ReplicationController, name: web}}
- object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: every-source}
    spec:
      scaleTargetRef: *target
      maxReplicas: 10
      metrics:
      - {type: Resource, resource: {name: memory, target: {type: AverageValue, averageValue: 1Gi}}}
      - type: ContainerResource
        containerResource: {name: cpu, container: main, target: {type: Utilization, averageUtilization: 50}}
      - type: Pods
        pods: {metric: {name: rps, selector: {matchLabels: {verb: get}}}, target: {type: AverageValue, averageValue: '10'}}
      - type: Object
        object:
          describedObject: {apiVersion: v1, kind: Service, name: web}
          metric: {name: hits}
          target: {type: Value, value: 2k}
      - {type: External, external: {metric: {name: queue}, target: {type: AverageValue, averageValue: '30'}}}
  changes:
  - {/spec/minReplicas: 0}
  - {/spec/metrics/4/external/target/value: '1'}
  - {/spec/metrics/3/object/target/averageValue: '1'}
  - {/spec/metrics/2/pods/target: {type: Utilization, averageUtilization: 50}}
  - {/spec/metrics/4/external/metric/name: a/b}
- update: true
  object:
    apiVersion: autoscaling/v1
    kind: HorizontalPodAutoscaler
    metadata: {name: old}
    spec: {scaleTargetRef: *target, minReplicas: 2, maxReplicas: 10, targetCPUUtilizationPercentage: 50}
  changes:
  - {/spec/maxReplicas: 1}
- update: true
  object:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: limited}
    spec:
      activeDeadlineSeconds: 60
      ttlSecondsAfterFinished: 60
      podReplacementPolicy: Failed
      managedBy: example.com/queue
      template: &task {spec: {restartPolicy: Never, containers: [{name: main, image: busybox}]}}
  changes:
  - {/spec/podReplacementPolicy: TerminatingOrFailed, /spec/podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}}
  - {/spec/podReplacementPolicy: null, /spec/podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}}
- update: true
  object:
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: hourly}
    spec:
      schedule: '@hourly'
      timeZone: Europe/Berlin
      startingDeadlineSeconds: 60
      successfulJobsHistoryLimit: 2
      failedJobsHistoryLimit: 2
      suspend: false
      jobTemplate: {spec: {template: *task}}
  changes:
  - {/spec/schedule: 'TZ=UTC 0 3 * * *'}
  - {/spec/schedule: 'CRON_TZ=UTC 0 3 * * *', /spec/timeZone: null}
  - {/spec/schedule: '@every 90s'}
  - {/spec/schedule: '@every soon'}
  - {/spec/schedule: '@reboot'}
  - {/spec/schedule: '60 * * * *'}
  - {/spec/schedule: '* * 0 * *'}
  - {/spec/schedule: '* * * * 7'}
  - {/spec/schedule: '5-1 * * * *'}
  - {/spec/schedule: '*/0 * * * *'}
  - {/spec/schedule: '1/2/3 * * * *'}
  - {/spec/schedule: '1-2-3 * * * *'}
  - {/spec/schedule: '0 0 L * *'}
  - {/spec/schedule: '0 0 30 2 *'}
  - {/spec/schedule: '0 0 3 * * *'}
  - {/spec/timeZone: Local}
  - {/spec/timeZone: Mars/Olympus}
  - {/spec/timeZone: Etc/UTC}
  - {/metadata/name: a-name-of-fifty-three-characters-which-is-one-too-many}
