//! The template language and its functions, against the answers that the real Helm gave.

use skewlab_manifest::rendering::{Memory, Options, Release};

use crate::render_with;

macro_rules! probe {
    ($($name:literal),*) => {
        [$((concat!("probe/", $name), include_str!(concat!("probe/", $name)))),*]
    };
}

fn notes(template: &str, options: &Options) -> String {
    let files = probe!("Chart.yaml", "values.yaml", ".helmignore", "templates/_helpers.tpl");
    let others = probe!("files/a.txt", "files/deep/b.conf", "files/c.bak");
    let files = Memory::from_iter(files.into_iter().chain(others).chain([("probe/templates/NOTES.txt", template)]));
    match render_with(&files, Release::of("probe"), options) {
        Ok(rendered) => rendered.chart.unwrap().notes,
        Err(fault) => format!("Error: {}", fault.message),
    }
}

#[test]
fn every_template_gives_what_helm_gave() {
    let cases = include_str!("templates.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let mut differences = Vec::new();
    for (template, recorded) in cases.map(|line| line.split_once("  ==>  ").expect("every case is recorded")) {
        let recorded: String = serde_json::from_str(recorded).unwrap();
        let ours = notes(&template.replace('⏎', "\n"), &Options::default());
        differences.extend((ours != recorded).then(|| format!("{template}\n  helm: {recorded:?}\n  ours: {ours:?}")));
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn chance_comes_from_the_seed_and_time_from_the_options() {
    let template = r#"{{ randAlphaNum 9 }} {{ randAlphaNum 9 }} {{ uuidv4 }} {{ (genCA "a" 1).Key | sha1sum }}"#;
    let [first, again, other] = [1, 1, 2].map(|seed| notes(template, &Options { seed, ..Options::default() }));
    assert_eq!(first, again);
    assert!(first.split(' ').zip(other.split(' ')).all(|(a, b)| a != b), "{first} and {other}");
    assert_ne!(first[..9], first[10..19]);
    assert_eq!(notes(r#"{{ now | date "2006-01-02" }}"#, &Options { now: 86_400, ..Options::default() }), "1970-01-02");
}

#[test]
fn what_skewlab_lacks_is_refused_by_name() {
    for (template, name) in [
        (r#"{{ regexMatch "\\pL" "a" }}"#, "Unicode classes"),
        (r#"{{ dateInZone "15" now "Asia/Tokyo" }}"#, "Asia/Tokyo"),
    ] {
        let message = notes(template, &Options::default());
        assert!(message.contains("Skewlab does not support") && message.contains(name), "{message}");
    }
}

#[test]
fn lookup_finds_what_is_live() {
    let secret =
        |name| serde_json::json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name, "namespace": "a"}});
    let options = Options { live: vec![secret("x"), secret("y")], ..Options::default() };
    let template = r#"{{ (lookup "v1" "Secret" "a" "y").metadata.name }} {{ lookup "v1" "Secret" "b" "y" }} {{ len (lookup "v1" "Secret" "" "").items }}"#;
    assert_eq!(notes(template, &options), "y map[] 2");
}
