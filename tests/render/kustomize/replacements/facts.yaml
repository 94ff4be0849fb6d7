apiVersion: v1
kind: ConfigMap
metadata: {name: facts, annotations: {config.kubernetes.io/local-config: "true"}}
data: {count: "7", image: "app:9"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: document}
data: {json: '{"z": "<", "limits": {"count": 1}}'}
