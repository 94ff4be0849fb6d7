use skewlab_advisor::findings::Rule::*;

use super::*;

const PROTECTION: &str = "cluster-autoscaler.kubernetes.io/safe-to-evict: 'false'";

/// Adds fields to the metadata of a workload `web`, and of its template.
fn annotated(workload: String, own: &str, template: &str) -> String {
    let workload = workload.replacen("name: web}", &format!("name: web, {own}}}"), 1);
    workload.replacen("{labels: {app: web}}", &format!("{{labels: {{app: web}}, {template}}}"), 1)
}

fn annotations(entries: &str) -> String {
    format!("annotations: {{{entries}}}")
}

#[test]
fn autoscaler_protection_that_does_nothing() {
    let web = |own: &str, template: &str| [annotated(deployment("web", 2, ""), own, template)];
    let (right, cure) = (annotations(PROTECTION), ["Set spec.template.metadata.annotations"]);
    let rule = AutoscalerAnnotationIgnored;
    fires(rule, &web(&right, ""), "is on a Deployment, and the autoscaler reads it only on a Pod", &cure);
    fires(rule, &web(&format!("labels: {{{PROTECTION}}}"), ""), "written as a label", &cure);
    fires(rule, &web("", &right.replace("evict", "evcit")), "The nearest real one is", &cure);
    fires(rule, &web("", &right.replace("false", "False")), "does not understand the value \"False\"", &cure);
    fires(rule, &[annotated(workload("DaemonSet", "web", "", ""), "", &right)], "never keep a node", &["Remove"]);
    fires(rule, &web("", &right.replace("cluster-autoscaler.", "")), "The nearest real one is", &cure);
    fires(
        rule,
        &[cron_job(&format!("{{{right}}}"), "")],
        "is on a Job",
        &["Set spec.jobTemplate.spec.template.metadata"],
    );
    let on_node = |name| {
        let entry = annotations(&format!("cluster-autoscaler.kubernetes.io/{name}: 'true'"));
        [node("a1").replace("name: a1, labels", &format!("name: a1, {entry}, labels"))]
    };
    fires(rule, &on_node("keep-forever"), "has no annotation", &["Remove"]);
    spares(rule, &on_node("scale-down-disabled"));
    spares(rule, &web(&right, &right));
}

#[test]
fn the_annotation_silences_only_the_findings_that_it_names() {
    let flawed = deployment("web", 2, &format!("{}, containers: [{{name: a, image: a}}]", spread("wbe", ZONE, "")));
    let (one, both) = (annotations("skewlab/ignore: no-requests"), "'no-requests, selector-matches-nothing'");
    let namespace = format!("---\n{{apiVersion: v1, kind: Namespace, metadata: {{name: default, {one}}}}}\n");
    for text in [annotated(flawed.clone(), &one, ""), annotated(flawed.clone(), "", &one), namespace + &flawed] {
        let lab = Lab::new(&[text]);
        assert_eq!(lab.finding_names(), ["selector-matches-nothing"]);
        assert_eq!(review(&lab.0, lab.store(), Effort::Quick).silenced, 1);
    }
    assert_eq!(Lab::new(&[annotated(flawed, &one.replace("no-requests", both), "")]).finding_names(), [""; 0]);
}

#[test]
fn an_unknown_name_in_the_annotation() {
    let ignoring = |name| [annotated(deployment("web", 2, ""), &annotations(&format!("skewlab/ignore: {name}")), "")];
    fires(UnknownFindingName, &ignoring("no-request"), "The nearest is no-requests.", &["Set skewlab/ignore"]);
    fires(UnknownFindingName, &ignoring("everything"), "no finding named everything.", &[]);
    assert_eq!(Lab::new(&ignoring("everything")).findings().len(), 1);
}
