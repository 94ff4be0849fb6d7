resources:
- cache.yaml
