{apiVersion: example.com/v1, kind: Rollout, metadata: {name: a}, spec: {steps: [{id: a}, {id: b, pause: true}]}}
