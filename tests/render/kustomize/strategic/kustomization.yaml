resources: [../base]
patches:
- patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, labels: {tier: null}, finalizers: [example.com/b]}
    spec:
      template:
        spec:
          tolerations: [{key: b}]
          topologySpreadConstraints: [{topologyKey: host, whenUnsatisfiable: ScheduleAnyway, maxSkew: 2}]
          containers:
          - {name: extra, image: extra, command: null, env: [{value: no name}]}
          - {name: proxy, $patch: delete}
          - name: app
            ports: [{containerPort: 80, name: ignored}, {containerPort: 82}]
            resources: {requests: {cpu: 2}}
- target: {kind: Service|ServiceAccount, name: w.*}
  options: {allowNameChange: true}
  patch: "{kind: Any, metadata: {name: renamed, labels: {gone: null}}}"
- target: {kind: ClusterRole}
  patch: "{kind: Any, metadata: {name: any}, $patch: delete}"
- target: {kind: ConfigMap}
  patch: |
    kind: Any
    metadata: {name: any}
    data:
      block: |
        its line break is trimmed
patchesStrategicMerge:
- |
  apiVersion: v1
  kind: Service
  metadata: {name: web}
  spec: {selector: {$patch: replace, other: one}, ports: [{$patch: replace}, {port: 443}]}
