//! The files that a kustomization names.

use std::collections::BTreeMap;
use std::sync::Arc;

use skewlab_manifest::folder::join;
use skewlab_manifest::rendering::{Fault, Files, Options, Unread};

use super::budget::Budget;
use super::remote::Remote;
use super::{resource, settings};
use crate::tree::read::{Repeats, Text};
use crate::tree::{Node, Origin};

pub(crate) const FILE_NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/// The kustomization files of a folder. There should be one.
pub(crate) fn files_in(files: &dyn Files, folder: &str) -> Vec<String> {
    FILE_NAMES.iter().map(|name| join(folder, name)).filter(|path| files.is_file(path)).collect()
}

/// A folder for messages, in which the root is `.`.
pub(crate) fn shown(folder: &str) -> &str {
    if folder.is_empty() { "." } else { folder }
}

/// One build, with all that it has read, spent and missed.
pub(crate) struct Builder<'b> {
    pub files: &'b dyn Files,
    pub options: &'b Options,
    pub unrendered: Vec<Fault>,
    pub warnings: Vec<Fault>,
    /// Flux lets a kustomization read any file. Kustomize by default does not, so that is worth a warning.
    pub reads_anywhere: bool,
    pub(super) budget: Budget,
    /// The folders of the kustomizations that are being built, each inside the one before it.
    pub(super) folders: Vec<String>,
    pub(super) openapi: Option<Node>,
    parsed: BTreeMap<String, Vec<Node>>,
}

impl<'b> Builder<'b> {
    pub fn new(files: &'b dyn Files, options: &'b Options) -> Self {
        let (unrendered, warnings, budget, folders, parsed) = Default::default();
        Self { files, options, unrendered, warnings, reads_anywhere: false, budget, folders, openapi: None, parsed }
    }

    pub(super) fn folder(&self) -> &str {
        self.folders.last().map_or("", String::as_str)
    }

    /// Whether nothing is missing so far. Otherwise a patch that finds no object may be meant for what is missing.
    pub(super) fn is_whole(&self) -> bool {
        self.unrendered.is_empty()
    }

    /// Reads the kustomization of a folder.
    pub fn kustomization(&mut self, folder: &str) -> Result<Node, Fault> {
        let file = match files_in(self.files, folder).as_slice() {
            [file] => file.clone(),
            [] => {
                let names = "'kustomization.yaml', 'kustomization.yml' or 'Kustomization'";
                return Err(Fault::new(format!("unable to find one of {names} in directory '{}'", shown(folder))));
            }
            _ => return Err(Fault::new(format!("Found multiple kustomization files under: {}", shown(folder)))),
        };
        let text = self.files.text(&file).map_err(|why| Fault::new(format!("cannot read {file}: {why}")))?;
        let empty = || Fault::new(format!("{file} is empty"));
        let mut spec = Text::of_file(&file, text).settings()?.into_iter().next().ok_or_else(empty)?;
        self.budget.bytes(spec.size(), &spec.origin)?;
        settings::check(&mut spec, "Kustomization")?;
        if spec.entries().iter().all(|(key, value)| key == "apiVersion" || key == "kind" || value.is_null()) {
            return Err(spec.origin.fault(format!("{file} is empty")));
        }
        let version = match spec.text_at("kind") {
            "" | "Kustomization" => "kustomize.config.k8s.io/v1beta1",
            "Component" => "kustomize.config.k8s.io/v1alpha1",
            _ => return Err(spec.origin.key("kind").fault("kind should be Kustomization or Component")),
        };
        if let Some(wrong) = spec.filled("apiVersion").filter(|written| written.text() != version) {
            return Err(wrong.origin.fault(format!("apiVersion should be {version}")));
        }
        Ok(spec)
    }

    /// The path that an entry means. `None` if it is remote, which is then noted as missing.
    pub(super) fn path(&mut self, written: &str, entry: &Origin) -> Result<Option<String>, Fault> {
        if let Some(remote) = Remote::of_entry(written) {
            return Ok(remote.find(self.options, entry).map_err(|missing| self.unrendered.push(missing)).ok());
        } else if written.starts_with('/') {
            return Err(entry.fault(format!("cannot read {written}: {}", Unread::Outside)));
        }
        let path = join(self.folder(), written);
        if !self.reads_anywhere && join("", written).starts_with("../") && self.files.is_file(&path) {
            let folder = shown(self.folder());
            if !path.starts_with(&format!("{folder}/")) {
                let warning = entry.fault(format!("security; file '{path}' is not in or below '{folder}'"));
                if self.options.restricts_loading {
                    return Err(warning);
                }
                self.warnings
                    .push(warning.with_hint("Kustomize reads it only with --load-restrictor LoadRestrictionsNone."));
            }
        }
        Ok(Some(path))
    }

    pub(super) fn bytes(&mut self, path: &str, entry: &Origin) -> Result<Arc<[u8]>, Fault> {
        let bytes = self.files.read(path).map_err(|why| entry.fault(format!("cannot read {}: {why}", shown(path))))?;
        self.budget.bytes(bytes.len(), entry)?;
        Ok(bytes)
    }

    pub(super) fn text_at(&mut self, path: &str, entry: &Origin) -> Result<Text, Fault> {
        let bytes = self.bytes(path, entry)?;
        Ok(Text::of_file(path, String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into()))
    }

    /// The file that an entry names, unless it is remote.
    pub(super) fn text(&mut self, entry: &Node) -> Result<Option<Text>, Fault> {
        self.path(entry.text(), &entry.origin)?.map(|path| self.text_at(&path, &entry.origin)).transpose()
    }

    /// The YAML that an entry holds itself. Finding its lines takes a pass over its file.
    pub(super) fn inline(&mut self, entry: &Node) -> Result<Text, Fault> {
        let length = self.files.read(&entry.origin.place().file).map_or(0, |file| file.len());
        self.budget.steps(length / 16, &entry.origin)?;
        Ok(Text::of_string(entry, self.files))
    }

    /// The first document of the file that an entry names.
    pub(super) fn setting(&mut self, entry: &Node) -> Result<Option<Node>, Fault> {
        Ok(self.text(entry)?.map(|text| text.settings()).transpose()?.and_then(|all| all.into_iter().next()))
    }

    /// The objects of a file, which is parsed once however many bases name it.
    pub(super) fn objects(&mut self, path: &str, entry: &Origin) -> Result<Vec<Node>, Fault> {
        if !self.parsed.contains_key(path) {
            let objects = resource::objects(self.text_at(path, entry)?.documents(Repeats::Refused)?)?;
            self.parsed.insert(path.into(), objects);
        }
        self.parsed[path].iter().map(|object| self.budget.copy(object, 0, entry)).collect()
    }
}

/// Some fields take either a path or the YAML itself.
pub(super) fn is_inline(entry: &Node) -> bool {
    entry.text().trim().contains('\n') || entry.text().starts_with('{')
}
