//! `skewlab grade`. The samples beside this file are of the format's first version, and must stay as they are.

use std::fs;

use serde_json::{Value, json};
use skewlab_manifest::edit;
use skewlab_playground::class::{self, Made, Work};

use crate::{Outcome, json_of, skewlab};

const SHIPPED: &str = include_str!("../../../../public/lessons/max-skew.yaml");
const KEPT: &str = include_str!("../../../../tests/releases/0.1.0/lesson.yaml");
const KEPT_PATH: &str = "../releases/0.1.0/lesson.yaml";
const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/grading/v1");

/// After all of the lesson's steps and then these commands, with the first choice at every question.
fn hand_in(name: &str, lesson: &str, commands: &[&str]) -> Made {
    let start = edit::without_lesson(lesson, usize::MAX).unwrap();
    let attempt = commands.iter().fold(start, |text, command| edit::append_step(&text, command).unwrap());
    let work = Work { name: name.into(), source: lesson.into(), attempt, choices: vec![1, 1], ..Work::default() };
    class::make(&work).unwrap()
}

fn link(made: &Made) -> String {
    format!("https://lab.example/#{}", made.fragment.as_ref().unwrap())
}

/// Each hand-in's name and result.
fn results(lesson: &Value) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    lesson["handIns"].as_array().unwrap().iter().map(|it| text(&it["name"]) + " " + &text(&it["result"])).collect()
}

#[test]
fn the_stored_file_and_link_of_version_1_get_their_marks() {
    let graded = json_of(&["grade", SAMPLES, "--lesson", KEPT_PATH], "");
    assert_eq!(results(&graded["lessons"][0]), ["Ada passed", "小明 not-passed"]);
    let rows = &graded["lessons"][0]["handIns"];
    assert_eq!(rows[0]["predictions"], json!([{"choice": 1, "right": true}]));
    assert_eq!(rows[1]["predictions"], json!([{"choice": 2, "right": false}]));
    assert_eq!([&rows[0]["notes"], &rows[1]["notes"], &graded["others"]], [&json!([]); 3]);
}

#[test]
fn a_folder_with_two_lessons_and_strays_gives_a_table_for_each() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    let utf16 = "\u{feff}".encode_utf16().chain(hand_in("Bo", SHIPPED, &[]).file.encode_utf16().collect::<Vec<_>>());
    write("bo.json", &Vec::from_iter(utf16.flat_map(u16::to_le_bytes)));
    write("chat.txt", format!("Ada: {}\n", link(&hand_in("Ada", KEPT, &["kubectl uncordon node-b"]))).as_bytes());
    write("photo.png", b"\x89PNG\0");
    write(".DS_Store", b"\0");
    // A lesson that lies among the hand-ins is nobody's to mark against.
    write("lesson.yaml", KEPT.as_bytes());
    let path = folder.path().to_str().unwrap();

    let graded = json_of(&["grade", path], "");
    assert_eq!(graded["lessons"][0]["origin"], "built-in");
    assert_eq!(results(&graded["lessons"][0]), ["Bo not-passed"]);
    let others = Vec::from_iter(graded["others"].as_array().unwrap().iter().map(|it| it["notes"][0].to_string()));
    let wanted = ["not among those known", "is a lesson or a scenario", "not a text file"];
    assert!(others.len() == 3 && others.iter().zip(wanted).all(|(note, it)| note.contains(it)), "{others:?}");

    let graded = json_of(&["grade", path, "--lesson", KEPT_PATH], "");
    assert_eq!(results(&graded["lessons"][0]), ["Ada passed"]);
    assert_eq!(results(&graded["lessons"][1]), ["Bo not-passed"]);
}

#[test]
fn csv_keeps_names_as_text_and_leaves_blank_what_has_no_verdict() {
    let chat = ["=2+2", "007", "王小明"].map(|name| link(&hand_in(name, KEPT, &[]))).join("\n") + "\n#hand-in.v1.AAAA";
    let Outcome { status, out, .. } = skewlab(&["grade", "-", "--lesson", KEPT_PATH, "-o", "csv"], &chat);
    let lines = Vec::from_iter(out.strip_prefix('\u{feff}').unwrap().split_terminator("\r\n"));
    assert_eq!((status, lines.len()), (0, 5));
    assert!(lines[0].contains(r#""Question 1: Where does the pod go?""#), "{out}");
    assert_eq!(lines[1], r#""'007","A cordon","Not passed",0,1,1,1,"Not met","Right","","","<stdin>:2""#);
    assert!(lines[2].starts_with(r#""'=2+2","#) && lines[3].starts_with(r#""王小明","#), "{out}");
    assert!(lines[4].starts_with(r#""","","Not checked","","","","","","","","This link is cut off"#), "{out}");
}

#[test]
fn one_that_runs_away_costs_only_its_own_verdict() {
    let ada = hand_in("Ada", KEPT, &["kubectl uncordon node-b"]);
    let mut endless = ada.hand_in.clone();
    let busy = "  - for i in $(seq 9000); do kubectl get nodes -o yaml | wc -l; done\n".repeat(2000);
    (endless.name, endless.attempt) =
        ("Aaron".into(), endless.attempt.replace("  steps:\n", &format!("  steps:\n{busy}")));
    let graded = json_of(&["grade", "-", "--lesson", KEPT_PATH, "--timeout", "5"], &(endless.file() + &ada.file));
    assert_eq!(results(&graded["lessons"][0]), ["Aaron not-checked", "Ada passed"]);
    assert_eq!(graded["lessons"][0]["handIns"][0]["notes"], json!(["The replay was stopped at the limit of 5 s."]));
}

#[test]
fn a_link_is_an_argument_and_input_with_no_hand_in_or_a_bad_lesson_is_refused() {
    let link = link(&hand_in("Bo\u{1b}[2J", SHIPPED, &[]));
    let Outcome { status, out, .. } = skewlab(&["grade", &link], "");
    assert!(status == 0 && out.contains("Bo [2J  Not passed"), "{out}");
    for (arguments, why) in [
        (["grade", &link[..90], "-o", "json"], "cut off"),
        (["grade", "nowhere", "-o", "json"], "cannot read nowhere"),
        (["grade", &link, "--lesson", "inputs-cluster.yaml"], "inputs-cluster.yaml is no lesson"),
    ] {
        let Outcome { status, out, err } = skewlab(&arguments, "");
        assert!(status == 2 && out.is_empty() && err.contains(why), "{err}");
    }
}
