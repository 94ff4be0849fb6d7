apiVersion: v1
kind: Secret
metadata:
  name: {{ include "web.name" . }}
stringData:
  password: {{ .Values.auth.password | quote }}
  pin: {{ .Values.auth.pin | quote }}
  weak: {{ .Values.auth.weak }}
  users: {{ .Values.auth.users | toJson | quote }}
  config: {{ .Values.config | quote }}
  {{- if .Values.backup.enabled }}
  backup: hush-never-rendered
  {{- end }}
