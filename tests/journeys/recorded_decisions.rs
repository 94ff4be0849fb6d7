//! Holds the scheduler to what the real one decided.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{BufRead, BufReader},
};

use flate2::read::GzDecoder;
use serde_json::{Value, json};
use skewlab_api::Key;
use skewlab_commands::Run;
use skewlab_manifest::read_text;

use crate::lab::recorded;

/// A plugin that skips itself counts as zero.
fn without_zeros(mut decision: Value) -> Value {
    for scores in decision["scores"].as_object_mut().into_iter().flat_map(|nodes| nodes.values_mut()) {
        scores.as_object_mut().unwrap().retain(|_, score| *score != 0);
    }
    decision.as_object_mut().unwrap().retain(|_, field| !field.is_null() && *field != json!({}) && *field != json!([]));
    decision
}

fn decide(objects: &Value) -> Value {
    let text = json!({"apiVersion": "v1", "kind": "List", "items": objects}).to_string();
    let run = match Run::frozen(read_text(&text), None) {
        Ok(run) => run,
        Err(diagnostics) => return json!({"refused": diagnostics}),
    };
    let explanation = skewlab_advisor::explain_frozen(run.cluster(), &Key::new("default", "subject")).unwrap();
    let feasible: BTreeMap<_, _> =
        explanation.nodes.iter().filter(|node| node.feasible).map(|node| (&node.name, node)).collect();
    let top = feasible.values().map(|node| node.total()).max();
    assert_eq!(explanation.node.as_ref().map(|chosen| feasible[chosen].total()), top);
    let scored = feasible.iter().filter(|(_, node)| !node.scores.is_empty());
    let scores = scored.map(|(name, node)| {
        (name, BTreeMap::from_iter(node.scores.iter().map(|(plugin, score)| (plugin.name(), score))))
    });
    let mut victims: Vec<_> = explanation.victims.iter().map(Key::to_string).collect();
    victims.sort();
    json!({
        "feasible": Vec::from_iter(feasible.keys()),
        "scores": BTreeMap::from_iter(scores),
        "message": explanation.message,
        "nominatedNode": explanation.nominated_node,
        "victims": victims,
    })
}

fn check(file: &str) {
    let lines = BufReader::new(GzDecoder::new(File::open(recorded(file)).unwrap())).lines();
    let cases: Vec<Value> = lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
    let fault = |case: &Value| {
        let (ours, real) = (without_zeros(decide(&case["objects"])), without_zeros(case["expected"].clone()));
        (ours != real).then(|| format!("{} {}\n  ours {ours}\n  real {real}", case["name"], case["topics"]))
    };
    let faults: Vec<_> = cases.iter().filter_map(fault).collect();
    assert!(!cases.is_empty());
    assert!(faults.is_empty(), "{} of {} differ:\n{}", faults.len(), cases.len(), faults.join("\n"));
}

#[test]
fn common_cases_agree() {
    check("decisions.jsonl.gz");
}

#[test]
fn rare_cases_agree() {
    check("rare-decisions.jsonl.gz");
}
