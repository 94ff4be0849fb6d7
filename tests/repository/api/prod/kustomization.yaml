namePrefix: prod-
resources:
- ../base
patches:
- path: replicas.yaml
images:
- {name: example/api, newName: registry.example.com/api, newTag: "2"}
