//! What must hold for any text at all. Each function panics if it does not.

pub mod seeds;

use serde_json::json;
use skewlab_advisor::expect;
use skewlab_api::{FieldPath, Quantity, Resource, Timestamp};
use skewlab_commands::{Run, quote, renderer};
use skewlab_manifest::rendering::{At, Job, Memory, Options, Release};
use skewlab_manifest::{Diagnostic, edit, limits, link, read_text};

thread_local! {
    static CLUSTER: Run = {
        let cloud = "\n---\n{apiVersion: skewlab/v1, kind: NodeGroup, metadata: {name: general}, \
                     spec: {maxSize: 4, desiredSize: 1, zones: [us-east-1a, us-east-1b]}}";
        let text = [include_str!("../../crates/commands/tests/commands/cluster.yaml"), cloud].concat();
        Run::start(read_text(&text), None).expect("the fixture is valid")
    };
}

fn assert_placed(diagnostics: &[Diagnostic], text: &str) {
    for diagnostic in diagnostics {
        let is_in_text = diagnostic.span.as_ref().is_none_or(|span| text.get(span.range.clone()).is_some());
        assert!(is_in_text, "{diagnostic}");
    }
}

/// Text can be read, edited and shared, and a valid one stays valid in its link.
pub fn manifests(text: &str) {
    let manifests = read_text(text);
    assert_placed(&manifests.diagnostics, text);
    for document in manifests.documents.iter().rev().take(2) {
        let constraint = FieldPath::from("spec.template.spec.topologySpreadConstraints[0]");
        _ = edit::set(text, document.origin, &"spec.replicas".into(), &json!(2));
        _ = edit::remove(text, document.origin, &"metadata.name".into());
        _ = edit::flip_spread(text, document.origin, &constraint);
        _ = edit::remove_document(text, document.origin);
    }
    _ = edit::append_step(text, "sleep 1");
    _ = edit::remove_step(text, 0);
    let shared = link::redact(text).text;
    assert!(manifests.has_errors() || !read_text(&shared).has_errors(), "the link's text is not valid:\n{shared}");
}

/// A size that is large but within the limits is slow by right, and would only waste the fuzzer's time.
fn asks_for_many(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let sizes = ["replicas", "parallelism", "size", "capacity", "count", "nodes"];
    sizes.into_iter().flat_map(|word| text.split(word).skip(1)).any(|after| {
        let digits = after.trim_start_matches([':', '=', '"', ' ']).split(|c: char| !c.is_ascii_digit()).next();
        digits.and_then(|digits| digits.parse().ok()).is_some_and(|size| (40..=limits::PODS).contains(&size))
    })
}

/// A scenario or a lesson is refused with places in its text, or else plays, and its pods can be explained.
pub fn scenarios(text: &str) {
    if asks_for_many(text) {
        return;
    }
    match expect::verify(read_text(text), None) {
        Err(diagnostics) => assert_placed(&diagnostics, text),
        Ok(expect::Report { run, .. }) => {
            let store = run.cluster().store();
            for pod in store.pods.iter().take(2) {
                skewlab_advisor::explain(run.cluster(), store.log().len(), &pod.key());
            }
        }
    }
}

/// Each line is refused, or runs and says why if it fails.
pub fn commands(text: &str) {
    if asks_for_many(text) {
        return;
    }
    CLUSTER.with(|start| {
        let mut run = None;
        for line in text.lines().take(4) {
            skewlab_commands::complete(line, start.cluster(), start.files());
            let Ok(command) = skewlab_commands::parse(line) else { continue };
            let run = run.get_or_insert_with(|| start.clone());
            if run.play_command(line, &command).is_err() {
                return;
            }
            let output = &run.played().last().expect("it has played").output;
            assert!(!output.failed || !output.text.is_empty(), "{line} failed in silence");
        }
    });
}

/// The little languages inside flags: selectors, JSONPath and the AWS CLI's queries.
pub fn queries(text: &str) {
    let beginnings = [
        "kubectl get nodes -o name --selector=",
        "kubectl get pods -o name --field-selector=",
        "kubectl get nodes -o jsonpath=",
        "kubectl get nodes -o custom-columns=",
        "aws eks describe-nodegroup --cluster-name c --nodegroup-name general --query=",
    ];
    CLUSTER.with(|start| {
        for command in beginnings.iter().flat_map(|line| skewlab_commands::parse(&format!("{line}{}", quote(text)))) {
            start.try_command(&command);
        }
    });
}

/// A quantity or a time that is accepted prints as one that means the same.
pub fn quantities(text: &str) {
    if let Ok(quantity) = text.parse::<Quantity>() {
        assert_eq!(quantity.to_string().parse::<Quantity>().ok(), Some(quantity), "{quantity}");
        assert_eq!((quantity + quantity - quantity).is_negative(), quantity.is_negative(), "{quantity}");
    }
    if let Ok(time) = text.parse::<Timestamp>() {
        _ = time.to_string();
    }
}

/// Any fragment can be tried, and any text comes back out of its link.
pub fn links(text: &str) {
    _ = link::decode(text);
    let opened = link::decode(&link::encode(text, &[("note", text)])).expect("it is our own link");
    assert_eq!((opened.text.as_str(), opened.view[0].1.as_str()), (text, text));
}

/// A Terraform expression has a value or an error. Whole configurations are [`scenarios`].
pub fn expressions(text: &str) {
    match skewlab_terraform::evaluate(text) {
        Ok(value) => _ = value.to_json(),
        Err(error) => _ = error.to_string(),
    }
}

/// A chart's template is parsed and run, and an error is on one of its lines.
pub fn templates(text: &str) {
    let files = Memory::from_iter([
        ("web/Chart.yaml", "{name: web, version: 1.0.0}"),
        ("web/values.yaml", include_str!("../../crates/render/tests/helm/probe/values.yaml")),
        ("web/templates/a.yaml", text),
    ]);
    let fault = renderer::render(&files, &Job::Chart(Release::of("web")), &Options::default()).err();
    if let Some(At::Line { line, .. }) = fault.and_then(|fault| fault.place).map(|place| place.at) {
        assert!((1..=text.split('\n').count()).contains(&line), "line {line}");
    }
}
