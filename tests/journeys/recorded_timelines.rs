//! Holds the controllers to what a real control plane did, second by second.

use std::{collections::BTreeSet, fs, path::Path, time::Duration};

use skewlab_api::duration;
use skewlab_commands::{Run, deploy::Tools, parse};
use skewlab_manifest::read_text;

use crate::{
    lab::recorded,
    recorded_facts::{Sighting, Timeline, sightings, timeline},
};

/// A value that lasts fewer seconds is a step on the way, whose order is left to chance.
const BRIEF: u64 = 4;

/// Plays a story as `record_timelines.py` does: no step waits for the cluster to settle. Also gives its length.
fn play(story: &str, seed: u64) -> (Timeline, u64) {
    let is_set_up_first = |text: &&str| {
        ["Scenario", "Node", "ResourceQuota", "PodDisruptionBudget"]
            .iter()
            .any(|kind| text.contains(&format!("\nkind: {kind}\n")))
    };
    let (first, rest): (Vec<_>, Vec<_>) = story.split("---\n").partition(is_set_up_first);
    let mut run = Run::start(read_text(&first.join("---\n")), Some(seed)).unwrap();
    run.add_file("start.yaml", &rest.join("---\n"));
    let (mut cluster, mut tools) = (run.cluster().clone(), Tools::default());
    let (start, mut elapsed, mut steps) = (cluster.now(), Duration::ZERO, Vec::new());
    let created = parse("kubectl create -f start.yaml").unwrap().run(&mut cluster, &mut tools, run.folder());
    assert!(!created.failed, "{}", created.text);
    for (number, step) in (1..).zip(&run.manifests().scenario.as_ref().unwrap().steps) {
        cluster.begin_step();
        if let Some(time) = step.run.strip_prefix("sleep ") {
            elapsed += duration::parse(time).unwrap();
            cluster.sleep((start + elapsed).since(cluster.now()));
        } else {
            let has_failed = parse(&step.run).unwrap().run(&mut cluster, &mut tools, run.folder()).failed;
            let (subject, state) = (format!("step {number}"), if has_failed { "failed" } else { "done" });
            steps.push(Sighting { time: cluster.now(), facts: vec![(subject.clone(), state.into())], subject });
        }
    }
    assert_eq!(cluster.halted(), None);
    steps.extend(sightings(&cluster));
    (timeline(steps, start), elapsed.as_secs())
}

/// The value at each second.
fn spread_out(track: &[(u64, String)], length: u64) -> Vec<&str> {
    let at = |second| track.iter().rfind(|(since, _)| *since <= second).map_or("", |(_, value)| value.as_str());
    (0..=length).map(at).collect()
}

/// Whatever lasting value one side has at some second, the other has within the tolerance of that second.
fn agree(ours: &[(u64, String)], real: &[(u64, String)], length: u64, tolerance: u64) -> bool {
    let is_matched_by = |one: &[&str], other: &[&str]| {
        let seconds: Vec<_> = (0u64..).zip(one).collect();
        let lasting = seconds.chunk_by(|a, b| a.1 == b.1).filter(|span| span.len() as u64 >= BRIEF);
        lasting.flatten().all(|(second, value)| {
            let near = second.saturating_sub(tolerance) as usize..=length.min(second + tolerance) as usize;
            other[near].contains(value)
        })
    };
    let (ours, real) = (spread_out(ours, length), spread_out(real, length));
    is_matched_by(&ours, &real) && is_matched_by(&real, &ours)
}

/// The facts on which some seed agrees with none of the real runs.
fn faults(story: &Path) -> Vec<String> {
    let text = fs::read_to_string(story).unwrap();
    let tolerance = text.split_once("tolerance: ").and_then(|(_, rest)| rest.split_once('s')?.0.parse().ok()).unwrap();
    let real: Vec<Timeline> = serde_json::from_str(&fs::read_to_string(story.with_extension("json")).unwrap()).unwrap();
    let track = |timeline: &Timeline, fact: &str| timeline.get(fact).cloned().unwrap_or_default();
    let faults_of = |seed| -> Vec<_> {
        let (ours, length) = play(&text, seed);
        let facts: BTreeSet<_> = real.iter().chain([&ours]).flat_map(Timeline::keys).collect();
        let differs =
            |fact: &&String| !real.iter().any(|run| agree(&track(&ours, fact), &track(run, fact), length, tolerance));
        let describe = |fact: &String| {
            let name = story.file_stem().unwrap().display();
            format!("{name}, seed {seed}: {fact}\n  ours {:?}\n  real {:?}", track(&ours, fact), track(&real[0], fact))
        };
        facts.into_iter().filter(differs).map(describe).collect()
    };
    (1..=3).map(faults_of).find(|faults| !faults.is_empty()).unwrap_or_default()
}

/// Checks the stories whose names it accepts.
#[track_caller]
fn check(accepts: impl Fn(&str) -> bool) {
    let paths = fs::read_dir(recorded("timelines")).unwrap().map(|entry| entry.unwrap().path());
    let is_story =
        |path: &Path| path.file_name().unwrap().to_str().unwrap().strip_suffix(".yaml").is_some_and(&accepts);
    let stories: BTreeSet<_> = paths.filter(|path| is_story(path)).collect();
    let faults: Vec<_> = stories.iter().flat_map(|story| faults(story)).collect();
    assert!(!stories.is_empty());
    assert!(faults.is_empty(), "{} facts differ:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn autoscalers_keep_the_real_times() {
    check(|name| name.starts_with("hpa-"));
}

#[test]
fn jobs_and_cron_jobs_keep_the_real_times() {
    check(|name| name.contains("job-"));
}

#[test]
fn pods_and_nodes_keep_the_real_times() {
    check(|name| !name.starts_with("hpa-") && !name.contains("job-"));
}

#[test]
fn a_change_that_is_late_missing_or_extra_is_a_disagreement() {
    let track = |changes: &[(u64, &str)]| Vec::from_iter(changes.iter().map(|(at, value)| (*at, value.to_string())));
    let agrees = |ours| agree(&track(ours), &track(&[(1, "2"), (30, "4"), (45, "8")]), 90, 4);
    assert!(agrees(&[(0, "2"), (26, "4"), (47, "6"), (49, "8")]));
    assert!(!agrees(&[(0, "2"), (35, "4"), (45, "8")]));
    assert!(!agrees(&[(0, "2"), (30, "8")]));
    assert!(!agrees(&[(0, "2"), (30, "4"), (45, "8"), (60, "9"), (75, "8")]));
    assert!(!agrees(&[]));
}
