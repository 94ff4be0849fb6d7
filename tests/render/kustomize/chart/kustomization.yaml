namespace: shop
helmCharts:
- name: web
  releaseName: a
  valuesFile: large.yaml
  valuesInline: {pool: {b: inline, c: null}}
  skipTests: true
- {name: web, releaseName: b, namespace: other, valuesMerge: merge, valuesInline: {replicas: 5, pool: {b: inline}}}
commonLabels: {from: chart}
