apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: public, namespace: default}
spec: {interval: 1h, url: "https://charts.example.com"}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: cache, namespace: default}
spec:
  interval: 10m
  chart:
    spec:
      chart: web
      sourceRef: {kind: HelmRepository, name: public}
  values:
    replicaCount: 3
    auth: {password: hush-in-a-release}
