apiVersion: builtin
kind: NamespaceTransformer
metadata: {name: unset, namespace: default}
unsetOnly: true
setRoleBindingSubjects: allServiceAccounts
---
apiVersion: builtin
kind: PrefixSuffixTransformer
metadata: {name: affixes}
prefix: x-
suffix: -y
fieldSpecs: [{kind: ServiceAccount, path: metadata/name}]
---
apiVersion: builtin
kind: LabelTransformer
metadata: {name: labels}
labels: {pool: 5}
fieldSpecs: [{kind: Deployment, path: spec/template/spec/nodeSelector, create: true}]
