resources: [../base, facts.yaml]
namePrefix: a-
vars:
- {name: PEER, objref: {apiVersion: v1, kind: Service, name: web}}
- {name: PORT, objref: {apiVersion: v1, kind: Service, name: web}, fieldref: {fieldpath: "spec.ports[0].port"}}
replacements:
- source: {name: facts, fieldPath: data.count}
  targets:
  - select: {kind: Deployment}
    fieldPaths: [spec.replicas, "spec.template.spec.containers.[name=app].env.[name=NEW].value"]
    options: {create: true}
  - select: {name: web}
    reject: [{kind: Service}, {labelSelector: tier=front}]
    fieldPaths: ["metadata.annotations.[example.com/count]"]
    options: {create: true}
  - {select: {name: document}, fieldPaths: [data.json.limits.count]}
- source: {name: facts, fieldPath: data.image, options: {delimiter: ":", index: 1}}
  targets:
  - {select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.*.image], options: {delimiter: ":", index: 2}}
