resources: [../base]
generatorOptions: {labels: {made: here}}
configMapGenerator:
- {name: settings, behavior: merge, envs: [settings.env]}
- {name: fixed, files: [renamed=settings.env], options: {disableNameSuffixHash: true, immutable: true}}
secretGenerator:
- {name: keys, files: [settings.env], literals: [short=1]}
