# Ask hush-alice before you change this.
replicaCount: 2
image:
  repository: nginx
  tag: "1.27"
mode: hush-clustered
spread:
  mode: DoNotSchedule
resources:
  requests: {cpu: 250m, memory: 128Mi}
tolerations: []
auth:
  password: hush-p@ss, w0rd!
  pin: 73519264
  weak: nginx
  users:
    hush-bob: hush-bobs-key
config: |
  # hush-in-a-block
  url = https://hush-host.example.com
backup:
  enabled: false
  token: hush-unused
