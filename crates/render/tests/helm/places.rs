//! Each field leads to where a person would edit it.

use skewlab_manifest::rendering::{Place, Release, Rendered, Values};

use crate::render;

const VALUES: &str = r#"
replicas: 2
image: {name: web, tag: v1}
mode: fast
password: hunter2
labels: {team: a}
spread:
- {maxSkew: 1, topologyKey: zone}
resources: {requests: {cpu: 1, memory: 1Gi}}
"#;

const HELPERS: &str = r#"{{- define "labels" -}}
app: web
{{ tpl (toYaml .Values.labels) . | fromYaml | merge (dict "own" "x") | toYaml }}
{{- end }}"#;

const DEPLOYMENT: &str = r#"{{/* A comment
of two lines. */}}
kind: Deployment
metadata:
  labels:
    {{- include "labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas | default 1 | int }}
  image: "{{ .Values.image.name }}:{{ .Values.image.tag }}"
  {{- with .Values.spread }}
  spread: {{- toYaml . | nindent 4 }}
  {{- end }}
  resources:
    {{- toYaml .Values.resources | trim | nindent 4 }}
  limits:
    cpu: {{ .Values.resources.requests.cpu | quote }}
  {{- if and .Values.password (eq .Values.mode "fast") (ne .Values.password "x") }}
  secret: {{ .Values.password | b64enc }}
  {{- end }}
"#;

fn rendered() -> Rendered {
    let files = [
        ("web/values.yaml", VALUES),
        ("web/templates/_helpers.tpl", HELPERS),
        ("web/templates/a.yaml", DEPLOYMENT),
        ("prod.yaml", "resources: {requests: {cpu: 4}}"),
    ];
    render(&files, Release { values: vec![Values::File("prod.yaml".into())], ..Release::of("web") }).unwrap()
}

fn value(path: &str) -> Place {
    Place::field("web/values.yaml", 0, path)
}

#[test]
fn a_field_leads_to_its_value_or_else_to_its_line() {
    let object = rendered().objects.remove(0);
    let line = |line| Place::line("web/templates/a.yaml", line, 1);
    assert_eq!(object.place, line(3));
    for (field, place) in [
        ("spec.replicas", value("replicas")),
        ("spec.image", line(9)),
        ("spec.spread[0].maxSkew", value("spread[0].maxSkew")),
        ("spec.spread[0].minDomains", value("spread[0].minDomains")),
        ("spec.resources.requests.memory", value("resources.requests.memory")),
        ("spec.resources.requests.cpu", Place::field("prod.yaml", 0, "resources.requests.cpu")),
        ("spec.resources.limits", Place::field("prod.yaml", 0, "resources.limits")),
        ("spec.limits.cpu", Place::field("prod.yaml", 0, "resources.requests.cpu")),
        ("spec.limits", line(15)),
        ("spec.secret", line(18)),
        ("metadata.labels.app", Place::line("web/templates/_helpers.tpl", 2, 1)),
        ("metadata.labels.team", value("labels.team")),
        ("metadata.labels.own", Place::line("web/templates/_helpers.tpl", 3, 1)),
    ] {
        assert_eq!(object.place_of(&field.into()), place, "{field}");
    }
}

#[test]
fn a_subcharts_default_is_overridden_from_outside() {
    let files = [
        ("web/charts/db/Chart.yaml", "{name: db, version: 1.0.0}"),
        ("web/charts/db/values.yaml", "size: 1"),
        ("web/charts/db/templates/a.yaml", "replicas: {{ .Values.size }}"),
    ];
    assert_eq!(render(&files, Release::of("web")).unwrap().objects[0].place_of(&"replicas".into()), value("db.size"));
}

#[test]
fn an_error_has_its_file_and_line() {
    let helper = ("web/templates/_h.tpl", "{{ define \"h\" }}\n  {{ .Values.a.b }}{{ end }}");
    for (template, file, line, column) in [
        ("a: 1\nb: {{ nope }}", "a.yaml", 2, 11),
        ("a: {{ include \"h\" . }}", "_h.tpl", 2, 6),
        ("\n\n{{ tpl \"{{ .a.b }}\" dict }}", "a.yaml", 3, 4),
        ("{{ if false }}\n\n{{ end }}a: 1\nb: c: d", "a.yaml", 4, 1),
    ] {
        let fault = render(&[helper, ("web/templates/a.yaml", template)], Release::of("web")).unwrap_err();
        assert_eq!(fault.place, Some(Place::line(format!("web/templates/{file}"), line, column)), "{}", fault.message);
    }
}
