resources: [../base]
namespace: shop
namePrefix: prod-
nameSuffix: -v2
commonLabels: {env: prod}
labels: [{pairs: {team: web}, includeTemplates: true}, {pairs: {cost: "12"}}]
commonAnnotations: {owner: shop}
replicas: [{name: web, count: 3}]
images: [{name: "registry.example:5000/app", newTag: "2"}, {name: proxy, newName: envoy, digest: "sha256:abc"}]
buildMetadata: [originAnnotations, managedByLabel]
