resources: [../base]
patches:
- target: {kind: Deployment}
  patch: "{kind: Any, metadata: {name: any}, spec: {template: {spec: {containers: [{image: other}]}}}}"
