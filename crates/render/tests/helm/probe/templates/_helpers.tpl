{{- define "name" }}{{ .Chart.Name }}{{ end }}
{{- define "broken" }}
{{ .Values.no.such }}
{{- end }}
{{- define "strict" }}{{ required "give it" .Values.blank }}{{ end }}
