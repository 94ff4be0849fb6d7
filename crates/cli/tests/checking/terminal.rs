//! `check` on a real terminal. Each test waits for what is written there, and never for a time.

use std::{fs, io::Read, io::Write, os::unix::process::ExitStatusExt, process::Child};

use pty_process::{
    Size,
    blocking::{Command, Pty, open},
};
use serde_json::Value;
use signal_hook::consts::SIGINT;
use tempfile::TempDir;

use super::{super::BIG_POD, skewlab};

struct Terminal {
    pty: Pty,
    child: Child,
    written: Vec<u8>,
    folder: TempDir,
}

impl Terminal {
    /// Runs `check` on this input. With `is_piped`, the report goes to a file.
    fn new(input: &str, flags: &[&str], is_piped: bool) -> Self {
        let (folder, (pty, pts)) = (TempDir::new().unwrap(), open().unwrap());
        fs::write(folder.path().join("in.yaml"), input).unwrap();
        pty.resize(Size::new(24, 100)).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_skewlab")).args(["check", "in.yaml"]).args(flags);
        if is_piped {
            command = command.stdout(fs::File::create(folder.path().join("out")).unwrap());
        }
        let child = command.current_dir(folder.path()).env("TERM", "xterm").spawn(pts).unwrap();
        Self { pty, child, written: Vec::new(), folder }
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.written).replace("\r\n", "\n")
    }

    /// Returns false once the command has ended.
    fn read(&mut self) -> bool {
        let mut bytes = [0; 4096];
        let count = self.pty.read(&mut bytes).unwrap_or(0);
        self.written.extend(&bytes[..count]);
        count > 0
    }

    fn interrupt_at(&mut self, wanted: &str) {
        while !self.text().contains(wanted) {
            assert!(self.read(), "no {wanted} in {}", self.text());
        }
        self.pty.write_all(b"\x03").unwrap();
        while self.read() {}
        assert_eq!(self.child.wait().unwrap().signal(), Some(SIGINT));
    }
}

/// Thousands of outages, each of which has thousands of Pending pods tried again.
fn endless() -> String {
    let node = |number| {
        format!(
            "---\n{{apiVersion: v1, kind: Node, metadata: {{name: n{number}}}, \
             status: {{allocatable: {{cpu: 1, memory: {}Mi, pods: 9}}}}}}\n",
            4000 + number
        )
    };
    String::from_iter((0..1000).map(node))
        + "---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 6000, \
           selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, \
           spec: {containers: [{name: main, image: web, resources: {requests: {cpu: 1}}}]}}}}"
}

#[test]
fn a_long_check_shows_a_bar_and_ctrl_c_leaves_what_it_has_found() {
    let mut terminal = Terminal::new(&endless(), &["--survive", "node,drain"], false);
    terminal.interrupt_at("Trying outages");
    let text = terminal.text();
    let (bar, report) = text.rsplit_once("\x1b[2K").expect("the bar is wiped");
    assert!(bar.contains('%') && !report.contains('\x1b'), "{text}");
    assert!(
        report.contains("[pod-pending]") && report.contains("interrupted, and is incomplete. Not done: "),
        "{text}"
    );
}

#[test]
fn an_interrupted_report_for_a_program_is_whole_and_gives_no_verdict() {
    let flags = ["--expectations-only", "--survive", "node,drain", "-o", "sarif", "--threads", "2"];
    let mut terminal = Terminal::new(&endless(), &flags, true);
    terminal.interrupt_at("Trying outages");
    assert!(terminal.text().ends_with("its report is incomplete\n"), "{}", terminal.text());
    let log: Value = serde_json::from_slice(&fs::read(terminal.folder.path().join("out")).unwrap()).unwrap();
    let invocation = &log["runs"][0]["invocations"][0];
    assert_eq!(invocation["executionSuccessful"], false);
    assert_eq!(invocation["toolExecutionNotifications"][0]["level"], "error");
}

#[test]
fn on_a_terminal_the_problems_come_before_the_fixes() {
    let mut terminal = Terminal::new(BIG_POD, &["--fixes"], false);
    while terminal.read() {}
    assert_eq!(terminal.child.wait().unwrap().code(), Some(1));
    let text = terminal.text();
    let (problems, fixes) = text.split_once("Fixes:\n").unwrap();
    assert!(problems.contains("[pod-pending]") && problems.contains("[request-too-large]"), "{text}");
    assert!(!problems.contains("fix: ") && fixes.contains("[pod-pending]\n  fix: "), "{text}");
    // Elsewhere each problem has its fixes under it.
    let piped = skewlab(&["check", "-", "--fixes"], BIG_POD);
    assert_eq!(fixes.matches("fix: ").count(), piped.out.matches("fix: ").count());
    assert_eq!(fixes.lines().last(), piped.out.lines().last());
    assert!(!piped.out.contains("Fixes:") && !piped.err.contains(['\x1b', '\r']));
}
