//! Values, subcharts and the order of objects.

use serde_json::{Value, json};
use skewlab_manifest::rendering::{Memory, Options, Place, Release, Rendered, SetAs, Values};

use crate::{CHART, packed, render, render_with};

const PRINTS_VALUES: &str = "{kind: {{ .Chart.Name }}, values: {{ toJson .Values }}}";

fn with(values: Vec<Values>) -> Release {
    Release { values, ..Release::of("web") }
}

fn set(argument: &str) -> Values {
    Values::Set(SetAs::Typed, argument.into())
}

/// The values that each chart saw, by its name.
fn seen(rendered: &Rendered) -> Value {
    rendered
        .objects
        .iter()
        .map(|object| (object.value["kind"].as_str().unwrap(), object.value["values"].clone()))
        .collect()
}

#[test]
fn later_values_win_and_null_takes_a_default_away() {
    let files = [
        ("web/templates/a.yaml", PRINTS_VALUES),
        ("web/values.yaml", "{a: {x: 1, z: 1}, list: [1, 2], gone: 1}"),
        ("one.yaml", "a: {x: 2, w: 2}\n---\nlist: [3]"),
        ("note.txt", "text"),
    ];
    let values = vec![
        Values::File("one.yaml".into()),
        Values::Set(SetAs::Json, r#"j={"k":[1]},e="#.into()),
        set(r"a.z=null,gone=null,a.w=007,n=5,t=TRUE,l={a,1},m[1].k=v,dot\.ted=a\,b"),
        Values::Set(SetAs::String, "s=5".into()),
        Values::Set(SetAs::File, "f=note.txt".into()),
        Values::Set(SetAs::Literal, r"raw={a,b}\".into()),
    ];
    let expected = json!({
        "a": {"x": 2, "w": "007"}, "list": [3], "j": {"k": [1]}, "e": null, "n": 5, "t": true, "l": ["a", 1],
        "m": [null, {"k": "v"}], "dot.ted": "a,b", "s": "5", "f": "text", "raw": "{a,b}\\",
    });
    assert_eq!(seen(&render(&files, with(values)).unwrap())["web"], expected);
    assert_eq!(
        render(&[], with(vec![set("a")])).unwrap_err().message,
        "failed parsing --set data: key \"a\" has no value"
    );
}

#[test]
fn subcharts_follow_aliases_conditions_tags_globals_and_imports() {
    let chart = "{name: web, version: 1.0.0, dependencies: [
        {name: db, version: 1.x, alias: main, condition: 'main.enabled', import-values: [shared, {child: size, parent: got}]},
        {name: db, version: 1.x, alias: spare, tags: [extra]},
        {name: lib, version: '*'}]}";
    let db = packed(&[
        ("db/Chart.yaml", b"{name: db, version: 1.2.0}"),
        ("db/values.yaml", b"{size: {gb: 1}, exports: {shared: {port: 5}}, global: {env: dev, own: 1}}"),
        ("db/templates/a.yaml", br#"{kind: {{ .Chart.Name }}, values: [{{ .Values.size.gb }}, {{ toJson .Values.global }}, {{ include "who" . }}]}"#),
    ]);
    let mut files = Memory::from_iter([
        ("web/Chart.yaml", chart),
        ("web/values.yaml", "{global: {env: prod}, tags: {extra: false}, main: {size: {gb: 2}}}"),
        ("web/templates/a.yaml", "{kind: web, values: [{{ .Values.port | toJson }}, {{ .Values.got | toJson }}]}"),
        ("web/templates/_h.tpl", r#"{{ define "who" }}parent{{ end }}"#),
        ("web/charts/lib/Chart.yaml", "{name: lib, version: 1.0.0, type: library}"),
        ("web/charts/lib/templates/_h.tpl", r#"{{ define "who" }}library{{ end }}"#),
        ("web/charts/lib/templates/a.yaml", "kind: never"),
    ]);
    files.0.insert("web/charts/db-1.2.0.tgz".into(), db.into());
    let seen = |values| seen(&render_with(&files, with(values), &Options::default()).unwrap());
    let globals = json!({"env": "prod", "own": 1});
    assert_eq!(seen(vec![]), json!({"web": [5, {"gb": 2}], "main": [2, globals, "parent"]}));
    assert_eq!(
        seen(vec![set("main.enabled=false,tags.extra=true")]),
        json!({"web": [null, null], "spare": [1, globals, "parent"]})
    );
}

#[test]
fn a_missing_dependency_is_named_until_it_is_supplied() {
    let files = Memory::from_iter([
        (
            "web/Chart.yaml",
            "{name: web, version: 1.0.0, dependencies: [{name: db, version: 9.x, condition: db.enabled}, {name: near, version: 1.x, repository: 'file://../near'}]}",
        ),
        ("near/Chart.yaml", "{name: near, version: 1.0.0}"),
        ("near/templates/a.yaml", "kind: near"),
        ("pulled/Chart.yaml", "{name: db, version: 1.0.0}"),
        ("pulled/templates/a.yaml", "kind: db"),
    ]);
    let lacking = render_with(&files, with(vec![]), &Options::default()).unwrap();
    assert_eq!(seen(&lacking), json!({"near": null}));
    assert_eq!(lacking.unrendered[0].message, "found in Chart.yaml, but missing in charts/ directory: db");
    let mut leaning = files.clone();
    leaning.0.insert("web/templates/a.yaml".into(), b"port: {{ .Values.db.port }}"[..].into());
    assert_eq!(render_with(&leaning, with(vec![]), &Options::default()).unwrap_err(), lacking.unrendered[0]);
    let off = render_with(&files, with(vec![set("db.enabled=false")]), &Options::default()).unwrap();
    assert_eq!((off.unrendered.len(), off.warnings.len()), (0, 1));
    let options = Options { charts: [("db".into(), "pulled".into())].into(), ..Options::default() };
    assert_eq!(seen(&render_with(&files, with(vec![]), &options).unwrap()), json!({"db": null, "near": null}));
}

#[test]
fn objects_come_in_the_order_of_installing() {
    let hook = |name| format!("{{kind: Namespace, metadata: {{annotations: {{helm.sh/hook: {name}}}}}}}");
    let template = format!(
        "---\nkind: Widget\n---\n# nothing\n---\n{}\n---\n{}\n---kind: Job\n---\nkind: Secret",
        hook("pre-install"),
        hook("crd-install")
    );
    let files = [("web/templates/a.yaml", &*template), ("web/crds/a.yaml", "kind: '{{ CRD }}'")];
    let rendered = render(&files, Release { include_crds: true, ..Release::of("web") }).unwrap();
    let kinds = Vec::from_iter(rendered.objects.iter().map(|object| &object.value["kind"]));
    assert_eq!(kinds, ["{{ CRD }}", "Secret", "Job", "Widget", "Namespace"]);
    assert_eq!(rendered.objects[1].text.as_deref(), Some("# Source: web/templates/a.yaml\nkind: Secret\n"));
}

#[test]
fn a_packaged_chart_renders_as_its_folder_does() {
    let archive = packed(&[
        (CHART.0, CHART.1.as_bytes()),
        ("web/templates/a.yaml", b"kind: {{ .Files.Get \"k\" }}"),
        ("web/k", b"Pod"),
    ]);
    let rendered =
        render_with(&Memory::from_iter([("w.tgz", archive)]), Release::of("w.tgz"), &Options::default()).unwrap();
    assert_eq!(rendered.objects[0].value, json!({"kind": "Pod"}));
    assert_eq!(rendered.objects[0].place, Place::line("w.tgz/web/templates/a.yaml", 1, 1));
}

#[test]
fn values_are_held_to_the_schema() {
    let schema = r##"{"required": ["name"], "additionalProperties": false, "$defs": {"count": {"type": "integer", "minimum": 1}},
        "properties": {"name": {"enum": ["a", "b"]}, "replicas": {"$ref": "#/$defs/count"}}}"##;
    let files = [("web/values.schema.json", schema), ("web/values.yaml", "replicas: two")];
    let fault = render(&files, with(vec![set("odd=1")])).unwrap_err();
    let expected = "values don't meet the specifications of the schema(s) in the following chart(s):\nweb:\n\
        - at '/replicas': got string, want integer\n- at '': missing property 'name'\n- at '': additional properties 'odd' not allowed";
    assert_eq!((fault.message.as_str(), fault.place), (expected, Some(Place::field("web/values.yaml", 0, "replicas"))));
    assert!(
        render(&files, with(vec![set("name=a,replicas=0")])).unwrap_err().message.ends_with("minimum: got 0, want 1")
    );
    assert!(render(&files, with(vec![set("name=a,replicas=1")])).is_ok());
}

#[test]
fn a_cluster_serves_kinds_and_no_old_betas() {
    let template = r#"has: [{{ range list "apps/v1/Deployment" "policy/v1beta1" }}{{ $.Capabilities.APIVersions.Has . }},{{ end }}]"#;
    for (in_cluster, expected) in [(false, json!([false, true])), (true, json!([true, false]))] {
        let rendered = render(&[("web/templates/a.yaml", template)], Release { in_cluster, ..Release::of("web") });
        assert_eq!(rendered.unwrap().objects[0].value["has"], expected);
    }
    let old = ("web/Chart.yaml", "{name: web, version: 1.0.0, kubeVersion: <1.20}");
    let message = "chart requires kubeVersion: <1.20 which is incompatible with Kubernetes v1.34.0";
    assert_eq!(render(&[old], Release::of("web")).unwrap_err().message, message);
}
