//! What the paths on a command line stand for: one cluster, or one for each environment of a repository.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use skewlab_api::schema::pod_spec_path;
use skewlab_commands::{quote, renderer, repository};
use skewlab_manifest::rendering::{
    Environment, Fault, Files, Job, Object, Options, Tool, as_text, is_archive, is_followed,
};
use skewlab_manifest::{Deploy, Diagnostic, Manifests, Purpose, Source, folder};

use super::{
    Rendering,
    disk::{Disk, Layers},
    unreadable,
};

/// How many files a message names.
const MOST_NAMED: usize = 3;

/// A file that is read as it is, with its real path.
type PlainFile = (Arc<Source>, Option<PathBuf>);

/// What one argument adds to a cluster.
#[derive(Clone)]
enum Part {
    /// A file that is read as it is. The path is its real one, by which it is read only once.
    Plain(Arc<Source>, Option<PathBuf>),
    /// In a folder, which the user has called so.
    Found(Environment, String, PathBuf),
}

pub struct Environments {
    disk: Disk,
    deploy: Deploy,
    /// Those of the arguments that are one thing each. They go into every cluster.
    shared: Vec<Part>,
    /// With their names.
    choices: Vec<(String, Part)>,
    notices: Vec<Diagnostic>,
}

fn source(name: String, bytes: Vec<u8>) -> Source {
    if is_archive(&name) {
        return Source::new(&name, as_text(&name, &bytes));
    }
    // A dump may be most of the memory in use, so its bytes become the text without a copy.
    let mut text =
        String::from_utf8(bytes).unwrap_or_else(|other| encoding_rs::UTF_8.decode(other.as_bytes()).0.into());
    text.drain(..if text.starts_with('\u{feff}') { 3 } else { 0 });
    Source::new(name, text)
}

impl Environments {
    pub fn of(paths: &[PathBuf], stdin_name: &str, flags: &Rendering) -> Result<Self, Diagnostic> {
        let disk = Disk::of(paths, &flags.paths()).map_err(|error| unreadable(Path::new("."), error))?;
        let (deploy, (shared, choices, notices)) = (flags.deploy(&disk)?, Default::default());
        let mut all = Self { disk, deploy, shared, choices, notices };
        for path in paths {
            all.add(path, stdin_name)?;
        }
        all.part_overlays();
        if let Some(wanted) = &flags.environment {
            all.choose(wanted)?;
        }
        Ok(all)
    }

    fn add(&mut self, given: &Path, stdin_name: &str) -> Result<(), Diagnostic> {
        let name = given.file_name().unwrap_or_default().to_string_lossy();
        let stands_for_folder =
            given.is_file() && (name == "Chart.yaml" || repository::KUSTOMIZATIONS.contains(&&*name));
        let is_packed = given.is_file() && [".tgz", ".tar.gz"].iter().any(|ending| name.ends_with(ending));
        if !given.is_dir() && !stands_for_folder && !is_packed {
            let bytes = self.disk.bytes_of(given).map_err(|error| unreadable(given, error))?;
            let name = if given == Path::new("-") { stdin_name.into() } else { given.to_string_lossy().into() };
            self.shared.push(Part::Plain(source(name, bytes).into(), given.canonicalize().ok()));
            return Ok(());
        }
        let own = self.disk.path_of(given).map_err(|error| unreadable(given, error))?;
        let path = if stands_for_folder { folder::join(&own, "..") } else { own };
        let found = match repository::tool_of(&self.disk, &path) {
            Some(tool) => vec![Environment { path: path.clone(), tool }],
            None => self.discover(given, &path)?,
        };
        let part = |environment| Part::Found(environment, path.clone(), given.into());
        match <[_; 1]>::try_from(found) {
            Ok([only]) => self.shared.push(part(only)),
            Err(several) => self.choices.extend(several.into_iter().map(|it| (self.disk.name_of(&it.path), part(it)))),
        }
        Ok(())
    }

    fn discover(&mut self, given: &Path, path: &str) -> Result<Vec<Environment>, Diagnostic> {
        let refusal = |Fault { message, hint, .. }| Diagnostic { hint, ..Diagnostic::error(message) };
        let found = renderer::discover(&self.disk, path).map_err(refusal)?;
        let (count, named) = (found.passed_over.len(), found.passed_over.iter().take(MOST_NAMED));
        let names = Vec::from_iter(named.map(|path| self.disk.name_of(path))).join(", ");
        let others = match count {
            0 => None,
            1 => Some(format!("1 file that nothing deploys: {names}")),
            2..=MOST_NAMED => Some(format!("{count} files that nothing deploys: {names}")),
            _ => Some(format!("{count} files that nothing deploys: {names} and {} more", count - MOST_NAMED)),
        };
        if found.environments.is_empty() {
            let why = others.map_or("no .yaml, .yml, .json or .tf file".into(), |others| format!("only {others}"));
            return Err(unreadable(given, format!("the folder has {why}")));
        }
        self.notices.extend(others.map(|others| Diagnostic::notice(format!("passed over {others}"))));
        Ok(found.environments)
    }

    /// Overlays of the same workloads are environments, even if each is an argument, as `overlays/*` makes them.
    fn part_overlays(&mut self) {
        let overlay = |part: &Part| match part {
            Part::Found(Environment { path, tool: Tool::Kustomize }, ..) => Some(path.clone()),
            _ => None,
        };
        let overlays = BTreeSet::from_iter(self.shared.iter().filter_map(overlay));
        let mut users = BTreeMap::<_, BTreeSet<_>>::new();
        for path in overlays.iter().filter(|_| overlays.len() > 1) {
            let built = renderer::render(&self.disk, &Job::Kustomization(path.clone()), &Options::default());
            for Object { value, place, .. } in built.unwrap_or_default().objects {
                if is_followed(&value) || value["kind"].as_str().and_then(pod_spec_path).is_some() {
                    users.entry(place.file).or_default().insert(path);
                }
            }
        }
        for path in BTreeSet::from_iter(users.into_values().filter(|users| users.len() > 1).flatten()) {
            let part = self.shared.extract_if(.., |part| overlay(part).as_ref() == Some(path)).last();
            self.choices.extend(part.map(|part| (self.disk.name_of(path), part)));
        }
    }

    /// By its name, or by its path from the folder that it was found in.
    fn choose(&mut self, wanted: &str) -> Result<(), Diagnostic> {
        let is_wanted = |part: &Part| {
            let Part::Found(Environment { path, .. }, folder, _) = part else { return false };
            *path == folder::join(folder, wanted) || self.disk.path_of(Path::new(wanted)).is_ok_and(|it| it == *path)
        };
        match self.choices.iter().position(|(_, part)| is_wanted(part)) {
            Some(index) => self.shared.push(self.choices.swap_remove(index).1),
            None if self.shared.iter().any(is_wanted) => {}
            None => return Err(self.which(format!("there is no environment {wanted}"))),
        }
        self.choices.clear();
        Ok(())
    }

    fn which(&self, message: String) -> Diagnostic {
        let flags = self.choices.iter().map(|(name, _)| format!("\n    --environment {}", quote(name)));
        let hint = (!self.choices.is_empty()).then(|| format!("Say which:{}", String::from_iter(flags)));
        Diagnostic { hint, ..Diagnostic::error(message) }
    }

    pub fn the_one(&self, seed: Option<u64>) -> Result<Manifests, Diagnostic> {
        // A folder that is itself Terraform's root module stands for that, as one with a kustomization does.
        let is_root_module = |(_, part): &&(String, Part)| match part {
            Part::Found(Environment { path, tool: Tool::None(files) }, given, _) if path == given => {
                files.iter().any(|file| file.ends_with(".tf") && folder::join(file, "..") == *path)
            }
            _ => false,
        };
        if let [(name, part)] = Vec::from_iter(self.choices.iter().filter(is_root_module))[..] {
            let others = self.choices.iter().map(|(other, _)| other.as_str()).filter(|other| other != name);
            let others = Vec::from_iter(others).join(", ");
            let notice = Diagnostic::notice(format!("this is the Terraform of {name}, without {others}"))
                .with_hint("To play one of those, name it with --environment.");
            return self.read(Some(part), &[&self.notices[..], &[notice]].concat(), seed);
        } else if !self.choices.is_empty() {
            return Err(self.which(format!("there are {} environments, which are never mixed", self.choices.len())));
        }
        self.read(None, &self.notices, seed)
    }

    /// Each with its name, which is empty if there is just one. Helm's flags go to those that are charts.
    pub fn each(&self, seed: Option<u64>) -> Result<Vec<(String, Manifests)>, Diagnostic> {
        if self.choices.is_empty() {
            return Ok(vec![(String::new(), self.the_one(seed)?)]);
        }
        let mut notices = &self.notices[..];
        let read = |(name, part): &(String, Part)| {
            Ok((name.clone(), self.read(Some(part), std::mem::take(&mut notices), seed)?))
        };
        self.choices.iter().map(read).collect()
    }

    fn read(&self, choice: Option<&Part>, notices: &[Diagnostic], seed: Option<u64>) -> Result<Manifests, Diagnostic> {
        let is_chart = |part: &Part| matches!(part, Part::Found(Environment { tool: Tool::Helm, .. }, ..));
        let (mut sources, mut seen, mut deploy) = (Vec::new(), BTreeSet::new(), self.deploy.clone());
        let parts = || self.shared.iter().chain(choice);
        if !parts().any(is_chart) && self.choices.iter().any(|(_, part)| is_chart(part)) {
            (deploy.release_name, deploy.values, deploy.set) = Default::default();
        }
        for part in parts() {
            let plain = match part {
                Part::Plain(source, real) => vec![(source.clone(), real.clone())],
                Part::Found(Environment { tool: Tool::None(files), .. }, folder, given) => {
                    self.plain(files, folder, given)?
                }
                Part::Found(Environment { path, .. }, ..) => {
                    deploy.paths.extend((!deploy.paths.contains(path)).then(|| path.clone()));
                    continue;
                }
            };
            let is_new = |(_, real): &PlainFile| real.clone().is_none_or(|real| seen.insert(real));
            sources.extend(plain.into_iter().filter(is_new).map(|(source, _)| source));
        }
        if deploy.namespace.is_some() && deploy.paths.is_empty() && self.choices.is_empty() {
            return Err(Diagnostic::error("--namespace is for a chart or a kustomization, and no path is one"));
        }
        let arguments = Source { purpose: Purpose::Deploy(deploy.clone()), ..Source::new("<arguments>", "") };
        sources.extend((deploy != Deploy::default()).then(|| arguments.into()));
        let mut manifests = self.rendered(sources, seed);
        manifests.diagnostics.extend_from_slice(notices);
        Ok(manifests)
    }

    fn plain(&self, paths: &[String], folder: &str, given: &Path) -> Result<Vec<PlainFile>, Diagnostic> {
        let file = |path: &String| {
            // A module of Terraform's may lie outside the folder.
            let inside = pathdiff::diff_paths(path, folder).unwrap_or(path.into()).to_string_lossy().replace('\\', "/");
            let name = given.join(&inside);
            let bytes = self.disk.read(path).map_err(|why| unreadable(&name, why))?;
            Ok((inside, source(name.to_string_lossy().into(), bytes.to_vec())))
        };
        let sources = repository::as_sources(paths.iter().map(file).collect::<Result<_, Diagnostic>>()?);
        Ok(sources.into_iter().map(Arc::new).zip(paths.iter().map(|path| self.disk.resolve(path).ok())).collect())
    }

    /// The files that rendering reads become sources, so that positions, fixes and links can be in them.
    fn rendered(&self, mut sources: Vec<Arc<Source>>, seed: Option<u64>) -> Manifests {
        let manifests = skewlab_manifest::read_shared(&sources);
        if !manifests.needs_rendering() {
            return manifests;
        }
        let files = Layers { held: repository::files_of(&manifests), disk: &self.disk };
        let build = repository::build(&manifests, &files, seed);
        let file = |path: &String| {
            let text = as_text(path, &self.disk.read(path).ok()?);
            Some(Source { purpose: Purpose::File(path.clone()), ..Source::new(self.disk.name_of(path), text) }.into())
        };
        let end = sources.iter().take_while(|source| !matches!(source.purpose, Purpose::Deploy(_))).count();
        sources.splice(end..end, build.read.iter().filter(|path| !files.held.is_file(path)).filter_map(file));
        skewlab_manifest::read_shared(&sources).with_build(build)
    }
}
