//! What Flux deploys comes in the order of `dependsOn`.

use serde_json::json;
use skewlab_api::Pod;

use crate::{lab::Lab, write::*};

/// `apps` depends on `base`, which has this database.
fn fleet(database: String, waits: bool) -> Lab {
    let files = json!({"base/db.yaml": database, "apps/web.yaml": deployment("web", 1, "")});
    let flux = |name: &str, after: &[&str]| {
        let after = Vec::from_iter(after.iter().map(|name| json!({"name": name})));
        let source = json!({"kind": "GitRepository", "name": "flux-system"});
        let spec = json!({"path": name, "sourceRef": source, "dependsOn": after, "wait": waits});
        json!({"apiVersion": "kustomize.toolkit.fluxcd.io/v1", "kind": "Kustomization", "metadata": {"name": name}, "spec": spec})
    };
    let scenario = json!({"apiVersion": "skewlab/v1", "kind": "Scenario", "spec": {"files": files}});
    let documents = [flux("apps", &["base"]), flux("base", &[]), scenario].map(|document| format!("---\n{document}\n"));
    Lab::new(&[node("a1"), documents.concat()])
}

#[test]
fn a_stage_is_ready_before_the_next_is_created() {
    let slow = deployment("db", 1, "").replacen(
        "template: {metadata: {",
        "template: {metadata: {annotations: {skewlab/starts-in: 40s}, ",
        1,
    );
    let lab = fleet(slow, true);
    let created = |app| {
        let pods = lab.store().log().iter().filter_map(|change| change.sides::<Pod>().1);
        pods.filter(|pod| pod.metadata.labels.value("app") == Some(app)).find_map(|pod| pod.metadata.creation_timestamp)
    };
    assert!(created("web").unwrap().since(created("db").unwrap()).as_secs() >= 40);
}

#[test]
fn a_workload_that_would_block_a_later_stage_is_named() {
    let blocked = |waits| {
        let lab = fleet(deployment("db", 1, "nodeSelector: {disk: none}"), waits);
        let said = "Deployment db does not become ready, so Kustomization apps would wait for it";
        lab.0.diagnostics().iter().any(|diagnostic| diagnostic.message == said)
    };
    assert!(blocked(true) && !blocked(false));
}
