resources: [rollout.yaml]
openapi: {path: schema.json}
patches:
- patch: "{apiVersion: example.com/v1, kind: Rollout, metadata: {name: a}, spec: {steps: [{id: b, weight: 5}]}}"
