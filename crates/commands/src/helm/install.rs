//! `helm install`, `helm upgrade` and `helm template`.

use skewlab_api::{Key, json::Json};
use skewlab_manifest::{
    folder,
    rendering::{Object, Release, Rendered, SetAs, Values},
};

use super::{
    Operation, Reuse, Shelf,
    chart::{explain, source},
    failure, finish,
    hooks::is_hook,
    report, settings,
};
use crate::{
    ParseError,
    flags::Args,
    renderer,
    session::{DryRun, Outcome, Session},
    verb::{Parsed, action},
};

/// In the order in which Helm applies them, after the files.
const SETTERS: [(&str, SetAs); 5] = [
    ("set-json", SetAs::Json),
    ("set", SetAs::Typed),
    ("set-string", SetAs::String),
    ("set-file", SetAs::File),
    ("set-literal", SetAs::Literal),
];

/// The release as the line has it. Its chart is yet to be found, and its namespace to be filled in.
fn requested(args: &Args, name: &str, chart: &str) -> Release {
    let files = args.list("values").into_iter().map(|file| Values::File(folder::join("", &file)));
    let set = SETTERS.iter().flat_map(|(flag, how)| args.values(flag).map(|text| Values::Set(*how, text.into())));
    Release {
        name: name.into(),
        values: files.chain(set).collect(),
        skip_schema: args.is_on("skip-schema-validation"),
        ..Release::of(chart)
    }
}

fn located(shelf: Shelf, namespace: &str, release: &Release) -> Result<Release, String> {
    let path = &release.chart;
    let missing = || format!("path {path:?} not found. {}", Shelf::how_to_supply(path).english());
    Ok(Release { chart: shelf.find("", path).ok_or_else(missing)?, namespace: namespace.into(), ..release.clone() })
}

pub(super) fn deploy(args: &Args, upgrades: bool) -> Parsed {
    let ([name, path], settings) = (args.exactly(["NAME", "CHART"])?, settings(args)?);
    let requested =
        Release { include_crds: !args.is_on("skip-crds"), in_cluster: true, ..requested(args, &name, &path) };
    let ways =
        [("reset-values", Reuse::Nothing), ("reuse-values", Reuse::All), ("reset-then-reuse-values", Reuse::Given)];
    let reuse = ways.into_iter().find(|(flag, _)| args.is_on(flag)).map_or(Reuse::IfNoneGiven, |(_, reuse)| reuse);
    let (may_install, hides_notes) = (args.is_on("install"), args.is_on("hide-notes"));
    action(move |session| {
        let key = Key::new(session.namespace(), &name);
        let earlier = session.tools.releases.get(&key).filter(|_| upgrades).cloned();
        let installs = !upgrades || may_install && earlier.is_none();
        if upgrades && installs {
            session.say(format!("Release {name:?} does not exist. Installing it now."));
        }
        let frame = match (upgrades, installs) {
            (false, _) => "INSTALLATION FAILED: ",
            (true, false) => "UPGRADE FAILED: ",
            (true, true) => "",
        };
        let refused = |why| failure(format!("{frame}{why}"));
        let supplied = session.tools.charts.clone();
        let shelf = Shelf { files: session.files, supplied: &supplied };
        let mut release = located(shelf, &key.namespace, &requested).map_err(refused)?;
        if let Some((current, count)) = earlier.as_ref().and_then(|it| Some((it.current()?, it.revisions.len()))) {
            reuse.carry_over(current, count, &mut release);
        }
        if session.is_dry_run() {
            release.in_cluster = session.options.dry_run == DryRun::Server;
            let rendered =
                shelf.render(session.cluster, &Release { include_crds: false, ..release }).map_err(refused)?;
            return print(session, rendered, &Selection::default());
        }
        let chart = shelf.chart(session.cluster, &release).map_err(refused)?;
        if let Some(dependency) = chart.missing.first() {
            return Err(refused(explain(dependency)));
        }
        for note in &chart.notes {
            session.say(format!("WARNING: {}", note.english()));
        }
        let begin = if installs { Operation::install } else { Operation::upgrade };
        let started = begin(session.cluster, &mut session.tools.releases, &key, chart, settings);
        finish(session, started).map_err(refused)?;
        if !installs {
            session.say(format!("Release {name:?} has been upgraded. Happy Helming!"));
        }
        report::print_status(session, &name, !hides_notes)
    })
}

/// Which objects `helm template` prints.
#[derive(Default)]
struct Selection {
    /// From the chart's folder. All, if there are none.
    templates: Vec<String>,
    skips_hooks: bool,
    skips_tests: bool,
}

pub(super) fn template(args: &Args) -> Parsed {
    let (name, path) = match &args.operands[..] {
        [path] => ("release-name", path),
        [name, path] => (name.as_str(), path),
        _ => return Err(ParseError::new("expected CHART, with at most a NAME before it")),
    };
    let requested = Release {
        include_crds: args.is_on("include-crds"),
        is_upgrade: args.is_on("is-upgrade"),
        in_cluster: args.is_on("validate") || args.value("dry-run") == Some("server"),
        kube_version: args.value("kube-version").map(String::from),
        api_versions: args.list("api-versions"),
        ..requested(args, name, path)
    };
    let selection = Selection {
        templates: args.values("show-only").map(|template| folder::join("", template)).collect(),
        skips_hooks: args.is_on("no-hooks"),
        skips_tests: args.is_on("skip-tests"),
    };
    action(move |session| {
        let shelf = Shelf { files: session.files, supplied: &session.tools.charts };
        let release = located(shelf, session.namespace(), &requested).map_err(failure)?;
        let rendered = shelf.render(session.cluster, &release).map_err(failure)?;
        print(session, rendered, &selection)
    })
}

fn print(session: &mut Session, Rendered { mut objects, unrendered, .. }: Rendered, selection: &Selection) -> Outcome {
    if let Some(dependency) = unrendered.first() {
        return Err(failure(explain(dependency)));
    }
    let is_test = |object: &Object| object.value["metadata"]["annotations"]["helm.sh/hook"].text().contains("test");
    objects.retain(|it| !(selection.skips_hooks && is_hook(&it.value) || selection.skips_tests && is_test(it)));
    let mut shown = Vec::new();
    for template in &selection.templates {
        let is_its =
            |object: &&Object| source(object).and_then(|it| it.split_once('/')).is_some_and(|(_, it)| it == template);
        let count = shown.len();
        shown.extend(objects.iter().filter(is_its).cloned());
        if shown.len() == count {
            return Err(failure(format!("could not find template {template} in chart")));
        }
    }
    let shown = if selection.templates.is_empty() { objects } else { shown };
    if !shown.is_empty() {
        session.print(&format!("---\n{}", renderer::print(&shown)));
    }
    Ok(())
}
