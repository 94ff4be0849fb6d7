apiVersion: skewlab/v1
kind: Scenario
metadata:
  name: valid-template-makes-no-pods
  annotations:
    compare: node
spec:
  title: A template is accepted, and its pods are refused
  steps:
  - kubectl apply -f more.yaml
  files:
    more.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: classless}
      spec:
        replicas: 1
        selector:
          matchLabels: {app: classless}
        template:
          metadata:
            labels: {app: classless}
          spec:
            priorityClassName: gold
            containers:
            - name: main
              image: nginx:1.27
              resources:
                requests: {cpu: 100m, memory: 128Mi}
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: sandboxed}
      spec:
        replicas: 1
        selector:
          matchLabels: {app: sandboxed}
        template:
          metadata:
            labels: {app: sandboxed}
          spec:
            runtimeClassName: kata
            containers:
            - name: main
              image: nginx:1.27
              resources:
                requests: {cpu: 100m, memory: 128Mi}
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: doubled}
      spec:
        replicas: 1
        selector:
          matchLabels: {app: doubled}
        template:
          metadata:
            labels: {app: doubled}
          spec:
            topologySpreadConstraints:
            - maxSkew: 1
              topologyKey: topology.kubernetes.io/zone
              whenUnsatisfiable: DoNotSchedule
              labelSelector:
                matchLabels: {app: doubled}
              matchLabelKeys: [app]
            containers:
            - name: main
              image: nginx:1.27
              resources:
                requests: {cpu: 100m, memory: 128Mi}
---
apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels: {kubernetes.io/hostname: node-a, topology.kubernetes.io/zone: us-east-1a}
status:
  capacity: {cpu: '4', memory: 16Gi, pods: '110'}
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: fine}
spec:
  replicas: 1
  selector:
    matchLabels: {app: fine}
  template:
    metadata:
      labels: {app: fine}
    spec:
      containers:
      - name: main
        image: nginx:1.27
        resources:
          requests: {cpu: 100m, memory: 128Mi}
