//! The odds of a scenario's outcomes over many seeds.

use skewlab_advisor::odds::{Odds, Subject};
use skewlab_commands::Run;
use skewlab_manifest::{edit, read_text};

use crate::{lab::Lab, write::*};

fn played(parts: &[String]) -> Odds {
    let mut odds = Odds::new(&Run::play(read_text(&parts.concat()), None).unwrap());
    while odds.runs() < 40 {
        odds.advance();
    }
    odds
}

/// The troubles, and then each workload's outcomes.
pub fn odds_of(parts: &[String]) -> String {
    let odds = played(parts);
    let outcomes = odds.subjects().filter(|it| **it != Subject::Nodes).flat_map(|subject| odds.outcomes(subject));
    let outcomes = outcomes.map(|outcome| format!("{} runs: {}\n", outcome.runs, outcome.ending.words.english()));
    odds.troubles().iter().map(|(trouble, _)| trouble.english() + "\n").chain(outcomes).collect()
}

#[test]
fn the_odds_are_those_of_the_seeds_and_the_example_shows_the_trouble() {
    let parts = [
        nodes("a1 b1 c1"),
        class("WaitForFirstConsumer"),
        stateful_set("db", 1, ""),
        scenario(&["kubectl drain a1 b1"]),
    ];
    let is_pending = |seed| Lab::seeded(&parts, seed).places("db") == "Pending";
    let odds = played(&parts);
    let [(headline, seed)] = &odds.troubles()[..] else { panic!("one trouble") };
    assert!(is_pending(*seed));
    assert!(headline.english().ends_with(" db-0 Pending."), "{}", headline.english());
    let outcomes = odds.outcomes(odds.subjects().next().unwrap());
    let troubled = outcomes.iter().find(|outcome| outcome.ending.trouble.is_some()).unwrap();
    assert_eq!((outcomes.len(), troubled.runs as usize), (2, (1..=40).filter(|seed| is_pending(*seed)).count()));
}

#[test]
fn a_scenario_that_chance_cannot_change_has_one_outcome() {
    let parts = [nodes("a1 b1 c1"), deployment("web", 3, &spread("web", ZONE, ""))];
    assert_eq!(odds_of(&parts), "40 runs: 1 / 1 / 1 by zone, all ready\n");
}

fn headlines(odds: &Odds) -> Vec<String> {
    odds.troubles().iter().map(|(trouble, _)| trouble.english()).collect()
}

#[test]
fn namesakes_have_a_line_each() {
    let huge = asking("cpu: 64");
    let elsewhere = deployment("web", 1, &huge).replace("{name: web}", "{name: web, namespace: shop}");
    let parts = [node("a1"), deployment("web", 1, &huge), elsewhere];
    assert_eq!(
        headlines(&played(&parts)),
        ["All 40 runs leave a pod of shop/web Pending.", "All 40 runs leave a pod of web Pending."]
    );
    let parts = [node("a1"), deployment("web", 1, &huge), workload("ReplicaSet", "web", "", &huge)];
    let parts = [parts.concat().replacen("{app: web}", "{app: other}", 2)];
    assert_eq!(
        headlines(&played(&parts)),
        ["All 40 runs leave a pod of Deployment web Pending.", "All 40 runs leave a pod of ReplicaSet web Pending."]
    );
}

#[test]
fn a_run_whose_step_fails_by_chance_is_not_sound_whichever_seed_the_scenario_has() {
    // The drain fails if the bare pod has gone to a1.
    let parts = [nodes("a1 b1"), pod("bare", ""), scenario(&["kubectl drain a1"])];
    let fails = |seed: &u64| Lab::seeded(&parts, *seed).0.played()[1].output.failed;
    let (failing, working): (Vec<_>, Vec<_>) = (1..=40).partition(fails);
    for seed in [failing[0], working[0]] {
        let odds = played(&[edit::set_seed(&parts.concat(), seed, 1).unwrap()]);
        assert!(matches!(&headlines(&odds)[..], [only] if only.ends_with(" step 1 failed.")), "{:?}", headlines(&odds));
        for subject in odds.subjects().filter(|subject| **subject != Subject::Run) {
            let sound = odds.outcomes(subject).into_iter().filter(|outcome| outcome.ending.is_sound);
            assert_eq!(sound.map(|outcome| outcome.runs as usize).sum::<usize>(), working.len(), "{subject:?}");
        }
    }
}

#[test]
fn a_step_that_always_fails_is_part_of_the_story() {
    let odds = played(&[node("a1"), pod("bare", ""), scenario(&["sleep 1", "kubectl drain a1"])]);
    assert_eq!((odds.always_failing(), headlines(&odds).len()), (&[2][..], 0));
}

#[test]
fn a_step_that_names_a_generated_pod_is_told_why_it_fails() {
    let parts = [node("a1"), deployment("web", 1, "")];
    let delete = format!("kubectl delete pod {}", Lab::new(&parts).pods("web")[0].metadata.name);
    assert_eq!(
        headlines(&played(&[parts.concat(), scenario(&[&delete])])),
        ["39 of 40 runs leave step 1 failed: it names a pod that has another name in each run."]
    );
}
