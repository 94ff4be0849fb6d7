//! What reaches a link, and that the link plays as its original does.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use skewlab_commands::Run;
use skewlab_link::{difference, share};
use skewlab_manifest::link::{self, Comments};
use skewlab_manifest::read_text;

const VARIED: &str = include_str!("varied.yaml");

/// The text with a mark of its own at each `~` and `^`, and the marks that are to stay.
fn planted(word: &str) -> (String, BTreeSet<String>) {
    let (mut text, mut staying) = (String::new(), BTreeSet::new());
    let (_, body) = VARIED.split_once('\n').unwrap();
    for (at, c) in body.char_indices() {
        match c {
            '~' | '^' => {
                let mark = format!("zq{word}{at}qz");
                text += &mark;
                staying.extend((c == '^').then_some(mark));
            }
            _ => text.push(c),
        }
    }
    (text, staying)
}

fn marks_in(text: &str) -> BTreeSet<String> {
    text.split("zq").skip(1).filter_map(|rest| Some(format!("zq{}qz", rest.split_once("qz")?.0))).collect()
}

fn lines_with<'t>(text: &'t str, marks: impl Iterator<Item = &'t String>) -> Vec<&'t str> {
    marks.filter_map(|mark| text.lines().find(|line| line.contains(mark))).collect()
}

/// As people save and paste it.
fn saved_as(text: &str, way: usize) -> String {
    match way {
        0 => text.replace('\n', "\r\n"),
        1 => format!("\u{feff}---\n{text}...\n"),
        2 => format!("Here zq0qz:\n```yaml\n{text}```\n$ export TOKEN=zq1qz\n"),
        3 => text.replace("\n---\n", "\n--- # zq2qz\n# zq3qz\n"),
        _ => text.into(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_mark_reaches_the_link_only_from_a_name_or_a_value_that_is_read(word in "[a-p0-9]{0,6}", way in 0..5_usize) {
        let (text, staying) = planted(&word);
        let shared = share(&saved_as(&text, way), Comments::LeaveOut).unwrap();
        let found = marks_in(&link::decode(&shared.fragment).unwrap().text);
        prop_assert!(found.is_subset(&staying), "leaked: {:#?}", lines_with(&text, found.difference(&staying)));
        prop_assert!(staying.is_subset(&found), "lost: {:#?}", lines_with(&text, staying.difference(&found)));
        prop_assert_eq!(shared.difference.map(|phrase| phrase.english()), None);
    }

    #[test]
    fn no_private_mark_reaches_the_link_of_a_text_that_is_cut_short(at in 0..VARIED.len()) {
        let (text, staying) = planted("");
        let found = marks_in(&link::redact(&text[..at]).text);
        prop_assert!(found.is_subset(&staying), "leaked: {:#?}", lines_with(&text, found.difference(&staying)));
    }
}

#[test]
fn the_varied_input_plays() {
    let run = Run::play(read_text(&planted("").0), None).unwrap_or_else(|errors| panic!("{errors:#?}"));
    let failed: Vec<_> = run.played().iter().filter(|played| played.output.failed).collect();
    // One names an object that is not there, and another a release whose mark differs from the object's.
    assert_eq!(failed.len(), 2, "{failed:#?}");
}

#[test]
fn every_lesson_example_and_story_plays_the_same_in_its_link() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folders = ["public/lessons", "public/examples", "tests/recorded/stories", "tests/recorded/eks"];
    let paths = folders.iter().flat_map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let paths: Vec<_> = paths
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "yaml"))
        .collect();
    assert!(paths.len() > 90);
    for path in paths {
        let shared = share(&fs::read_to_string(&path).unwrap(), Comments::LeaveOut).unwrap();
        assert_eq!(shared.difference.map(|phrase| phrase.english()), None, "{}", path.display());
        assert_eq!(link::redact(&shared.redacted.text).text, shared.redacted.text, "{}", path.display());
    }
}

const WEB: &str = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, annotations: ANNOTATIONS}, spec: {selector: \
    {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {SELECTOR containers: [{name: web, image: web}]}}}}";

fn web(annotations: &str, selector: &str) -> String {
    WEB.replace("ANNOTATIONS", annotations).replace("SELECTOR", selector)
}

#[test]
fn an_apply_in_the_link_removes_what_the_last_one_set() {
    let pinned = "nodeSelector: {pool: none},";
    let last = skewlab_manifest::parse_value(&web("{}", pinned)).unwrap();
    let live = web(&format!("{{kubectl.kubernetes.io/last-applied-configuration: '{last}', note: hush}}"), pinned);
    let spec = format!("{{steps: [kubectl apply -f web.yaml], files: {{web.yaml: '{}'}}}}", web("{}", ""));
    let text = format!("{live}\n---\n{{apiVersion: skewlab/v1, kind: Scenario, spec: {spec}}}");
    let linked = link::redact(&text).text;
    let run = Run::play(read_text(&linked), None).unwrap();
    assert!(!linked.contains("hush") && run.cluster().store().pods.iter().all(|pod| pod.node.is_some()), "{linked}");
}

#[test]
fn each_kind_of_difference_is_named() {
    let with_step = |step: &str| {
        format!("{}\n---\n{{apiVersion: skewlab/v1, kind: Scenario, spec: {{steps: [{step}]}}}}", web("{}", ""))
    };
    let said = |text: &str, linked: &str| difference(text, linked).map(|phrase| phrase.english()).unwrap_or_default();
    let cordon = with_step("kubectl cordon node-a");
    assert_eq!(said(&cordon, &format!("# The same\n{cordon}")), "");
    assert_eq!(
        said(&cordon, &with_step("kubectl cordon node-x")),
        "After step 1, the command has failed in the link only."
    );
    assert_eq!(
        said(&cordon, &with_step("kubectl cordon node-b")),
        "After step 1, Node node-a is not the same in the two."
    );
    assert!(said(&web("{}", ""), &web("{}", "nodeSelector: {a: b},")).starts_with("At the start, Pod default/web-"));
    assert!(said(&cordon, "kind: [").starts_with("Its text has an error"));
    assert_eq!(said("kind: [", &cordon), "The errors are in text that it leaves out.");
}

#[test]
fn a_link_still_shows_that_an_operator_would_have_made_pods() {
    let text =
        "apiVersion: example.com/v1\nkind: Cache\nmetadata: {name: a}\nspec:\n  replicas: 3\n  password: zqxqz\n";
    let linked = share(text, Comments::default()).unwrap().redacted.text;
    let unseen = skewlab_advisor::unseen::parts(&Run::start(read_text(&linked), None).unwrap());
    assert_eq!((unseen.len(), marks_in(&linked).len()), (1, 0), "{linked}");
}
