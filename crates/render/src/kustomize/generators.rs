//! Generated ConfigMaps and Secrets.

use base64::prelude::{BASE64_STANDARD, Engine};
use skewlab_manifest::rendering::{Fault, Place};

use super::loader::Builder;
use super::resource::{Generator, Resource, stringify_metadata};
use crate::tree::{Data, Node, Origin};

/// A key with its content, and where that is written.
type Pair = (String, Vec<u8>, Origin);

impl Builder<'_> {
    /// `kind` is the generator's, and `shared` are the kustomization's `generatorOptions`.
    pub(super) fn generate(
        &mut self,
        resources: &mut Vec<Resource>,
        kind: &'static str,
        entry: &Node,
        shared: Option<&Node>,
    ) -> Result<(), Fault> {
        let is_secret = kind == "SecretGenerator";
        let mut object = Node::map(entry.origin.clone());
        object.set_text("apiVersion", "v1");
        object.set_text("kind", kind.trim_end_matches("Generator"));
        let setting = |key: &str| entry.filled(key).or_else(|| entry.at("metadata")?.filled(key)).cloned();
        let name = setting("name").ok_or_else(|| entry.origin.fault("a configmap must have a name"))?;
        let metadata = object.entry("metadata", Data::MAP);
        metadata.set("name", name);
        setting("namespace").into_iter().for_each(|namespace| metadata.set("namespace", namespace));
        let options = Vec::from_iter(shared.into_iter().chain(entry.at("options")));
        for field in ["labels", "annotations"] {
            for (key, value) in options.iter().flat_map(|options| options.entries_at(field)) {
                metadata.entry(field, Data::MAP).set(key, Node::string(value.text(), value.origin.clone()));
            }
        }
        let flag = |key| options.iter().find(|options| options.is_set(key)).and_then(|options| options.get(key));
        flag("immutable").into_iter().for_each(|flag| object.set("immutable", flag.clone()));
        if is_secret {
            object.set_text("type", entry.filled("type").map_or("Opaque", Node::text));
            object.entry("data", Data::MAP);
        }
        for (key, content, origin) in self.pairs(entry)? {
            let text = str::from_utf8(&content).ok().filter(|_| !is_secret);
            let field = if is_secret || text.is_some() { "data" } else { "binaryData" };
            let map = object.entry(field, Data::MAP);
            if map.get(&key).is_some() {
                return Err(
                    origin.fault(format!("configmap {} illegally repeats the key `{key}`", entry.text_at("name")))
                );
            }
            map.set(&key, Node::string(text.map_or_else(|| wrapped_base64(&content), Into::into), origin));
        }
        let needs_hash = flag("disableNameSuffixHash").is_none();
        let generator = Some(Generator::of(kind, entry));
        self.absorb(resources, Resource { needs_hash, generator, ..object.into() }, entry.text_at("behavior"))
    }

    fn pairs(&mut self, entry: &Node) -> Result<Vec<Pair>, Fault> {
        let mut pairs = Vec::new();
        for file in entry.items_at("envs").iter().chain(entry.filled("env")) {
            let Some(path) = self.path(file.text(), &file.origin)? else { continue };
            let bytes = self.bytes(&path, &file.origin)?;
            for (index, line) in String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').lines().enumerate() {
                let (key, value) = line.trim_start().split_once('=').unwrap_or((line.trim_start(), ""));
                if !key.is_empty() && !key.starts_with('#') {
                    pairs.push((key.into(), value.into(), Place::line(&path, index + 1, 1).into()));
                }
            }
        }
        for literal in entry.items_at("literals") {
            let invalid =
                || literal.origin.fault(format!("invalid literal source {}, expected key=value", literal.text()));
            let (key, value) = literal.text().split_once('=').filter(|(key, _)| !key.is_empty()).ok_or_else(invalid)?;
            let unquoted = ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote));
            pairs.push((key.into(), unquoted.unwrap_or(value).into(), literal.origin.clone()));
        }
        for file in entry.items_at("files") {
            let name = file.text().rsplit('/').next().unwrap_or("");
            let (key, path) = file.text().split_once('=').unwrap_or((name, file.text()));
            let Some(path) = self.path(path, &file.origin)? else { continue };
            pairs.push((key.into(), self.bytes(&path, &file.origin)?.to_vec(), Place::line(&path, 1, 1).into()));
        }
        self.budget.steps(pairs.len().saturating_pow(2) / 256, &entry.origin)?;
        Ok(pairs)
    }

    /// Adds a generated object, or puts it in the place of the one that has or had its id.
    pub(super) fn absorb(
        &mut self,
        resources: &mut Vec<Resource>,
        mut new: Resource,
        behavior: &str,
    ) -> Result<(), Fault> {
        self.budget.steps(resources.len(), &new.node.origin)?;
        let id = new.id();
        let mut found = resources.iter_mut().filter(|resource| resource.ever_had(&id));
        let problem = match (found.next(), found.next(), matches!(behavior, "merge" | "replace")) {
            (Some(old), None, true) => {
                succeed(old, new, behavior == "merge");
                return Ok(());
            }
            (None, _, takes_over) if !takes_over || !self.is_whole() => {
                new.open_annotations();
                resources.push(new);
                return Ok(());
            }
            (None, ..) => format!("id {id} does not exist; cannot merge or replace"),
            (_, None, _) => format!("id {id} exists; behavior must be merge or replace"),
            _ => format!("found multiple objects that could accept merge of {id}"),
        };
        Err(new.node.origin.fault(problem))
    }
}

/// The new object takes the old one's name and history, its labels and annotations, and perhaps its data.
fn succeed(old: &mut Resource, new: Resource, keeps_data: bool) {
    let mut object = new.node;
    let inherit = |heir: &mut Node, old: &Node, field: &str| {
        for (key, value) in old.entries_at(field) {
            let map = heir.entry(field, Data::MAP);
            if map.get(key).is_none() {
                map.set(key, Node::string(value.text(), value.origin.clone()));
            }
        }
        if heir.get(field).is_some_and(Node::is_empty) {
            heir.remove(field);
        }
    };
    stringify_metadata(&mut old.node, "labels");
    let (metadata, old_metadata) = (object.entry("metadata", Data::MAP), old.node.entry("metadata", Data::MAP));
    for field in ["labels", "annotations"] {
        inherit(metadata, old_metadata, field);
    }
    for field in ["name", "namespace"] {
        metadata.remove(field);
        old_metadata.filled(field).into_iter().for_each(|value| metadata.set(field, value.clone()));
    }
    if keeps_data {
        ["data", "binaryData"].into_iter().for_each(|field| inherit(&mut object, &old.node, field));
    } else {
        old.generator = new.generator;
    }
    old.node = object;
    old.needs_hash &= new.needs_hash;
    old.open_annotations();
}

/// In lines of 70, each with its line break, unless it is shorter than that.
fn wrapped_base64(bytes: &[u8]) -> String {
    let text = BASE64_STANDARD.encode(bytes);
    if text.len() < 70 {
        return text;
    }
    text.as_bytes().chunks(70).flat_map(|line| line.iter().map(|byte| char::from(*byte)).chain(['\n'])).collect()
}
