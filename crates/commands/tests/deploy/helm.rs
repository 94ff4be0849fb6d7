//! The `helm` program, and what it waits for.

use crate::{Terminal, derive};

const GROUP: &str = "{apiVersion: skewlab/v1, kind: NodeGroup, metadata: {name: monitoring}, spec: {minSize: 3, maxSize: 3, \
                     zones: [us-east-1a, us-east-1b, us-east-1c], instanceType: m5.large, labels: {role: monitoring}}}";
const CORDON: &str = "kubectl cordon -l topology.kubernetes.io/zone=us-east-1c";
const TEMPLATE: &str = "store-1/templates/store.yaml";

fn with_chart(template: &str) -> Terminal {
    Terminal::open(1, GROUP, |files| _ = files.insert("web/templates/all.yaml".into(), template.into()))
}

#[test]
fn one_stranded_pod_of_a_stateful_set_times_an_upgrade_out_until_it_can_run() {
    let mut terminal = with_chart("");
    terminal.succeed("helm install store ./store-1 --wait", &["NAME: store", "STATUS: deployed", "REVISION: 1"]);
    terminal.fail(
        "helm install store ./store-1",
        &["INSTALLATION FAILED: release name check failed: cannot reuse a name that is still in use"],
    );
    terminal.succeed(CORDON, &[]);
    terminal.fail(
        "helm upgrade store ./store-2 --wait --timeout 1m",
        &[
            "UPGRADE FAILED: resource StatefulSet/default/store not ready. status: InProgress, message: Ready: 1/2",
            "context deadline exceeded",
        ],
    );
    terminal.succeed("helm list", &["store\tdefault  \t2", "failed", "store-2.0.0"]);
    terminal.succeed(&CORDON.replace("cordon", "uncordon"), &[]);
    terminal.succeed("helm upgrade store ./store-2 --wait", &["Happy Helming!", "STATUS: deployed", "REVISION: 3"]);
    terminal.succeed("helm history store", &["superseded", "failed", "deployed"]);
    terminal.succeed("helm uninstall store", &["release \"store\" uninstalled"]);
    assert_eq!((terminal.places().len(), terminal.run.cluster().store().claims.len()), (0, 2));
    terminal.fail("helm status store", &["Error: release: not found"]);
}

#[test]
fn without_wait_or_with_on_delete_a_pending_pod_fails_nothing() {
    let mut terminal = Terminal::open(1, GROUP, |files| {
        derive(
            files,
            TEMPLATE,
            "lazy/templates/store.yaml",
            "  replicas: 2",
            "  replicas: 2\n  updateStrategy: {type: OnDelete}",
        );
    });
    terminal.succeed(CORDON, &[]);
    terminal.succeed("helm upgrade --install store ./store-1", &["does not exist. Installing it now.", "deployed"]);
    terminal.succeed("helm uninstall store --wait", &[]);
    terminal.succeed("helm install store ./lazy --wait", &["deployed"]);
    assert_eq!(terminal.places(), ["us-east-1a", "Pending"]);
}

#[test]
fn a_deployment_may_lack_its_max_unavailable_pods_only_in_the_legacy_wait() {
    // One pod fits on each of the three nodes, and a quarter of the replicas may be missing.
    let deployment = |replicas: u8| {
        format!(
            "{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: web}}, spec: {{replicas: {replicas}, \
             selector: {{matchLabels: {{app: web}}}}, template: {{metadata: {{labels: {{app: web}}}}, \
             spec: {{containers: [{{name: main, image: nginx, resources: {{requests: {{cpu: 1}}}}}}]}}}}}}}}"
        )
    };
    with_chart(&deployment(4)).succeed("helm install web ./web --wait=legacy", &["deployed"]);
    with_chart(&deployment(5)).fail("helm install web ./web --wait=legacy", &["FAILED: context deadline exceeded"]);
    with_chart(&deployment(3)).succeed("helm install web ./web --wait", &["deployed"]);
    with_chart(&deployment(4)).fail("helm install web ./web --wait", &["message: Available: 3/4 context deadline"]);
    let patient = "helm install web ./web --wait --timeout 1h";
    let said = with_chart(&deployment(4)).fail(patient, &["status: Failed, message: Progress deadline exceeded"]);
    assert!(!said.contains("context deadline"), "{said}");
}

#[test]
fn a_claim_that_waits_for_a_pod_blocks_and_atomic_takes_it_back() {
    let mut terminal = with_chart(
        "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: spare}, \
         spec: {accessModes: [ReadWriteOnce], storageClassName: gp3, resources: {requests: {storage: 1Gi}}}}",
    );
    terminal.succeed("kubectl apply -f gp3.yaml", &[]);
    terminal.fail(
        "helm install web ./web --atomic",
        &["has been uninstalled due to rollback-on-failure being set", "PVC is not Bound. phase: Pending"],
    );
    terminal.succeed("helm install web ./store-1", &[]);
    terminal.fail("helm upgrade web ./web --rollback-on-failure", &["has been rolled back due to rollback-on-failure"]);
    assert_eq!((terminal.places().len(), terminal.run.cluster().store().claims.len()), (2, 2));
}

#[test]
fn an_object_of_another_owner_and_a_field_that_cannot_change_are_refused() {
    let mut terminal =
        Terminal::open(1, GROUP, |files| derive(files, TEMPLATE, "bigger/templates/store.yaml", "100Gi", "200Gi"));
    terminal.succeed("helm install store ./store-1", &[]);
    terminal
        .fail("helm install twin ./store-1", &["cannot be imported", r#"must equal "twin": current value is "store""#]);
    terminal.fail("helm upgrade store ./bigger", &[r#"cannot patch "store" with kind StatefulSet"#, "Forbidden"]);
    terminal.succeed("helm rollback store", &["Rollback was a success!"]);
}

#[test]
fn a_chart_of_plain_manifests_needs_no_chart_yaml() {
    for template in ["kind: Pod\nmetadata: {name: {{ .Release.Name }}}", "{{- if true }}\nkind: Pod\n{{- end }}"] {
        with_chart(template).fail("helm install web ./web", &["Chart.yaml file is missing"]);
    }
    let rule = "{apiVersion: v1, kind: ConfigMap, metadata: {name: rules}, data: {text: '{{ $labels.pod }}'}}";
    with_chart(rule).succeed("helm install web ./web --set replicas=3", &["values change nothing", "deployed"]);
    with_chart("").fail("helm install redis bitnami/redis", &["not found", "helm pull --untar"]);
}

#[test]
fn cp_copies_files_and_folders_as_the_real_one_does() {
    let mut terminal = with_chart("");
    terminal.fail("cp store-2 store-1", &["-r not specified"]);
    terminal.fail("cp absent main.tf", &["cannot stat 'absent'"]);
    terminal.succeed("cp -r store-2/. store-1", &[]);
    terminal.succeed("cp gp3.yaml ./store-1/templates", &[]);
    terminal.succeed("helm install store store-1", &[]);
    terminal.succeed("helm list", &["store-2.0.0"]);
    terminal.succeed("kubectl get -f store-1/templates/gp3.yaml", &["gp3"]);
}

#[test]
fn an_upgrade_keeps_what_was_annotated_by_hand_to_be_kept() {
    let claim = |name| {
        format!(
            "---\n{{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {{name: {name}}}, \
             spec: {{accessModes: [ReadWriteOnce], resources: {{requests: {{storage: 1Gi}}}}}}}}\n"
        )
    };
    let mut terminal = Terminal::open(1, GROUP, |files| {
        files.insert("old/templates/all.yaml".into(), ["kept", "lost", "stays"].map(claim).concat());
        files.insert("new/templates/all.yaml".into(), claim("stays"));
    });
    terminal.succeed("helm install data ./old", &[]);
    terminal.succeed("kubectl annotate pvc kept helm.sh/resource-policy=keep", &[]);
    terminal.succeed("helm upgrade data ./new", &[]);
    terminal.succeed("kubectl get pvc kept stays", &[]);
    terminal.fail("kubectl get pvc lost", &["NotFound"]);
}

#[test]
fn a_job_with_no_count_of_completions_is_not_waited_for_in_the_legacy_wait() {
    let job = "{apiVersion: batch/v1, kind: Job, metadata: {name: work}, spec: {parallelism: 2, template: \
               {spec: {restartPolicy: Never, containers: [{name: main, image: nginx}]}}}}";
    let install = "helm install work ./web --wait=legacy --wait-for-jobs --timeout 10s";
    with_chart(job).succeed(install, &["deployed"]);
    with_chart(job).fail(&install.replace("=legacy", ""), &["Job in progress"]);
    with_chart(job).succeed("helm install work ./web --wait --timeout 10s", &["deployed"]);
    with_chart(&job.replace("parallelism", "completions")).fail(install, &["context deadline exceeded"]);
}
