{replicas: 1, pool: {a: own}}
