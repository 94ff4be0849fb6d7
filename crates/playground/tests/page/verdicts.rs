//! The page gives the verdicts of `skewlab check`.

use skewlab_view::{ObjectId, Question, Reply, Request, Slice, Subject, decode};

use crate::Page;

const STUCK: &str = "
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}, spec: {replicas: 2, selector: {matchLabels: {app: db}},
 template: {metadata: {labels: {app: db}, annotations: {skewlab/starts-in: never}},
 spec: {containers: [{name: main, image: a, resources: {requests: {cpu: 1}}}]}}}}
---
{apiVersion: monitoring.coreos.com/v1, kind: Prometheus, metadata: {name: main}}
---
{apiVersion: skewlab/v1, kind: Scenario, spec: {steps: [kubectl cordon node-z]}}
";

#[test]
fn the_findings_begin_with_what_fails_a_check() {
    let answer = Page::open(STUCK).playground.handle(Request::Answer(Question::Findings));
    let Reply::Findings(found) = decode::<Option<Slice>>(&answer).unwrap().unwrap().reply else { panic!() };
    let listed = Vec::from_iter(found.listed.iter().map(|it| (it.rule.as_str(), it.place.as_ref().unwrap().line)));
    assert_eq!(listed, [("not-modelled", 6), ("step-failed", 8), ("workload-not-ready", 2)]);
    assert_eq!(found.total, 3);
}

#[test]
fn the_inspector_says_what_waits_for_a_pod_that_never_gets_ready() {
    let pod = Subject::Pod(ObjectId::new("Pod", "default", "db-0"));
    let why = Page::open(STUCK).playground.inspect(usize::MAX, &pod).unwrap().why.unwrap();
    assert!(why.summary.english().contains("starts-in"), "{}", why.summary.english());
    assert_eq!(why.remarks[0].words.id, "why-blocks-later-pods");
}
