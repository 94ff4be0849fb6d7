//! `helm`, as version 4 behaves.

mod chart;
mod hooks;
mod install;
mod live;
mod operation;
mod printed;
mod ready;
mod report;
mod status;

use std::time::Duration;

use skewlab_api::Key;

pub(crate) use self::chart::{Chart, Reuse, Shelf};
pub(crate) use self::operation::{Operation, Settings, Wait};
use crate::{
    ParseError,
    flags::Args,
    session::{Failure, Outcome, Session},
    verb::{Effect, Operands, Parsed, Verb, action},
};

const WAITING: &str = "--wait[=watcher,legacy,hookOnly,true,false] --timeout= --no-hooks";
const SENDING: &str = "--wait-for-jobs --force-replace --force --force-conflicts --server-side[=true,false,auto]";
const REPLACING: &str = "--cleanup-on-fail --history-max=";
const RENDERING: &str = "-f|--values= --set= --set-string= --set-json= --set-file= --set-literal= --version= --repo= \
    --devel --dependency-update --skip-crds --skip-schema-validation --create-namespace --dry-run[=client,server,none]";
const DEPLOYING: &str = "--rollback-on-failure --atomic --take-ownership --hide-notes --disable-openapi-validation";
const REUSING: &str = "-i|--install --reuse-values --reset-values --reset-then-reuse-values";
const PRINTING: &str = "-s|--show-only= --include-crds --no-hooks --skip-tests --is-upgrade --kube-version= \
    -a|--api-versions= --validate";

pub(crate) const PROGRAM: Verb =
    Verb::new("helm", "Install charts").flags(&["-n|--namespace= --kube-context= --debug"]).subverbs(&[
        Verb::new("install", "Install a chart")
            .takes("NAME CHART", Operands::Other)
            .flags(&[WAITING, SENDING, RENDERING, DEPLOYING])
            .runs(Effect::Changes, |args| install::deploy(args, false)),
        Verb::new("upgrade", "Upgrade a release to a chart")
            .takes("NAME CHART", Operands::Other)
            .flags(&[WAITING, SENDING, REPLACING, RENDERING, DEPLOYING, REUSING])
            .runs(Effect::Changes, |args| install::deploy(args, true)),
        Verb::new("template", "Print what a chart renders")
            .takes("[NAME] CHART", Operands::Other)
            .flags(&[RENDERING, PRINTING])
            .runs(Effect::Reads, install::template),
        Verb::new("rollback", "Return a release to an earlier revision")
            .takes("NAME [REVISION]", Operands::Other)
            .flags(&[WAITING, SENDING, REPLACING])
            .runs(Effect::Changes, rollback),
        Verb::new("uninstall delete del un", "Delete a release and its objects")
            .takes("NAME...", Operands::Other)
            .flags(&[WAITING, "--ignore-not-found"])
            .runs(Effect::Changes, uninstall),
        Verb::new("test", "Run a release's test hooks")
            .takes("NAME", Operands::Other)
            .flags(&["--timeout="])
            .runs(Effect::Changes, test),
        Verb::new("list ls", "List the releases")
            .flags(&["-A|--all-namespaces -a|--all -q|--short"])
            .runs(Effect::Reads, report::list),
        Verb::new("status", "Show the state of a release")
            .takes("NAME", Operands::Other)
            .runs(Effect::Reads, report::status),
        Verb::new("history hist", "List a release's revisions")
            .takes("NAME", Operands::Other)
            .runs(Effect::Reads, report::history),
    ]);

fn settings(args: &Args) -> Result<Settings, ParseError> {
    let atomic = args.is_on("rollback-on-failure") || args.is_on("atomic");
    let wait = match args.value("wait") {
        Some("legacy") => Wait::Legacy,
        Some("watcher" | "true") => Wait::Watcher,
        _ if atomic => Wait::Watcher,
        _ => Wait::ForHooks,
    };
    Ok(Settings {
        is_helm_4: true,
        wait,
        wait_for_jobs: args.is_on("wait-for-jobs"),
        timeout: args.timeout()?.unwrap_or(Duration::from_secs(300)),
        atomic,
        cleans_up: args.is_on("cleanup-on-fail"),
        replaces: args.is_on("force-replace") || args.is_on("force"),
        no_hooks: args.is_on("no-hooks"),
        take_ownership: args.is_on("take-ownership"),
    })
}

fn failure(why: impl std::fmt::Display) -> Failure {
    Failure(format!("Error: {why}"))
}

fn finish(session: &mut Session, started: Result<Operation, String>) -> Result<(), String> {
    let mut operation = started?;
    loop {
        match operation.poll(session.cluster, &mut session.tools.releases) {
            Some(outcome) => return outcome,
            None => session.cluster.sleep(Duration::from_secs(1)),
        }
    }
}

fn rollback(args: &Args) -> Parsed {
    let (name, revision) = match &args.operands[..] {
        [name] => (name.clone(), None),
        [name, number] if let Ok(number) = number.parse() => (name.clone(), Some(number).filter(|number| *number > 0)),
        _ => return Err(ParseError::new("expected NAME, and at most a revision's number")),
    };
    let settings = settings(args)?;
    action(move |session| {
        let release = Key::new(session.namespace(), &name);
        let started = Operation::rollback(session.cluster, &mut session.tools.releases, &release, revision, settings);
        finish(session, started).map_err(failure)?;
        session.say("Rollback was a success! Happy Helming!");
        Ok(())
    })
}

fn test(args: &Args) -> Parsed {
    let ([name], settings) = (args.exactly(["NAME"])?, settings(args)?);
    action(move |session| {
        let release = Key::new(session.namespace(), &name);
        let started = Operation::test(session.cluster, &session.tools.releases, &release, settings);
        finish(session, started).map_err(failure)?;
        session.say(format!("NAME: {name}\nNAMESPACE: {}\nPhase: Succeeded", release.namespace));
        Ok(())
    })
}

fn uninstall(args: &Args) -> Parsed {
    let (names, settings, is_lenient) = (args.operands.clone(), settings(args)?, args.is_on("ignore-not-found"));
    if names.is_empty() {
        return Err(ParseError::new("\"helm uninstall\" requires at least 1 argument"));
    }
    action(move |session| {
        names.iter().try_for_each(|name| -> Outcome {
            let release = Key::new(session.namespace(), name);
            if !is_lenient || session.tools.releases.contains_key(&release) {
                let started = Operation::uninstall(session.cluster, &mut session.tools.releases, &release, settings);
                finish(session, started).map_err(failure)?;
            }
            session.say(format!("release {name:?} uninstalled"));
            Ok(())
        })
    })
}
