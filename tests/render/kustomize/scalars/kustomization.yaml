resources: [thing.yaml]
