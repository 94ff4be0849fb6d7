//! An answer that further workers have helped with is the one that a single worker gives.

use skewlab_view::{FixTarget, Question, Request, Slice, decode};

use crate::Page;

const STORY: &str = include_str!("../../../../tests/recorded/stories/disk-stranded-in-zone.yaml");
const EXAMPLE: &str = include_str!("../../../../public/examples/three-zones.yaml");

fn hand_in(page: &mut Page, question: &Question, done: Vec<u8>) -> Vec<usize> {
    decode(&page.playground.handle(Request::HandIn { question: question.clone(), done })).unwrap()
}

/// A helper does every other part that is open after the first slice. Returns how many of them that spared.
#[track_caller]
fn shared(text: &str, question: &Question) -> usize {
    let (mut page, mut helper) = (Page::open(text), Page::open(text));
    let first: Slice = page.ask(Request::Answer(question.clone()));
    let open = hand_in(&mut page, question, Vec::new());
    assert_eq!(open.len(), first.total - first.done);
    let parts = open.iter().copied().rev().step_by(2).collect();
    let done: Vec<u8> = helper.ask(Request::Help { question: question.clone(), parts });
    let left = hand_in(&mut page, question, done.clone());
    let (reply, _) = page.answer(question.clone());
    assert_eq!(reply, Page::open(text).answer(question.clone()).0);
    // What comes too late changes nothing.
    assert!(hand_in(&mut page, question, done).is_empty());
    assert_eq!(page.answer(question.clone()).0, reply);
    open.len() - left.len()
}

fn deployment(name: &str, replicas: usize, cpu: &str) -> String {
    format!(
        "---\n{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: {name}}}, spec: {{replicas: {replicas}, selector: \
         {{matchLabels: {{app: {name}}}}}, template: {{metadata: {{labels: {{app: {name}}}}}, spec: {{containers: \
         [{{name: main, image: a, resources: {{requests: {{cpu: {cpu}}}}}}}]}}}}}}}}\n"
    )
}

#[test]
fn the_outages_are_the_same_with_a_helper() {
    let text = String::from_iter((0..12).map(|number| deployment(&format!("w{number}"), 4, "240m")));
    assert!(shared(&text, &Question::Outages { no_new_nodes: false }) > 5);
}

#[test]
fn the_odds_are_the_same_with_a_helper() {
    for pinned in [None, Some(EXAMPLE.into())] {
        assert!(shared(STORY, &Question::Odds { runs: 60, pinned }) > 5);
    }
}

#[test]
fn the_fixes_are_the_same_with_a_helper() {
    let text = [deployment("first", 3, "3"), deployment("ahead", 4, "3"), deployment("late", 2, "3")].concat();
    let page = Page::open(&text);
    let id = page.board.pending.iter().map(|pod| pod.id.clone()).find(|id| id.name.starts_with("late")).unwrap();
    assert!(shared(&text, &Question::Fixes(FixTarget::Object { moment: usize::MAX, id })) > 0);
}

#[test]
fn helpers_are_only_for_what_can_be_shared_and_fit_in_the_memory() {
    let mut page = Page::open(EXAMPLE);
    let mut helpers =
        |question, memory| decode::<usize>(&page.playground.handle(Request::Helpers { question, memory }));
    let outages = Question::Outages { no_new_nodes: false };
    assert_eq!([helpers(outages.clone(), 200 << 20), helpers(outages, 50 << 20)], [Some(3), Some(0)]);
    assert_eq!(helpers(Question::Findings, 1 << 30), Some(0));
}
