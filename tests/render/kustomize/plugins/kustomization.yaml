resources: [../base, github.com-queue.yaml]
components: [component]
configurations: [references.yaml]
transformers: [transformers.yaml]
generators:
- "{apiVersion: builtin, kind: SecretGenerator, metadata: {name: token}, literals: [a=b]}"
