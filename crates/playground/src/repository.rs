//! A folder in the page: opening it, choosing what of it is deployed, and what is rendered from it.

use skewlab_commands::{renderer, repository};
use skewlab_manifest::edit;
use skewlab_manifest::folder::{self, Files};
use skewlab_manifest::rendering::{self, Memory, Tool};
use skewlab_manifest::{Deploy, Manifests, Scenario, Source, parse_value, read_text};
use skewlab_phrase::{Phrase, phrase};
use skewlab_view::{Environment, File, Opened, Problem, Repository};

/// How many paths an environment's name lists.
const MOST_NAMED: usize = 3;

fn fault(fault: rendering::Fault) -> Phrase {
    Phrase::verbatim(fault.message)
}

fn unwritable(_: edit::EditError) -> Phrase {
    phrase!("edit-unreadable")
}

/// The text that a folder opens as: alone, or added to `before`, whose `manifests` these are.
pub fn open(name: &str, files: Vec<File>, before: Option<(&str, &Manifests)>) -> Result<Opened, Phrase> {
    let files = Files::from_iter(files.into_iter().map(|File { name, text }| (name, text)));
    let memory = Memory::of(&files);
    let found = renderer::discover(&memory, "").map_err(fault)?;
    let (text, passed_over) = (before.map_or("", |(text, _)| text), found.passed_over.len());
    let opened = |text| Opened { text, passed_over };
    let only = match &found.environments[..] {
        [] => return Err(phrase!("repository-is-empty", name = name)),
        [only] => Some(only),
        _ => None,
    };
    // Steps and node groups are edited in the scenario's own text.
    if let Some(Tool::None(paths)) = only.map(|environment| &environment.tool)
        && paths.iter().any(|path| path.ends_with(".tf") || files[path].contains("skewlab/v1"))
        && !files.values().any(|text| text.contains("fluxcd.io/") || text.contains("kind: Application"))
    {
        let own = before.map(|(text, _)| Source::new("scenario.yaml", text));
        let sources = paths.iter().map(|path| (path.clone(), Source::new(path, &files[path])));
        let sources = own.into_iter().chain(repository::as_sources(sources.collect()));
        return Ok(opened(edit::join(&Vec::from_iter(sources))));
    }

    let Scenario { deploy, files: mut all, .. } = before.and_then(|(_, it)| it.scenario.clone()).unwrap_or_default();
    let mut deploy = deploy.unwrap_or_default();
    let lacks_a_part = before.is_some_and(|(_, manifests)| !manifests.unrendered.is_empty());
    let top = if all.is_empty() && !lacks_a_part { "" } else { name };
    match only {
        // A chart goes by the name in its Chart.yaml, and a base or a repository by its folder's.
        _ if lacks_a_part => {
            let about = files.get("Chart.yaml").and_then(|text| parse_value(text).ok());
            deploy
                .charts
                .insert(about.as_ref().and_then(|about| about["name"].as_str()).unwrap_or(name).into(), top.into());
        }
        Some(only) => deploy.paths.extend(paths_of(&memory, only).iter().map(|path| folder::join(top, path))),
        None => {}
    }
    all.extend(files.into_iter().map(|(path, text)| (folder::join(top, &path), text)));
    edit::set_repository(text, Some(&deploy), &all).map(opened).map_err(unwritable)
}

/// What stands for an environment in `spec.deploy`: its folder, unless it has files from elsewhere too.
fn paths_of(files: &Memory, environment: &rendering::Environment) -> Vec<String> {
    match &environment.tool {
        Tool::None(paths) if repository::environment_at(files, &environment.path).as_ref() != Ok(environment) => {
            paths.clone()
        }
        _ => vec![environment.path.clone()],
    }
}

/// Loose files as one text. Added to a repository, one that holds no objects is a file of it, as values are.
pub fn join(files: Vec<File>) -> String {
    let has_repository = files.first().is_some_and(|first| {
        first.text.contains("deploy") && files.len() > 1 && read_text(&first.text).deploy().is_some()
    });
    let holds_objects = |file: &File| file.text.contains("apiVersion") || file.name.contains(".tf");
    let (own, data): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| !has_repository || holds_objects(file));
    let text = edit::join(&Vec::from_iter(own.into_iter().map(|File { name, text }| Source::new(name, text))));
    data.iter().fold(text, |text, file| edit::set_file(&text, &file.name, &file.text).unwrap_or(text))
}

/// The renderer's hints speak of the command line's flag.
pub fn say_how_to_supply(manifests: &Manifests, problems: &mut [Problem]) {
    let is_missing =
        |problem: &&mut Problem| manifests.unrendered.iter().any(|part| part.diagnostic.message == problem.message);
    for hint in problems.iter_mut().filter(is_missing).filter_map(|problem| problem.hint.as_mut()) {
        if hint.contains("--chart") {
            *hint += " In this page, drop what it brings on Add instead.";
        }
    }
}

pub fn describe(manifests: &Manifests) -> Option<Repository> {
    let (deploy, files) = (manifests.deploy()?, &manifests.scenario.as_ref()?.files);
    let read = Vec::from_iter(manifests.build().into_iter().flat_map(|build| build.read.iter().cloned()));
    let top = deploy.paths.last().map(|path| folder::join("", path));
    let usual = ["values.yaml", "Chart.yaml"].into_iter().chain(repository::KUSTOMIZATIONS);
    let usual = top.iter().flat_map(|top| usual.clone().map(|name| folder::join(top, name)));
    let inside = read.iter().filter(|path| top.as_ref().is_some_and(|top| path.starts_with(top))).cloned();
    let main_file =
        deploy.values.last().cloned().into_iter().chain(usual).chain(inside).find(|it| files.contains_key(it));
    let names = deploy.paths.iter().map(|path| name_of(files, &folder::join("", path))).chain(deploy.values.clone());
    let mut names = Vec::from_iter(names);
    if names.len() > MOST_NAMED {
        names.splice(MOST_NAMED.., ["…".into()]);
    }
    let name = names.join(" + ");
    let asks = deploy.paths.is_empty() && deploy.charts.is_empty();
    Some(Repository { name, asks, main_file, read })
}

/// The top folder's name is not known, but a chart has its own.
fn name_of(files: &Files, path: &str) -> String {
    let chart = || Some(parse_value(files.get("Chart.yaml")?).ok()?["name"].as_str()?.to_owned());
    if path.is_empty() { chart().unwrap_or_else(|| ".".into()) } else { path.into() }
}

/// All that could be deployed. A chart comes by itself, and with each other values file in its folder.
pub fn environments(manifests: &Manifests) -> Result<Vec<Environment>, Phrase> {
    let Some(Scenario { files, .. }) = &manifests.scenario else { return Ok(Vec::new()) };
    let found = renderer::discover(&Memory::of(files), "").map_err(fault)?;
    let mut all = Vec::new();
    for rendering::Environment { path, tool } in found.environments {
        let is_values = |name: &String| {
            name.contains("values")
                && name.ends_with(".yaml")
                && name != "values.yaml"
                && !name.contains("templates/")
                && !name.contains("charts/")
        };
        let names =
            folder::under(files, &path).map(|(name, _)| name).filter(|name| tool == Tool::Helm && is_values(name));
        let values = Vec::from_iter(names.map(|name| Some(folder::join(&path, &name))));
        let tool = match tool {
            Tool::Helm => "Helm",
            Tool::Kustomize => "Kustomize",
            Tool::None(_) => "",
        };
        let environment =
            |values| Environment { name: name_of(files, &path), path: path.clone(), tool: tool.into(), values };
        all.extend([None].into_iter().chain(values).map(environment));
    }
    Ok(all)
}

/// The text with this environment deployed in place of the present one.
pub fn choose(text: &str, environment: &Environment) -> Result<String, Phrase> {
    let manifests = read_text(text);
    let (files, Scenario { deploy, steps, files: texts, .. }) =
        (repository::files_of(&manifests), manifests.scenario.unwrap_or_default());
    let old = deploy.unwrap_or_default();
    let found = renderer::discover(&files, "").map_err(fault)?.environments;
    let found = found.iter().find(|it| it.path == environment.path).ok_or_else(|| phrase!("edit-not-found"))?;
    let paths = paths_of(&files, found);
    let plain_files = |paths: &[String]| {
        let tools = paths.iter().filter_map(|path| repository::environment_at(&files, path).ok()).map(|it| it.tool);
        let plain = tools.flat_map(|tool| if let Tool::None(paths) = tool { paths } else { Vec::new() });
        Files::from_iter(plain.filter_map(|path| Some((path.clone(), texts.get(&path)?.clone()))))
    };
    let (before, after) = (plain_files(&old.paths), plain_files(&paths));
    // What Helm is told goes only for the chart that it was written for.
    let is_same = old.paths.iter().any(|path| folder::join("", path) == environment.path);
    let kept = if is_same { old } else { Deploy { charts: old.charts, ..Deploy::default() } };
    let deploy = Deploy { paths, values: Vec::from_iter(environment.values.clone()), ..kept };
    let text = edit::set_deploy(text, &deploy).map_err(unwritable)?;
    edit::swap_terraform(&text, steps.first().map(|step| step.run.as_str()), &before, &after).map_err(unwritable)
}

pub fn rendered_text(manifests: &Manifests) -> String {
    manifests.build().map(|build| renderer::print_with_sources(&build.objects)).unwrap_or_default()
}
