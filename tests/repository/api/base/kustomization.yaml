resources:
- api.yaml
secretGenerator:
- name: api
  literals:
  - TOKEN=hush-literal
