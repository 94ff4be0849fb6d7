{apiVersion: example.com/v1, kind: Queue, metadata: {name: jobs, namespace: default}, spec: {secret: token}}
