//! `helm`, as version 3 behaves, for charts whose templates are already rendered.

mod chart;
mod hooks;
mod operation;
mod ready;
mod report;

use std::time::Duration;

use skewlab_api::Key;
use skewlab_phrase::phrase;

pub(crate) use self::chart::Chart;
pub(crate) use self::operation::{Operation, Settings};
use crate::{
    ParseError,
    flags::Args,
    session::{Failure, Outcome, Session},
    verb::{Effect, Operands, Parsed, Verb, action},
};

const WAITING: &str = "--wait --wait-for-jobs --timeout= --no-hooks";
const DEPLOYING: &str = "--atomic --take-ownership --create-namespace --version= -f|--values= --set= --set-string=";

pub(crate) const PROGRAM: Verb =
    Verb::new("helm", "Install charts whose templates are already rendered").flags(&["-n|--namespace="]).subverbs(&[
        Verb::new("install", "Install a chart")
            .takes("NAME CHART", Operands::Other)
            .flags(&[WAITING, DEPLOYING])
            .runs(Effect::Changes, |args| deploy(args, false)),
        Verb::new("upgrade", "Upgrade a release to a chart")
            .takes("NAME CHART", Operands::Other)
            .flags(&[WAITING, DEPLOYING, "-i|--install --reuse-values --reset-values"])
            .runs(Effect::Changes, |args| deploy(args, true)),
        Verb::new("rollback", "Return a release to an earlier revision")
            .takes("NAME [REVISION]", Operands::Other)
            .flags(&[WAITING])
            .runs(Effect::Changes, rollback),
        Verb::new("uninstall delete del un", "Delete a release and its objects")
            .takes("NAME...", Operands::Other)
            .flags(&["--wait --timeout= --no-hooks"])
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
    Ok(Settings {
        wait: args.is_on("wait"),
        wait_for_jobs: args.is_on("wait-for-jobs"),
        timeout: args.timeout()?.unwrap_or(Duration::from_secs(300)),
        atomic: args.is_on("atomic"),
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

fn deploy(args: &Args, upgrades: bool) -> Parsed {
    let ([name, path], settings) = (args.exactly(["NAME", "CHART"])?, settings(args)?);
    let (may_install, has_values) =
        (args.is_on("install"), ["values", "set", "set-string"].iter().any(|flag| args.value(flag).is_some()));
    action(move |session| {
        let release = Key::new(session.namespace(), &name);
        let installs = !upgrades || may_install && !session.tools.releases.contains_key(&release);
        if upgrades && installs {
            session.say(format!("Release {name:?} does not exist. Installing it now."));
        }
        let frame = match (upgrades, installs) {
            (false, _) => "INSTALLATION FAILED: ",
            (true, false) => "UPGRADE FAILED: ",
            (true, true) => "",
        };
        let refused = |why| failure(format!("{frame}{why}"));
        let found = Chart::find(session.files, "", &path)
            .ok_or_else(|| format!("path {path:?} not found. {}", Chart::how_to_supply(&path).english()));
        let chart = found.and_then(|folder| Chart::read(session.files, &folder, &release)).map_err(refused)?;
        for note in chart.notes.iter().cloned().chain(has_values.then(|| phrase!("assumed-helm-values"))) {
            session.say(format!("WARNING: {}", note.english()));
        }
        let started = if installs { Operation::install } else { Operation::upgrade }(
            session.cluster,
            &mut session.tools.releases,
            &release,
            chart,
            settings,
        );
        finish(session, started).map_err(refused)?;
        if !installs {
            session.say(format!("Release {name:?} has been upgraded. Happy Helming!"));
        }
        report::print_status(session, &name)
    })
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
    let (names, settings) = (args.operands.clone(), settings(args)?);
    if names.is_empty() {
        return Err(ParseError::new("\"helm uninstall\" requires at least 1 argument"));
    }
    action(move |session| {
        names.iter().try_for_each(|name| -> Outcome {
            let release = Key::new(session.namespace(), name);
            let started = Operation::uninstall(session.cluster, &mut session.tools.releases, &release, settings);
            finish(session, started).map_err(failure)?;
            session.say(format!("release {name:?} uninstalled"));
            Ok(())
        })
    })
}
