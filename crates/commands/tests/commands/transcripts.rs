//! Replays what real kubectl printed against a real control plane.

use regex_lite::Regex;

use crate::Terminal;

/// What differs from one real run to the next, and what stands for it.
const VOLATILE: [(&str, &str); 7] = [
    (r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", "UID"),
    (r"-\d{8}\b", "-HASH"),
    (r"(-|hash=)[bcdfghjklmnpqrstvwxz2456789]{5,10}\b", "${1}HASH"),
    (r"\w{3}, \d\d \w{3} \d{4} [\d:]{8} \+0000", "DATE"),
    (r"\d{4}-\d\d-\d\dT[\d:]{8}Z", "TIME"),
    (r"(^|  )(\d+s|\d+m\d+s|\dm)( \(x\d+ over \w+\))?(  |$)", "${1}AGE${4}"),
    (r"(  )(\d+s|\d+m\d+s|\dm)$", "${1}AGE"),
];

/// What a real control plane adds and Skewlab's does not, and what is left without it.
const NOT_MODELLED: [(&str, &str); 1] = [(r"(?m)^Warning: spec\..*\n", "")];

/// Lines that only one side has by design, and one whose place real kubectl leaves to chance.
const LEFT_OUT: &str = r#"^(Note: |Lease: | ?Container +cpu | *resourceVersion: "\d| *"resourceVersion": "\d)"#;

struct Masks {
    volatile: Vec<(Regex, &'static str)>,
    not_modelled: Vec<(Regex, &'static str)>,
    left_out: Regex,
    padding: Regex,
}

impl Masks {
    fn new() -> Self {
        let compile = |pattern| Regex::new(pattern).unwrap();
        let table = |masks: &[(&'static str, &'static str)]| {
            masks.iter().map(|(pattern, mask)| (compile(*pattern), *mask)).collect()
        };
        Self {
            volatile: table(&VOLATILE),
            not_modelled: table(&NOT_MODELLED),
            left_out: compile(LEFT_OUT),
            padding: compile(r"(\S)  +"),
        }
    }

    /// Padding counts, but not in a table whose widths depend on what was masked.
    fn apply(&self, text: &str) -> Vec<String> {
        let replace = |masks: &[(Regex, &str)], text: &str| -> String {
            masks.iter().fold(text.to_owned(), |text, (pattern, mask)| pattern.replace_all(&text, *mask).into())
        };
        let mask = |line: &str| replace(&self.volatile, line);
        let text = replace(&self.not_modelled, text);
        let lines: Vec<_> = text.lines().filter(|line| !self.left_out.is_match(line)).collect();
        let has_masks = lines.iter().any(|line| mask(line) != *line);
        let is_field = |line: &str| line.split("  ").find(|cell| !cell.is_empty()).is_some_and(|it| it.ends_with(':'));
        let pad = |line: String| {
            if has_masks && !is_field(&line) { self.padding.replace_all(&line, "$1  ").into() } else { line }
        };
        lines.into_iter().map(mask).map(pad).collect()
    }
}

/// A transcript is `$ COMMAND`, its output, and `[failed]` if it did.
fn replay(mut terminal: Terminal, transcript: &str) {
    let masks = Masks::new();
    let mut mismatches = Vec::new();
    let transcript = format!("\n{}", transcript.trim_end());
    let entries: Vec<_> = transcript.split("\n$ ").skip(1).map(|entry| format!("{entry}\n")).collect();
    for entry in &entries {
        let (line, expected) = entry.split_once('\n').unwrap();
        if line.starts_with("sim ") {
            terminal.succeed(line);
            continue;
        }
        let mut output = terminal.run(line);
        if !output.text.is_empty() && !output.text.ends_with('\n') {
            output.text.push('\n');
        }
        output.text.push_str(if output.failed { "[failed]\n" } else { "" });
        let (mut real, mut ours) = (masks.apply(expected), masks.apply(&output.text));
        if line.ends_with("--list") {
            // kubectl prints labels and annotations in no fixed order.
            real.sort();
            ours.sort();
        }
        if real != ours {
            let only = |sign, a: &[String], b: &[String]| -> String {
                a.iter().filter(|line| !b.contains(line)).map(|line| format!("\n{sign} {line}")).collect()
            };
            let difference = only('-', &real, &ours) + &only('+', &ours, &real);
            mismatches.push(format!(
                "$ {line}{}",
                if difference.is_empty() { format!("\n{}", output.text) } else { difference }
            ));
        }
    }
    assert!(entries.len() > 30, "the transcript is cut short");
    assert!(mismatches.is_empty(), "{} of {} differ:\n{}", mismatches.len(), entries.len(), mismatches.join("\n"));
}

/// The transcripts that ran in real time began on a whole minute.
fn timed() -> Terminal {
    let mut terminal = Terminal::on(include_str!("timed/cluster.yaml"));
    terminal.succeed(&format!("sleep {}ms", 60_000 - terminal.cluster.now().millis() % 60_000));
    terminal
}

#[test]
fn reading_prints_what_kubectl_prints() {
    replay(Terminal::open(), include_str!("reading.txt"));
}

#[test]
fn changing_prints_what_kubectl_prints() {
    replay(Terminal::open(), include_str!("changing.txt"));
}

#[test]
fn corner_cases_print_what_kubectl_prints() {
    replay(Terminal::open(), include_str!("corners.txt"));
}

#[test]
fn autoscalers_print_what_kubectl_prints() {
    replay(timed(), include_str!("timed/autoscaling.txt"));
}

#[test]
fn jobs_and_cron_jobs_print_what_kubectl_prints() {
    replay(timed(), include_str!("timed/jobs.txt"));
}
