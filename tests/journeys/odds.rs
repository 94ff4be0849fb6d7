//! The odds of a scenario's outcomes over many seeds.

use std::rc::Rc;

use skewlab_advisor::odds::{Odds, Subject};
use skewlab_manifest::read_text;

use crate::{lab::Lab, write::*};

fn played(parts: &[String]) -> Odds {
    let mut odds = Odds::new(Rc::new(read_text(&parts.concat())));
    (0..40).for_each(|_| _ = odds.advance());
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
    assert!(headline.english().ends_with("leave db-0 Pending."), "{}", headline.english());
    let outcomes = odds.outcomes(odds.subjects().next().unwrap());
    let troubled = outcomes.iter().find(|outcome| outcome.ending.trouble.is_some()).unwrap();
    assert_eq!((outcomes.len(), troubled.runs as usize), (2, (1..=40).filter(|seed| is_pending(*seed)).count()));
}

#[test]
fn a_scenario_that_chance_cannot_change_has_one_outcome() {
    let parts = [nodes("a1 b1 c1"), deployment("web", 3, &spread("web", ZONE, ""))];
    assert_eq!(odds_of(&parts), "40 runs: 1 / 1 / 1 by zone, all ready\n");
}
