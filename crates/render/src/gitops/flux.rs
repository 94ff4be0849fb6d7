//! Flux's Kustomization.

use skewlab_manifest::folder::join;
use skewlab_manifest::rendering::{Fault, Object};

use super::Follower;
use super::cluster::Key;
use super::sources::FLUX_SOURCES;
use super::substitute::Variables;
use crate::kustomize::{self, Builder};
use crate::tree::{Data, Node};

/// What Flux leaves out of a source unless it is told otherwise.
const IGNORED: [&str; 8] = [
    ".github",
    ".circleci",
    ".travis.yml",
    ".gitlab-ci.yml",
    "appveyor.yml",
    ".drone.yml",
    ".goreleaser.yml",
    ".sops.yaml",
];

impl Follower<'_> {
    pub(super) fn kustomization(&mut self, key: &Key, object: &Node) -> Result<Vec<Object>, Fault> {
        let Some((settings, source)) = object.at("spec").zip(object.at("spec.sourceRef")) else {
            self.miss(object, format!("Kustomization {} has no sourceRef", key.name), "Flux refuses it.");
            return Ok(Vec::new());
        };
        let source = key.referred(FLUX_SOURCES, "GitRepository", source);
        let Some(found) = self.find_in_source(&source, settings.text_at("path"), object)? else {
            return Ok(Vec::new());
        };
        let mut builder = Builder::new(self.files, self.options);
        builder.reads_anywhere = true;
        let mut spec = if kustomize::files_in(self.files, &found.path).is_empty() {
            self.generated_kustomization(&found.path, object)?
        } else {
            builder.kustomization(&found.path)?
        };
        for (from, to) in [("targetNamespace", "namespace"), ("namePrefix", "namePrefix"), ("nameSuffix", "nameSuffix")]
        {
            settings.filled(from).into_iter().for_each(|value| spec.set(to, value.clone()));
        }
        let may_be_missing = settings.is_set("ignoreMissingComponents");
        let is_wanted = |path: &&Node| !may_be_missing || self.files.is_folder(&join(&found.path, path.text()));
        append(&mut spec, "components", settings.items_at("components").iter().filter(is_wanted));
        append(&mut spec, "patches", settings.items_at("patches"));
        settings.items_at("images").iter().for_each(|image| set_image(&mut spec, image));
        let nodes = builder.build(&found.path, &spec, Vec::new())?;
        self.take_notes(builder);

        let (mut variables, unseen) = self.variables(key, settings);
        let mut objects = Vec::new();
        for mut node in nodes {
            add_common_metadata(&mut node, settings);
            node.remove("sops");
            let Some(variable) = variables.apply(&mut node)? else {
                objects.push(node.object());
                continue;
            };
            let (kind, name) = (node.text_at("kind"), node.text_at("metadata.name"));
            let hint = format!("Give {unseen} as one more input, unencrypted.");
            self.miss(
                &node,
                format!("{kind} {name} depends on ${{{variable}}}, whose value is not among the files"),
                &hint,
            );
        }
        if !variables.unknown.is_empty() {
            let names = Vec::from_iter(variables.unknown).join(", ");
            self.warn(object, format!("{unseen} cannot be read here, so these variables are not known: {names}"));
        }
        Ok(objects)
    }

    /// Every YAML file under the folder, and each subfolder that has a kustomization as a whole.
    fn generated_kustomization(&self, folder: &str, object: &Node) -> Result<Node, Fault> {
        let paths =
            self.files.under(folder).map_err(|why| object.origin.fault(format!("cannot read {folder}: {why}")))?;
        let paths = Vec::from_iter(paths.iter().map(|path| path[folder.len()..].trim_start_matches('/')));
        let split = paths.iter().filter_map(|path| path.rsplit_once('/'));
        let bases =
            Vec::from_iter(split.filter(|(_, name)| kustomize::FILE_NAMES.contains(name)).map(|(base, _)| base));
        let mut entries = Vec::new();
        for path in paths.into_iter().filter(|path| !path.split('/').any(|part| IGNORED.contains(&part))) {
            let above = path.match_indices('/').map(|(end, _)| &path[..end]).find(|above| bases.contains(above));
            let entry = above.or(Some(path).filter(|path| path.ends_with(".yaml") || path.ends_with(".yml")));
            entries.extend(entry.filter(|entry| entries.last() != Some(entry)));
        }
        let mut spec = Node::map(object.origin.clone());
        for entry in entries {
            spec.entry("resources", Data::LIST).push(Node::string(format!("./{entry}"), object.origin.clone()));
        }
        Ok(spec)
    }

    /// With the names of the ConfigMaps and Secrets that cannot be read.
    fn variables(&self, key: &Key, settings: &Node) -> (Variables, String) {
        let (mut variables, mut unseen) = (Variables::default(), Vec::new());
        for reference in settings.items_at("postBuild.substituteFrom") {
            let source = key.referred("", "ConfigMap", reference);
            let data = self.cluster.data(&source);
            let is_missing = data.is_none() && !reference.is_set("optional");
            if is_missing || data.iter().flatten().any(|(_, value)| value.is_none()) {
                unseen.push(format!("{} {}/{}", source.kind, source.namespace, source.name));
            }
            variables.is_open |= is_missing;
            variables.values.extend(data.into_iter().flatten());
        }
        let given = settings.entries_at("postBuild.substitute").iter();
        variables.values.extend(given.map(|(name, value)| (name.to_string(), Some(value.clone()))));
        (variables, unseen.join(" and "))
    }
}

pub(super) fn append<'n>(spec: &mut Node, field: &str, items: impl IntoIterator<Item = &'n Node>) {
    items.into_iter().for_each(|item| spec.entry(field, Data::LIST).push(item.clone()));
}

/// Changes the kustomization's entry for an image, or adds one.
pub(super) fn set_image(spec: &mut Node, image: &Node) {
    let images = spec.entry("images", Data::LIST);
    let Some(old) = images.items_mut().iter_mut().find(|old| old.text_at("name") == image.text_at("name")) else {
        return images.push(image.clone());
    };
    if image.filled("newTag").or(image.filled("digest")).is_some() {
        old.remove("newTag");
        old.remove("digest");
    }
    image.entries().iter().for_each(|(key, value)| old.set(key, value.clone()));
}

pub(super) fn add_common_metadata(object: &mut Node, settings: &Node) {
    for (field, pairs) in settings.entries_at("commonMetadata") {
        for (key, value) in pairs.entries() {
            object.entry("metadata", Data::MAP).entry(field, Data::MAP).set(key, value.clone());
        }
    }
}
