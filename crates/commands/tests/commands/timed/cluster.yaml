apiVersion: skewlab/v1
kind: Scenario
metadata: {name: timed}
spec:
  files:
    hpas.yaml: |
      apiVersion: autoscaling/v1
      kind: HorizontalPodAutoscaler
      metadata: {name: old}
      spec:
        scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: old}
        maxReplicas: 5
        targetCPUUtilizationPercentage: 60
      ---
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: partial}
      spec:
        scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: partial}
        minReplicas: 2
        maxReplicas: 5
        behavior: {scaleDown: {policies: [{type: Pods, value: 1, periodSeconds: 60}]}}
      ---
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: lost}
      spec:
        scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: nothing}
        maxReplicas: 3
      ---
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: two}
      spec:
        scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: two}
        maxReplicas: 4
        metrics:
        - type: Resource
          resource: {name: memory, target: {type: AverageValue, averageValue: 200Mi}}
        - type: ContainerResource
          containerResource: {name: cpu, container: main, target: {type: Utilization, averageUtilization: 50}}
      ---
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: many}
      spec:
        scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: many}
        maxReplicas: 4
        metrics:
        - type: Pods
          pods: {metric: {name: rps}, target: {type: AverageValue, averageValue: '10'}}
        - type: External
          external: {metric: {name: queue}, target: {type: AverageValue, averageValue: '30'}}
        - {type: External, external: {metric: {name: lag}, target: {type: Value, value: '30'}}}
        - type: Object
          object:
            describedObject: {apiVersion: v1, kind: Service, name: web}
            metric: {name: hits}
            target: {type: Value, value: 2k}
        - type: Object
          object:
            describedObject: {apiVersion: v1, kind: Service, name: web}
            metric: {name: hits}
            target: {type: AverageValue, averageValue: 1k}
        - type: ContainerResource
          containerResource: {name: cpu, container: main, target: {type: AverageValue, averageValue: 100m}}
      ---
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: ext}
      spec:
        scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: gone}
        maxReplicas: 4
        metrics:
        - type: External
          external: {metric: {name: queue}, target: {type: AverageValue, averageValue: '30'}}
        - type: Object
          object:
            describedObject: {apiVersion: v1, kind: Service, name: web}
            metric: {name: hits}
            target: {type: AverageValue, averageValue: 1k}
    jobs.yaml: |
      apiVersion: batch/v1
      kind: Job
      metadata: {name: once}
      spec:
        template:
          metadata: {annotations: {skewlab/runs-for: 10s}}
          spec: {restartPolicy: Never, containers: [{name: main, image: 'task:1'}]}
      ---
      apiVersion: batch/v1
      kind: Job
      metadata: {name: indexed}
      spec:
        completionMode: Indexed
        completions: 4
        parallelism: 2
        template:
          metadata: {annotations: {skewlab/runs-for: 15s}}
          spec: {restartPolicy: Never, containers: [{name: main, image: 'task:1'}]}
      ---
      apiVersion: batch/v1
      kind: Job
      metadata: {name: late}
      spec:
        activeDeadlineSeconds: 10
        template: {spec: {restartPolicy: Never, containers: [{name: main, image: 'task:1'}]}}
      ---
      apiVersion: batch/v1
      kind: Job
      metadata: {name: held}
      spec:
        suspend: true
        template: {spec: {restartPolicy: Never, containers: [{name: main, image: 'task:1'}]}}
      ---
      apiVersion: batch/v1
      kind: Job
      metadata: {name: pool}
      spec:
        parallelism: 2
        ttlSecondsAfterFinished: 600
        template:
          metadata: {annotations: {skewlab/runs-for: 10s}}
          spec: {restartPolicy: Never, containers: [{name: main, image: 'task:1'}]}
      ---
      apiVersion: batch/v1
      kind: Job
      metadata: {name: foreign}
      spec:
        managedBy: example.com/queue
        template: {spec: {restartPolicy: Never, containers: [{name: main, image: 'task:1'}]}}
    cronjobs.yaml: |
      apiVersion: batch/v1
      kind: CronJob
      metadata: {name: minutely}
      spec:
        schedule: '* * * * *'
        jobTemplate:
          spec:
            template:
              metadata: {annotations: {skewlab/runs-for: 10s}}
              spec: {restartPolicy: Never, containers: [{name: main, image: 'task:1'}]}
      ---
      apiVersion: batch/v1
      kind: CronJob
      metadata: {name: slow}
      spec:
        schedule: '* * * * *'
        concurrencyPolicy: Forbid
        timeZone: Europe/Berlin
        startingDeadlineSeconds: 30
        jobTemplate:
          spec:
            template: {spec: {restartPolicy: Never, containers: [{name: main, image: 'task:1'}]}}
---
apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels: {kubernetes.io/hostname: node-a, topology.kubernetes.io/zone: us-east-1a}
status:
  capacity: {cpu: '8', memory: 64Gi, pods: '110'}
  allocatable: {cpu: 7900m, memory: 60Gi, pods: '110'}
---
apiVersion: v1
kind: Namespace
metadata: {name: batch}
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
      containers: [{name: main, image: 'nginx:1.27', resources: {requests: {cpu: 100m, memory: 128Mi}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: old}
spec:
  replicas: 2
  selector: {matchLabels: {app: old}}
  template:
    metadata: {labels: {app: old}}
    spec:
      containers: [{name: main, image: 'nginx:1.27', resources: {requests: {cpu: 100m, memory: 128Mi}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: partial}
spec:
  replicas: 2
  selector: {matchLabels: {app: partial}}
  template:
    metadata: {labels: {app: partial}}
    spec:
      containers: [{name: main, image: 'nginx:1.27', resources: {requests: {cpu: 100m, memory: 128Mi}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: many}
spec:
  replicas: 2
  selector: {matchLabels: {app: many}}
  template:
    metadata: {labels: {app: many}}
    spec:
      containers: [{name: main, image: 'nginx:1.27', resources: {requests: {cpu: 100m, memory: 128Mi}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: two}
spec:
  replicas: 2
  selector: {matchLabels: {app: two}}
  template:
    metadata: {labels: {app: two}}
    spec:
      containers:
      - {name: main, image: 'nginx:1.27', resources: {requests: {cpu: 100m, memory: 128Mi}}}
      - {name: side, image: 'side:1', resources: {requests: {cpu: 50m, memory: 64Mi}}}
