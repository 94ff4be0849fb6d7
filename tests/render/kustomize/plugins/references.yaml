nameReference:
- {kind: Secret, version: v1, fieldSpecs: [{kind: Queue, path: spec/secret}]}
