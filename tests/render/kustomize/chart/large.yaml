{replicas: 9, pool: {b: file, c: file}}
