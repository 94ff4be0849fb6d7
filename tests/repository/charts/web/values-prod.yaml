replicaCount: 5
auth: {password: hush-prod}
