//! The list in docs/findings.md is made from the rules' doc comments. `UPDATE_DOCS=1` makes this test write it.

use std::{fmt::Write, fs, path::Path};

use skewlab_advisor::findings::Rule;

const MARK: &str = "<!-- The rest is made from crates/advisor/src/findings/rules: UPDATE_DOCS=1 cargo test -p skewlab-journeys manual -->\n";

#[test]
fn the_manual_says_what_the_source_does() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let (mut table, mut sections) =
        ("\n| Finding | Severity | What it finds |\n|---|---|---|\n".to_owned(), String::new());
    for rule in Rule::ALL {
        let (name, title) = (rule.name(), rule.title().english());
        let file = root.join(format!("crates/advisor/src/findings/rules/{}.rs", name.replace('-', "_")));
        let source = fs::read_to_string(file).unwrap();
        let comment = Vec::from_iter(source.lines().map_while(|line| Some(line.strip_prefix("//!")?.trim_start())));
        assert!(!comment.is_empty(), "{name} has no doc comment");
        writeln!(table, "| [`{name}`](#{name}) | {} | {title} |", rule.severity()).unwrap();
        writeln!(sections, "\n### {name}\n\n{}", comment.join("\n")).unwrap();
    }
    let path = root.join("docs/findings.md");
    let written = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let current = [written.split_once(MARK).unwrap().0, MARK, &table, &sections].concat();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, current).unwrap();
    } else {
        assert!(written == current, "docs/findings.md is out of date. Run this test with UPDATE_DOCS=1.");
    }
}
