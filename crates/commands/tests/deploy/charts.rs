//! Charts that are rendered in a step, by `helm` and by Terraform.

use skewlab_commands::Run;
use skewlab_manifest::read_text;

use crate::Terminal;

const GROUP: &str = "{apiVersion: skewlab/v1, kind: NodeGroup, metadata: {name: general}, \
                     spec: {minSize: 1, maxSize: 1, zones: [us-east-1a], instanceType: m5.large}}";

const DEPLOYMENT: &str = r#"apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ .Release.Name }}}
spec:
  replicas: {{ .Values.replicas | int }}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}, annotations: {role: {{ .Values.role | quote }}}}
    spec:
      containers: [{name: web, image: "web:{{ .Values.tag }}", resources: {requests: {cpu: 400m}}}]
"#;

const SECRET: &str = r#"{{ $old := lookup "v1" "Secret" .Release.Namespace "key" }}
apiVersion: v1
kind: Secret
metadata: {name: key}
data:
  kept: {{ $old | dig "data" "kept" (randAlphaNum 9 | b64enc) }}
  fresh: {{ randAlphaNum 9 | b64enc }}
"#;

const CRD: &str = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.a.io}, \
                   spec: {group: a.io, scope: Namespaced, names: {kind: Widget, plural: widgets}, \
                   versions: [{name: v1, served: true, storage: true}]}}";

fn with_chart(more: &[(&str, &str)]) -> Terminal {
    let chart = [
        ("web/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}"),
        ("web/values.yaml", "{replicas: 1, tag: a, role: none}"),
        ("web/templates/deployment.yaml", DEPLOYMENT),
        (
            "web/templates/NOTES.txt",
            "Revision {{ .Release.Revision }} has {{ .Values.replicas }} of {{ .Values.tag }}.",
        ),
        ("prod.yaml", "{replicas: 3, tag: b}"),
    ];
    Terminal::open(1, GROUP, |files| {
        files.clear();
        files.extend(chart.iter().chain(more).map(|(name, text)| ((*name).to_owned(), (*text).to_owned())));
    })
}

#[test]
fn values_reach_the_pods_and_an_upgrade_keeps_them_as_helm_does() {
    let mut terminal = with_chart(&[("new.yaml", "{replicas: 4, tag: z, role: none}")]);
    terminal.succeed("helm install web ./web --set replicas=2 -f prod.yaml --wait", &["NOTES: Revision 1 has 2 of b."]);
    assert_eq!(terminal.places().len(), 2);
    terminal.succeed("helm upgrade web ./web", &["Revision 2 has 2 of b."]);
    terminal.succeed("helm upgrade web ./web --set tag=c", &["Revision 3 has 1 of c."]);
    terminal.succeed("cp new.yaml web/values.yaml", &[]);
    terminal.succeed("helm upgrade web ./web --reuse-values --set role=x", &["Revision 4 has 1 of c."]);
    terminal.succeed("helm upgrade web ./web --reset-then-reuse-values --set role=y", &["Revision 5 has 4 of c."]);
    terminal.succeed("helm upgrade web ./web --reset-values", &["Revision 6 has 4 of z."]);
    terminal.succeed("helm rollback web 1", &[]);
    terminal.succeed("helm status web", &["REVISION: 7", "Revision 1 has 2 of b."]);
}

#[test]
fn template_and_a_dry_run_print_and_change_nothing() {
    let mut terminal = with_chart(&[("web/templates/secret.yaml", SECRET), ("web/crds/a.yaml", CRD)]);
    terminal.succeed(
        "helm template ./web --include-crds",
        &["# Source: web/crds/a.yaml", "kind: Secret", "name: release-name"],
    );
    let one = terminal.succeed("helm template a web -s templates/deployment.yaml --set replicas=7", &["replicas: 7"]);
    assert!(one.starts_with("---\n# Source: web/templates/deployment.yaml\n") && !one.contains("Secret"), "{one}");
    terminal.fail("helm template web -s templates/absent.yaml", &["could not find template templates/absent.yaml"]);
    terminal.succeed("helm install web ./web --dry-run", &["kind: Deployment"]);
    assert!(terminal.places().is_empty());
}

#[test]
fn lookup_and_capabilities_read_the_cluster() {
    let served = r#"{{ .Capabilities.APIVersions.Has "a.io/v1/Widget" }} {{ len (lookup "v1" "Node" "" "").items }}"#;
    let mut terminal = with_chart(&[
        ("web/templates/secret.yaml", SECRET),
        ("web/crds/a.yaml", CRD),
        ("web/templates/NOTES.txt", served),
    ]);
    let mut deploy = || {
        terminal.succeed("helm upgrade --install web ./web", &["NOTES: true 1"]);
        ["kept", "fresh"]
            .map(|key| terminal.succeed(&format!("kubectl get secret key -o jsonpath={{.data.{key}}}"), &[]))
    };
    let (first, second) = (deploy(), deploy());
    assert!(first[0] == second[0] && first[1] != second[1], "{first:?} and {second:?}");
}

#[test]
fn a_step_fails_with_the_templates_file_and_line() {
    for (name, text, parts) in [
        ("web/templates/a.yaml", "\n{{ .Values.a.b }}", ["web/templates/a.yaml:2:10", "nil pointer evaluating"]),
        ("web/templates/a.yaml", "a: {{ 1 }}\nb: c: d", ["YAML parse error on web/templates/a.yaml", "a.yaml:2"]),
        (
            "web/Chart.yaml",
            "{name: web, version: 1.0.0, dependencies: [{name: db}]}",
            ["directory: db", "helm dependency build web"],
        ),
    ] {
        with_chart(&[(name, text)]).fail("helm install web ./web", &parts);
    }
}

#[test]
fn a_repositorys_chart_is_supplied_by_name() {
    let scenario = serde_json::json!({"apiVersion": "skewlab/v1", "kind": "Scenario", "metadata": {"name": "supplied"}, "spec": {
        "deploy": {"charts": {"web": "pulled"}},
        "steps": ["helm install web acme/web --version 1.0.0 --set replicas=2,tag=a"],
        "files": {"pulled/Chart.yaml": "{name: web, version: 1.0.0}", "pulled/templates/a.yaml": DEPLOYMENT},
    }});
    let run = Run::play(read_text(&format!("{GROUP}\n---\n{scenario}")), None).unwrap();
    assert_eq!(run.cluster().store().pods.len(), 2, "{}", run.played().last().unwrap().output.text);
}

fn release(arguments: &str) -> Terminal {
    let main = format!(
        "resource \"helm_release\" \"web\" {{\nname = \"web\"\nchart = \"./web\"\n{arguments}\n}}\ndata \"aws_iam_role\" \"r\" {{}}"
    );
    with_chart(&[("main.tf", &main)])
}

#[test]
fn terraform_gives_values_and_set_in_either_providers_spelling() {
    for set in ["set = [{ name = \"replicas\", value = 2 }]", "set {\nname = \"replicas\"\nvalue = \"2\"\n}"] {
        let mut terminal = release(&format!("values = [file(\"prod.yaml\"), yamlencode({{ role = \"x\" }})]\n{set}"));
        terminal.succeed("terraform apply -auto-approve", &["1 added"]);
        terminal.succeed("helm status web", &["has 2 of b."]);
        terminal.succeed("terraform plan", &["No changes."]);
    }
}

#[test]
fn terraform_waits_as_helm_3_does() {
    // Four pods fit, and a quarter may be missing.
    let mut terminal = release("set = [{ name = \"replicas\", value = 5 }]");
    terminal.succeed("terraform apply -auto-approve", &["1 added"]);
    terminal.fail("helm upgrade web ./web --wait", &["Available: 4/5"]);
}

#[test]
fn a_value_that_terraform_cannot_know_is_named_and_judged_by_its_effect() {
    for (arguments, words) in [
        ("set = [{ name = \"role\", value = data.aws_iam_role.r.arn }]", "moves no pod"),
        ("set = [{ name = \"replicas\", value = data.aws_iam_role.r.arn }]", "its pods may differ"),
        ("values = [data.aws_iam_role.r.arn]", "its pods may differ"),
    ] {
        release(arguments).succeed("terraform apply -auto-approve", &["data.aws_iam_role.r", words, "1 added"]);
    }
}
