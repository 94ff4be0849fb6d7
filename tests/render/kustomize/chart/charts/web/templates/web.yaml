apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
  annotations: {in: {{ .Release.Namespace }}, on: yes}
spec:
  replicas: {{ .Values.replicas }}
  template: {spec: {nodeSelector: {{ toJson .Values.pool }}}}
---
apiVersion: v1
kind: Pod
metadata:
  name: {{ .Release.Name }}-test
  annotations: {helm.sh/hook: test}
