//! The GitHub Action's script, with the environment that a runner gives it.

use std::{env, fs, path::Path, process::Command};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../integrations/action.sh");

#[test]
fn the_action_reports_in_three_forms_and_no_input_reaches_a_shell() {
    let folder = tempfile::tempdir().unwrap();
    let (at, name) = (|name: &str| folder.path().join(name), "-a $(touch ran); b.yaml");
    fs::write(at(name), crate::BIG_POD).unwrap();
    let program = Path::new(env!("CARGO_BIN_EXE_skewlab")).parent().unwrap();
    let run = |paths: &str, survive: &str| {
        let mut bash = Command::new("bash");
        bash.arg(SCRIPT)
            .current_dir(&folder)
            .env("PATH", format!("{}:{}", program.display(), env::var("PATH").unwrap()));
        bash.envs([("INPUT_PATHS", paths), ("INPUT_SURVIVE", survive), ("INPUT_FAIL_ON", "warning")]);
        bash.envs(["INPUT_IGNORE", "INPUT_BASELINE", "INPUT_NO_NEW_NODES", "INPUT_FIXES"].map(|name| (name, "")));
        bash.envs([("RUNNER_TEMP", at("")), ("GITHUB_OUTPUT", at("output")), ("GITHUB_STEP_SUMMARY", at("summary"))]);
        bash.output().unwrap()
    };
    assert_eq!(run(name, "zone; touch ran").status.code(), Some(2));
    assert!(!at("output").exists());

    let done = run(&format!("{name}\n\n"), "zone, drain");
    let log = String::from_utf8(done.stdout).unwrap();
    assert!(
        done.status.code() == Some(1) && log.starts_with("::stop-commands::") && log.contains("[pod-pending]"),
        "{log}"
    );
    let outputs = fs::read_to_string(at("output")).unwrap();
    let sarif = outputs.lines().find_map(|line| line.strip_prefix("sarif=")).unwrap();
    assert!(fs::read_to_string(sarif).unwrap().contains("\"ruleId\": \"pod-pending\""));
    assert!(fs::read_to_string(at("summary")).unwrap().starts_with("## Skewlab: the check fails"));
    assert!(!at("ran").exists());
}
