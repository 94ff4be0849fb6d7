//! A kustomization among the scenario's files, for `-k` and `kubectl kustomize`.

use skewlab_manifest::rendering::{Build, Files, Job, Memory, Options, Rendered};
use skewlab_manifest::{Manifests, Purpose, Source, folder};

use crate::{
    renderer,
    session::{Failure, Outcome, Session},
};

/// As kubectl builds unless it is told otherwise.
pub(super) fn strict() -> Options {
    Options { refuses_charts: true, restricts_loading: true, ..Options::default() }
}

/// What cannot be built counts as a fault, since the real command would have had it.
pub(super) fn build(session: &Session, path: &str, options: Options) -> Outcome<Build> {
    let (files, folder) = (Memory::of(session.files), folder::join("", path));
    if path.contains("://") || path.starts_with("github.com/") {
        return Err(Failure::new(format!("cannot read {path:?}: a step sees only the scenario's files")));
    } else if files.is_file(&folder) {
        return Err(Failure::new(format!("must build at directory: '{path}': file is not directory")));
    } else if !files.is_folder(&folder) {
        return Err(Failure::new(format!("must build at directory: not a valid directory: '{path}'")));
    }
    let options = Options { now: session.cluster.now().seconds(), charts: (*session.tools.charts).clone(), ..options };
    let fault = match renderer::render(&files, &Job::Kustomization(folder), &options) {
        Err(fault) => fault,
        Ok(mut rendered) if !rendered.unrendered.is_empty() => rendered.unrendered.swap_remove(0),
        Ok(Rendered { objects, .. }) => return Ok(Build { deployed: objects.len(), objects, ..Build::default() }),
    };
    let placed = checked(session, Build { fault: Some(fault), ..Build::default() }).diagnostics;
    Err(Failure(Vec::from_iter(placed.iter().map(ToString::to_string)).join("\n")))
}

/// The objects as manifests, with each complaint placed in the file that a person would edit.
pub(super) fn checked(session: &Session, build: Build) -> Manifests {
    let source = |(path, text)| Source { purpose: Purpose::File(folder::join("", path)), ..Source::new(path, text) };
    let sources = session.files.iter().map(|(path, text)| (path.as_str(), text.as_str())).map(source);
    skewlab_manifest::read(&Vec::from_iter(sources)).with_build(build)
}
