//! `-k` and `kubectl kustomize`.

use crate::Terminal;

const SHOP: &str = "apiVersion: apps/v1
kind: Deployment
metadata: {name: shop}
spec:
  selector: {matchLabels: {app: shop}}
  template:
    metadata: {labels: {app: shop}}
    spec: {containers: [{name: app, image: app, envFrom: [{configMapRef: {name: settings}}]}]}
";

fn with_overlay(fields: &str) -> Terminal {
    let mut terminal = Terminal::open();
    let base = "{resources: [shop.yaml], configMapGenerator: [{name: settings, literals: [A=1]}]}";
    let files = [("base/kustomization.yaml", base), ("base/shop.yaml", SHOP), ("prod/kustomization.yaml", fields)];
    terminal.files.extend(files.map(|(path, text)| (path.into(), text.into())));
    terminal
}

#[test]
fn an_overlay_is_applied_over_its_base_and_deleted() {
    let overlay = "{resources: [../base], configMapGenerator: [{name: settings, behavior: merge, literals: [A=2]}]}";
    let mut terminal = with_overlay(overlay);
    assert!(terminal.succeed("kubectl create -k base --save-config").ends_with("\ndeployment.apps/shop created\n"));
    assert!(terminal.succeed("kubectl apply -k ./prod/").ends_with(" created\ndeployment.apps/shop configured\n"));
    // The ConfigMap's new name has rolled the pods.
    assert_eq!(terminal.succeed("kubectl get rs -l app=shop -o name").lines().count(), 2);
    terminal.succeed("kubectl delete -k prod");
    assert_eq!(terminal.succeed("kubectl get pods -l app=shop -o name"), "");
}

#[test]
fn kustomize_prints_the_objects_and_changes_nothing() {
    let mut terminal = with_overlay("resources: [../base/shop.yaml]");
    let (refusal, _) = terminal.fail("kubectl kustomize prod");
    assert!(refusal.starts_with("prod/kustomization.yaml:1:13: error: security; file 'base/shop.yaml'"), "{refusal}");
    let printed = terminal.succeed("kubectl kustomize prod --load-restrictor LoadRestrictionsNone");
    assert!(printed.starts_with("apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: shop\n"), "{printed}");
    terminal.fail("kubectl get deployment shop");
}

#[test]
fn a_fault_fails_the_step_and_names_the_line() {
    let cases = [
        ("resources: [../base]\nreplicas: [{name: shop, count: -1}]", "prod/kustomization.yaml:2:32: error: "),
        ("helmCharts: [{name: a}]", "must specify --enable-helm"),
        ("resources: ['https://git.example/a/b']", "Run `git clone https://git.example/a/b`"),
    ];
    for (overlay, words) in cases {
        let (text, _) = with_overlay(overlay).fail("kubectl apply -k prod");
        assert!(text.contains(words), "{text}");
    }
    assert!(with_overlay("").fail("kubectl apply -k nowhere").0.contains("not a valid directory"));
    assert!(with_overlay("").run("kubectl apply -k base -f a.yaml").text.contains("only one of -f or -k"));
}
