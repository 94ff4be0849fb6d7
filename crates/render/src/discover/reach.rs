//! Which files belong to a kustomization, or are deployed by Flux or Argo CD.

use std::collections::BTreeSet;

use serde_json::Value;
use skewlab_api::json::Json;
use skewlab_manifest::folder::join;
use skewlab_manifest::parse_values;
use skewlab_manifest::rendering::{Environment, Files, Object, Options, Place, Recorder, Release, Tool};

use crate::{gitops, helm, kustomize};

/// What a kustomization names. One that cannot be read names nothing, and building it will say why.
#[derive(Default)]
pub(super) struct Named {
    pub is_component: bool,
    /// Files and folders.
    pub paths: Vec<String>,
    /// Whether it has a chart, a plugin or something remote, of which its files do not tell what it makes.
    pub is_opaque: bool,
}

impl Named {
    pub fn of(files: &dyn Files, file: &str, folder: &str) -> Self {
        let documents = parse_values(file, &files.text(file).unwrap_or_default()).unwrap_or_default();
        let Some(spec) = documents.first() else { return Self { is_opaque: true, ..Self::default() } };
        let is_remote = |entry: &Value| kustomize::Remote::of_entry(&entry.text()).is_some();
        let lists = ["resources", "bases", "components"].map(|field| spec[field].items());
        let is_opaque = lists.into_iter().flatten().any(is_remote)
            || !spec["helmCharts"].is_null()
            || !spec["generators"].is_null();
        let mut paths = Vec::new();
        let fields =
            "resources bases components crds configurations generators transformers validators patchesStrategicMerge";
        fields.split(' ').for_each(|field| paths.extend(spec[field].items().iter().map(Json::text)));
        for entry in spec.children().flat_map(Json::items) {
            let lists = ["files", "envs", "additionalValuesFiles"].into_iter().flat_map(|field| entry[field].items());
            let written = lists.chain([&entry["path"], &entry["valuesFile"]]).map(Json::text);
            paths.extend(written.map(|path| path.rsplit('=').next().unwrap_or("").to_owned()));
        }
        for chart in spec["helmCharts"].items() {
            let (home, name) = (spec["helmGlobals"]["chartHome"].text_or("charts"), chart["name"].text());
            paths.extend([format!("{home}/{name}"), format!("{home}/{name}-{}/{name}", chart["version"].text())]);
        }
        let paths = paths.iter().filter(|path| !path.is_empty()).map(|path| join(folder, path));
        Self {
            is_component: spec["kind"] == "Component",
            paths: paths.filter(|path| path != folder).collect(),
            is_opaque,
        }
    }
}

/// The files that are read for what Flux and Argo CD would add to an environment.
pub(super) fn deployed_by(files: &dyn Files, environment: &Environment) -> BTreeSet<String> {
    let options = Options::default();
    let objects = match &environment.tool {
        Tool::Helm => helm::render(files, &Release::of(&environment.path), &options).unwrap_or_default().objects,
        Tool::Kustomize => kustomize::build(files, &environment.path, &options).unwrap_or_default().objects,
        Tool::None(paths) => paths.iter().flat_map(|path| objects_in(files, path)).collect(),
    };
    let recorder = Recorder::new(files);
    gitops::survey(&recorder, &objects);
    recorder.into_paths()
}

fn objects_in(files: &dyn Files, path: &str) -> impl Iterator<Item = Object> {
    let documents = parse_values(path, &files.text(path).unwrap_or_default()).unwrap_or_default();
    documents.into_iter().enumerate().map(move |(index, value)| Object::new(value, Place::field(path, index, "")))
}
