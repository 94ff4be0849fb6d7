namePrefix: staging-
resources:
- ../base
