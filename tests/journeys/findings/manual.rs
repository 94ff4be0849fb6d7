//! The rules' doc comments: their examples are run, and the list in docs/findings.md is made from them. `UPDATE_DOCS=1`
//! makes the test write it.

use std::{fmt::Write, fs, path::PathBuf};

use skewlab_advisor::findings::Rule;

use crate::lab::Lab;

const MARK: &str = "<!-- The rest is made from crates/advisor/src/findings/rules: UPDATE_DOCS=1 cargo test -p skewlab-journeys manual -->\n";

fn in_repository(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn doc_comment(rule: Rule) -> String {
    let file = format!("crates/advisor/src/findings/rules/{}.rs", rule.name().replace('-', "_"));
    let source = fs::read_to_string(in_repository(&file)).unwrap();
    let lines = source.lines().map_while(|line| line.strip_prefix("//!"));
    Vec::from_iter(lines.map(|line| line.strip_prefix(' ').unwrap_or(line))).join("\n")
}

/// The code block under `Bad:` or `Good:`.
fn example(rule: Rule, label: &str) -> String {
    let comment = doc_comment(rule);
    let block = || Some(comment.split_once(&format!("{label}:\n\n```"))?.1.split_once('\n')?.1.split_once("```")?.0);
    block().unwrap_or_else(|| panic!("{} has no example under `{label}:`", rule.name())).to_owned()
}

#[test]
fn each_bad_example_has_its_finding_alone_and_each_good_one_has_none() {
    for &rule in Rule::ALL {
        for (label, expected) in [("Bad", &[rule.name()][..]), ("Good", &[])] {
            for seed in 1..=3 {
                let lab = Lab::seeded(&[example(rule, label)], seed);
                let which = format!("{}, {label}, seed {seed}", rule.name());
                assert_eq!(lab.finding_names(), expected, "{which}");
                assert!(lab.0.played().iter().all(|step| !step.output.failed), "{which}");
                assert!(label == "Bad" || lab.store().pods.iter().all(|pod| pod.is_ready()), "{which}");
            }
        }
    }
}

#[test]
fn the_manual_says_what_the_source_does() {
    let mut table = "\n| Finding | Severity | What it finds |\n|---|---|---|\n".to_owned();
    let mut sections = String::new();
    for &rule in Rule::ALL {
        let (name, title) = (rule.name(), rule.title().english());
        writeln!(table, "| [`{name}`](#{name}) | {} | {title} |", rule.severity()).unwrap();
        writeln!(sections, "\n### {name}\n\n{}", doc_comment(rule)).unwrap();
    }
    let path = in_repository("docs/findings.md");
    let written = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let current = [written.split_once(MARK).unwrap().0, MARK, &table, &sections].concat();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, current).unwrap();
    } else {
        assert!(written == current, "docs/findings.md is out of date. Run this test with UPDATE_DOCS=1.");
    }
}
