//! Runs of the real Cluster Autoscaler 1.34.5.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::PathBuf,
};

use serde_json::{Value, json};

use super::*;

fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../tests/recorded/autoscaler")
}

pub fn play(name: &str, seed: u64) -> Lab {
    let text = fs::read_to_string(folder().join(format!("{name}.yaml"))).unwrap();
    Lab(Run::play(skewlab_manifest::read_text(&text), Some(seed)).unwrap())
}

fn recordings() -> Vec<(String, Value)> {
    let paths = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    let all: Vec<_> = Iterator::collect(paths.filter(|path| path.extension().unwrap() == "json").map(|path| {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        (name, serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap())
    }));
    assert!(all.len() >= 24);
    all
}

#[test]
fn the_same_nodes_are_removed_and_added() {
    for (name, real) in recordings() {
        for seed in 1..=8 {
            let lab = play(&name, seed);
            let mut added = BTreeMap::<_, usize>::new();
            for node in lab.cluster().store().nodes.iter().filter(|node| node.metadata.name.starts_with("ip-")) {
                *added.entry(node.metadata.labels.value(GROUP_LABEL).unwrap()).or_default() += 1;
            }
            assert_eq!(json!([lab.removed(), added]), json!([real["removed"], real["added"]]), "{name}, seed {seed}");
        }
    }
}

/// The real program lists a refusal's reasons, and a scale-up's groups, in no fixed order.
fn in_any_order(line: &str) -> BTreeSet<&str> {
    line.split([',', '{', '}', '[', ']', ':']).map(str::trim).collect()
}

#[test]
fn events_and_log_lines_are_worded_as_recorded() {
    let mut compared = 0;
    for (name, real) in recordings() {
        let lab = play(&name, 1);
        let cluster = lab.cluster();
        let mut said: Vec<_> = cluster.events().iter().map(|event| event.message.clone()).collect();
        said.extend(cluster.events().iter().map(|event| {
            format!("{} {}/{}: {}", event.reason, event.object.kind, event.object.key.name, event.message)
        }));
        for step in lab.0.played() {
            for node in cluster.store().nodes.iter().map(|node| &node.metadata.name) {
                said.extend(
                    cluster
                        .autoscaler()
                        .node(node, step.position, step.ended)
                        .and_then(|it| crate::log::log_line(it, node)),
                );
            }
        }
        let is_reproduced = |line: &&str| {
            ["Node ", "Skipping ", "Scale-down", "TriggeredScaleUp", "NotTrigger"].iter().any(|it| line.starts_with(it))
        };
        for line in real["evidence"].as_array().unwrap().iter().filter_map(Value::as_str).filter(is_reproduced) {
            assert!(said.iter().any(|ours| in_any_order(ours) == in_any_order(line)), "{name}: {line}\n{said:#?}");
            compared += 1;
        }
    }
    assert!(compared > 40, "{compared}");
}
