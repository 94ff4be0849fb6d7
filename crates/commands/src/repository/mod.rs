//! The part of a scenario's start that comes from a repository: `spec.deploy`, and what Flux and Argo CD add to it.

mod rewrite;

use std::rc::Rc;

use serde_json::Value;
use skewlab_api::{json::Json, schema::catalogue, sorting::Sort};
use skewlab_manifest::rendering::{
    Build, Environment, Fault, Files, Job, Memory, Object, Options, Place, Recorder, Rendered, Tool, is_archive,
    is_followed,
};
use skewlab_manifest::{Deploy, Manifests, Purpose, Source, folder, parse_values};
use skewlab_sim::FIXED_START;

pub use self::rewrite::{Rewritten, rewrite};
use crate::renderer;

/// The names that Kustomize looks for.
pub const KUSTOMIZATIONS: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/// The manifests, with all that is rendered from the Scenario's own files. `seed` overrides the scenario's.
pub fn rendered(manifests: Rc<Manifests>, seed: Option<u64>) -> Rc<Manifests> {
    if !manifests.needs_rendering() {
        return manifests;
    }
    let build = build(&manifests, &files_of(&manifests), seed);
    Rc::unwrap_or_clone(manifests).with_build(build).into()
}

pub fn files_of(manifests: &Manifests) -> Memory {
    manifests.scenario.as_ref().map(|scenario| Memory::of(&scenario.files)).unwrap_or_default()
}

/// Renders what the manifests deploy. They are as they were read.
pub fn build(manifests: &Manifests, files: &dyn Files, seed: Option<u64>) -> Build {
    build_of(manifests, &manifests.deploy().cloned().unwrap_or_default(), files, seed)
}

/// The same, with this in place of their own `deploy`.
pub fn build_of(manifests: &Manifests, deploy: &Deploy, files: &dyn Files, seed: Option<u64>) -> Build {
    let seed = seed.or(manifests.scenario.as_ref().map(|scenario| scenario.seed)).unwrap_or(1);
    let mut options = Options { seed, now: FIXED_START.seconds(), charts: deploy.charts.clone(), ..Options::default() };
    options.charts.values_mut().for_each(|path| *path = folder::join("", path));
    let mut builder = Builder { files: Recorder::new(files), deploy, options, build: Build::default() };
    let fault = builder.deploy().and_then(|()| builder.follow(manifests)).err();
    Build { fault, read: builder.files.into_paths(), ..builder.build }
}

/// The tool that a path asks for by itself. `None` for plain files, and for a folder that has to be looked through.
pub fn tool_of(files: &dyn Files, path: &str) -> Option<Tool> {
    if kustomization_in(files, path).is_some() {
        return Some(Tool::Kustomize);
    }
    (files.is_file(&folder::join(path, "Chart.yaml")) || is_archive(path) && files.is_file(path)).then_some(Tool::Helm)
}

pub fn kustomization_in(files: &dyn Files, path: &str) -> Option<String> {
    KUSTOMIZATIONS.iter().map(|name| folder::join(path, name)).find(|file| files.is_file(file))
}

/// The environment that a path of `spec.deploy` stands for.
pub fn environment_at(files: &dyn Files, path: &str) -> Result<Environment, Fault> {
    let path = folder::join("", path);
    if let Some(tool) = tool_of(files, &path) {
        return Ok(Environment { path, tool });
    }
    if files.is_file(&path) {
        return Ok(Environment { tool: Tool::None(vec![path.clone()]), path });
    }
    let shown = if path.is_empty() { "." } else { &path };
    files.under(&path).map_err(|why| Fault::new(format!("cannot read {shown}: {why}")))?;
    let mut found = renderer::discover(files, &path)?.environments;
    match (found.iter().position(|environment| environment.path == path), found.len()) {
        (Some(index), _) => Ok(found.swap_remove(index)),
        (None, 1) => Ok(found.remove(0)),
        (None, 0) => Err(Fault::new(format!("{shown} holds nothing that can be deployed"))),
        (None, count) => {
            let names = Vec::from_iter(found.iter().map(|environment| environment.path.as_str())).join(", ");
            Err(Fault::new(format!("{shown} holds {count} environments")).with_hint(format!("Name one: {names}.")))
        }
    }
}

/// Which of an environment's plain files, each a path with its text, are for steps to read: Terraform, and the charts
/// and data that come with that or with a Scenario.
fn for_steps(files: &[(&str, &str)]) -> Vec<bool> {
    let has_steps = files.iter().any(|(path, text)| path.contains(".tf") || text.contains("kind: Scenario"));
    let marks = || KUSTOMIZATIONS.into_iter().chain(["Chart.yaml"]);
    let packages =
        Vec::from_iter(files.iter().filter_map(|(path, _)| marks().find_map(|mark| path.strip_suffix(mark))));
    let is_for_steps = |(path, text): &(&str, &str)| {
        let names_a_version = |line: &str| line.trim_start_matches(['{', '"', ' ', '-']).starts_with("apiVersion");
        path.contains(".tf") || packages.iter().any(|it| path.starts_with(it)) || !text.lines().any(names_a_version)
    };
    files.iter().map(|file| has_steps && is_for_steps(file)).collect()
}

/// An environment's plain files as sources, each with its path from the folder that steps run in. Terraform takes its
/// own files when it is read.
pub fn as_sources(files: Vec<(String, Source)>) -> Vec<Source> {
    let texts = Vec::from_iter(files.iter().map(|(path, source)| (path.as_str(), source.text.as_str())));
    let (has_terraform, for_steps) = (texts.iter().any(|(path, _)| path.contains(".tf")), for_steps(&texts));
    let source = |((path, source), is_for_steps): ((String, Source), bool)| match is_for_steps && !has_terraform {
        true => Source { purpose: Purpose::File(path), ..source },
        false => source,
    };
    files.into_iter().zip(for_steps).map(source).collect()
}

struct Builder<'b> {
    files: Recorder<'b>,
    deploy: &'b Deploy,
    options: Options,
    build: Build,
}

impl Builder<'_> {
    fn deploy(&mut self) -> Result<(), Fault> {
        let (mut has_chart, mut plain) = (false, Vec::new());
        for path in &self.deploy.paths {
            let Environment { path, tool } = environment_at(self.files.files, path)?;
            has_chart |= tool == Tool::Helm;
            match tool {
                Tool::Helm => self.render(&Job::Chart(self.deploy.release(&path)))?,
                Tool::Kustomize => self.render(&Job::Kustomization(path))?,
                Tool::None(files) => plain.extend(files),
            }
        }
        self.read(&plain)?;
        if self.deploy.speaks_to_helm() && !has_chart {
            return Err(Fault::new("values and a release's name are for a chart, and no path is one")
                .with_hint("A chart's folder has a Chart.yaml. A HelmRelease or an Application has its own values."));
        }
        if let Some(namespace) = &self.deploy.namespace {
            self.build.objects.iter_mut().for_each(|object| put_in_namespace(&mut object.value, namespace));
        }
        self.build.deployed = self.build.objects.len();
        Ok(())
    }

    fn render(&mut self, job: &Job) -> Result<(), Fault> {
        let Rendered { mut objects, unrendered, warnings, .. } = renderer::render(&self.files, job, &self.options)?;
        objects.order_by_key(|object| object.stage);
        self.build.objects.extend(objects);
        self.build.unrendered.extend(unrendered);
        self.build.warnings.extend(warnings);
        Ok(())
    }

    fn read(&mut self, paths: &[String]) -> Result<(), Fault> {
        let text = |path: &String| {
            let text = self.files.files.text(path).map_err(|why| Fault::new(format!("cannot read {path}: {why}")))?;
            Ok((path.clone(), text))
        };
        let files = paths.iter().map(text).collect::<Result<Vec<_>, Fault>>()?;
        let for_steps = for_steps(&Vec::from_iter(files.iter().map(|(path, text)| (path.as_str(), text.as_str()))));
        for ((path, text), _) in files.iter().zip(for_steps).filter(|(_, is_for_steps)| !is_for_steps) {
            _ = self.files.read(path);
            let values = parse_values(path, text).map_err(|error| Fault {
                place: error.span.map(|span| Place::line(path, span.line, span.column)),
                message: error.message,
                hint: error.hint,
            })?;
            let object = |(document, value)| Object::new(value, Place::field(path, document, ""));
            self.build.objects.extend(values.into_iter().enumerate().map(object));
        }
        Ok(())
    }

    fn follow(&mut self, manifests: &Manifests) -> Result<(), Fault> {
        let own = manifests.documents.iter().filter(|document| !document.is_dumped()).map(|document| &*document.value);
        if !own.chain(self.build.objects.iter().map(|object| &object.value)).any(is_followed) {
            return Ok(());
        }
        let own = manifests
            .documents
            .iter()
            .filter(|document| document.parts(&["metadata.uid"])["metadata"]["uid"].is_null());
        let objects = own.map(|document| manifests.object(document)).chain(self.build.objects.iter().cloned());
        self.render(&Job::Follow(objects.collect()))?;

        // What they have changed takes the place of what was built.
        let followed = self.build.objects.split_off(self.build.deployed);
        self.build.objects.retain(|built| !followed.iter().any(|later| is_same(&built.value, &later.value)));
        self.build.deployed = self.build.objects.len();
        self.build.objects.extend(followed);
        Ok(())
    }
}

fn put_in_namespace(object: &mut Value, namespace: &str) {
    let is_global = catalogue::find(&object["kind"].text()).is_some_and(|kind| !kind.namespaced);
    if !is_global && object["metadata"].is_object() && object["metadata"]["namespace"].text().is_empty() {
        object["metadata"]["namespace"] = namespace.into();
    }
}

/// Whether two values are of one object.
fn is_same(one: &Value, other: &Value) -> bool {
    let namespace = |object: &Value| object["metadata"]["namespace"].text_or("default");
    let group = |object: &Value| object["apiVersion"].text().split('/').next().map(String::from);
    one["kind"] == other["kind"]
        && one["metadata"]["name"] == other["metadata"]["name"]
        && namespace(one) == namespace(other)
        && group(one) == group(other)
}
