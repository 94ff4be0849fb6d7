apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "web.name" . }}
spec:
  replicas: {{ .Values.replicaCount }}
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
      annotations:
        checksum/secret: {{ .Values.auth.password | sha256sum }}
    spec:
      {{- if eq .Values.mode "hush-clustered" }}
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: {{ .Values.spread.mode }}
        labelSelector:
          matchLabels: {app: web}
      {{- end }}
      {{- with .Values.tolerations }}
      tolerations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      containers:
      - name: web
        image: "{{ .Values.image.repository }}:{{ .Values.image.tag }}"
        args: [--token, hush-in-a-template]
        env:
        - name: KEY
          value: {{ .Values.key | default "hush-default" | quote }}
        resources:
          {{- toYaml .Values.resources | nindent 10 }}
