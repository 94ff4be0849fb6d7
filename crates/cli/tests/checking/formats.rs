use serde_json::json;

use super::*;
use crate::BIG_POD;

fn sarif(flags: &[&str], input: &str) -> Value {
    let log = skewlab(&[&["check", "-", "-o", "sarif"], flags].concat(), input).out;
    serde_json::from_str::<Value>(&log).unwrap()["runs"][0].take()
}

#[test]
fn sarif_has_help_ends_and_fingerprints_that_outlive_a_move() {
    let (run, moved) = (sarif(&[], BIG_POD), sarif(&["--seed", "2"], &format!("\n\n{BIG_POD}")));
    let region = &run["results"][0]["locations"][0]["physicalLocation"]["region"];
    assert_eq!(region, &json!({"startLine": 1, "startColumn": 46, "endLine": 1, "endColumn": 49}));
    let fingerprint = |run: &Value, index: usize| run["results"][index]["partialFingerprints"].clone();
    assert!(fingerprint(&run, 0) == fingerprint(&moved, 0) && fingerprint(&run, 0) != fingerprint(&run, 1));
    let rule = &run["tool"]["driver"]["rules"][1];
    assert!(rule["id"] == "request-too-large" && rule["help"]["markdown"].as_str().unwrap().contains("Good:"));
    assert!(!rule["fullDescription"]["text"].as_str().unwrap().contains("Good:"));
}

#[test]
fn sarif_finds_a_file_for_standard_input() {
    let uri = |flags: &[&str], input: &str| {
        sarif(flags, input)["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].take()
    };
    let first = format!("---\n# Source: shop/templates/web.yaml\n{}", one_replica(""));
    let rendered = format!("{first}---\n# Source: shop/templates/big.yaml\n{BIG_POD}");
    assert_eq!(uri(&[], &rendered), "shop/templates/big.yaml");
    assert_eq!(uri(&["--stdin-name", "./stories"], &rendered), "stories/templates/big.yaml");
    assert_eq!(uri(&["--stdin-name", "out/all.yaml"], &rendered), "out/all.yaml");
    assert_eq!(uri(&[], &format!("{first}---\n{BIG_POD}")), "stdin");
}

#[test]
fn markdown_keeps_the_inputs_text_as_text() {
    let input = one_replica(&steps(r#""kubectl get pod '<img src=x> [a](www.b) @all `c`'""#));
    let Outcome { status, out, .. } = skewlab(&["check", "-", "-o", "markdown"], &input);
    assert!(status == 1 && out.starts_with("## Skewlab: the check fails\n") && out.contains("`step-failed`"), "{out}");
    assert!(["<img", "[a]", "www.", "@all", " `c`", "<stdin>"].iter().all(|live| !out.contains(live)), "{out}");
    assert!(skewlab(&["check", "-", "-o", "markdown", "--fixes"], BIG_POD).out.contains("\n```diff\n--- <stdin>\n"));
}

#[test]
fn the_report_is_the_same_on_any_number_of_threads() {
    let with = |threads| {
        let flags = ["--survive", "zone,node,drain,rollout", "--fixes", "--threads", threads];
        let Outcome { status, out, err } = skewlab(&[&["check", super::super::STORY], &flags[..]].concat(), "");
        (status, out, err)
    };
    let alone = with("1");
    assert!(alone.1.contains("[survive-zone]") && alone.1.contains("fix: "), "{}", alone.1);
    assert_eq!(with("4"), alone);
    assert_eq!(with("0").0, 2);
}
