//! Runs the commands of the manual's guides, and compares what they print.
//!
//! In a `console` block, `$ ` begins a command, and the lines up to the next are its standard output and then its standard
//! error. `...` stands for any text, and alone for any lines. A command exits with 0 unless it ends in `# exits N`. It runs
//! in a copy of `docs/guides/NAME/`, to which a block after a line `<!-- file: PATH -->` is added.

use std::{env, fs, path::Path, process::Command};

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs");

#[test]
fn the_guide_to_an_incident_prints_what_it_shows() {
    follow("incident");
}

#[test]
fn the_guide_to_maintenance_prints_what_it_shows() {
    follow("maintenance");
}

#[test]
fn the_guide_to_capacity_prints_what_it_shows() {
    follow("capacity");
}

#[test]
fn the_guide_to_teaching_prints_what_it_shows() {
    follow("teaching");
}

fn follow(guide: &str) {
    let text = fs::read_to_string(Path::new(DOCS).join(guide).with_extension("md")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let inputs = Path::new(DOCS).join("guides").join(guide);
    for entry in walkdir::WalkDir::new(&inputs).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        write(&folder.path().join(entry.path().strip_prefix(&inputs).unwrap()), &fs::read(entry.path()).unwrap());
    }
    let (mut lines, mut before, mut commands) = (text.lines(), "", 0);
    while let Some(line) = lines.next() {
        if let Some(language) = line.strip_prefix("```") {
            let block = Vec::from_iter(lines.by_ref().take_while(|line| *line != "```"));
            if let Some(name) = before.strip_prefix("<!-- file: ").and_then(|rest| rest.strip_suffix(" -->")) {
                write(&folder.path().join(name), (block.join("\n") + "\n").as_bytes());
            } else if language == "console" {
                for exchange in block.chunk_by(|_, next| !next.starts_with("$ ")) {
                    run(exchange, folder.path());
                    commands += 1;
                }
            }
        }
        before = line;
    }
    assert!(commands > 0, "{guide}.md has no command");
}

fn write(path: &Path, content: &[u8]) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

/// A command, and what it is shown to print.
fn run(exchange: &[&str], folder: &Path) {
    let (command, shown) = exchange.split_at(exchange.iter().take_while(|line| line.ends_with('\\')).count() + 1);
    let command = command.join("\n");
    let command = command.strip_prefix("$ ").expect("a console block begins with a command");
    let built = Path::new(env!("CARGO_BIN_EXE_skewlab")).parent().unwrap().to_owned();
    let path = env::join_paths([built].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap();
    let mut shell = Command::new("sh");
    // No guide's command may find a real cluster.
    shell.args(["-c", command]).current_dir(folder).env("PATH", path).env("KUBECONFIG", folder.join("no-kubeconfig"));
    let done = shell.output().unwrap();
    let printed = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
    let status = command.rsplit_once("# exits ").map_or(0, |(_, status)| status.trim().parse().unwrap());
    assert_eq!(done.status.code(), Some(status), "$ {command}\n{printed}");
    assert!(
        is_shown(&shown.join("\n"), &printed),
        "$ {command}\n{printed}\nis not what the guide shows:\n{}",
        shown.join("\n")
    );
}

fn is_shown(shown: &str, printed: &str) -> bool {
    let [shown, printed] = [shown, printed].map(|text| Vec::from_iter(text.trim_end().lines().map(str::trim_end)));
    lines_match(&shown, &printed)
}

fn lines_match(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        ([gap, rest @ ..], _) if gap.trim() == "..." => (0..=printed.len()).any(|at| lines_match(rest, &printed[at..])),
        ([line, rest @ ..], [its, others @ ..]) => line_matches(line, its) && lines_match(rest, others),
        _ => shown.is_empty() && printed.is_empty(),
    }
}

fn line_matches(shown: &str, printed: &str) -> bool {
    let Some((start, rest)) = shown.split_once("...") else { return shown == printed };
    let Some(after) = printed.strip_prefix(start) else { return false };
    (0..=after.len()).filter_map(|at| after.get(at..)).any(|end| line_matches(rest, end))
}

#[test]
fn dots_stand_for_text_or_lines_and_all_else_has_to_be_there() {
    assert!(is_shown("a\n...\nd...f", "a\nb\nc\ndef\n") && is_shown("...", "") && is_shown("a\n...\nb", "a\nb"));
    for (shown, printed) in
        [("", "a"), ("a", ""), ("a", "a\nb"), ("a...c", "abd"), ("...\nb\na", "a\nb"), ("a...", "a\nb")]
    {
        assert!(!is_shown(shown, printed), "{shown:?} for {printed:?}");
    }
}
