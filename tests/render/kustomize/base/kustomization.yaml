resources: [web.yaml, access.yaml]
configMapGenerator:
- {name: settings, literals: [MODE=plain, 'TITLE="a <shop> & more"']}
