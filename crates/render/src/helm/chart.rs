//! A chart that has been loaded.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use skewlab_manifest::rendering::{Fault, Files};

use super::metadata::Metadata;
use crate::template::{Data, Map, Meter, from_bytes};

/// A subchart is cloned for each of its aliases.
#[derive(Clone)]
pub(super) struct Chart {
    pub metadata: Metadata,
    /// Never changed in place.
    pub values: Map,
    pub content: Rc<Content>,
    pub subcharts: Vec<Chart>,
    /// Whether it was given or found for a dependency, and so counts as that whatever its version.
    pub is_brought: bool,
}

pub(super) struct Content {
    /// Of its folder, or of its archive with the folder inside.
    pub path: String,
    pub is_packed: bool,
    pub templates: Vec<File>,
    pub crds: Vec<File>,
    pub schema: Option<(String, Rc<str>)>,
    /// The other files, and `.Files`, which has them if any template may ask.
    pub others: Vec<File>,
    pub readable: Map,
    /// The numbers of the settings in its own `values.yaml`.
    pub settings: Range<usize>,
}

#[derive(Clone)]
pub(super) struct File {
    /// From the chart's folder.
    pub name: String,
    pub path: String,
    /// Of a file in an archive. Another is read when it is needed.
    pub unpacked: Option<Arc<[u8]>>,
}

impl File {
    pub fn bytes(&self, files: &dyn Files) -> Result<Arc<[u8]>, Fault> {
        let read = || files.read(&self.path).map_err(|why| Fault::new(format!("error reading {}: {why}", self.path)));
        self.unpacked.clone().map_or_else(read, Ok)
    }

    pub fn text(&self, files: &dyn Files) -> Result<Rc<str>, Fault> {
        let bytes = self.bytes(files)?;
        Ok(from_bytes(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)).into())
    }

    /// Whether it only defines templates for others.
    pub fn is_partial(&self) -> bool {
        self.name.rsplit('/').next().is_some_and(|name| name.starts_with('_'))
    }
}

impl Chart {
    /// This chart, and all that are inside it.
    pub fn family(&self) -> Vec<&Chart> {
        std::iter::once(self).chain(self.subcharts.iter().flat_map(Self::family)).collect()
    }

    /// Reads what `.Files` has.
    pub fn read_other_files(&self, files: &dyn Files, meter: &Meter) -> Result<(), Fault> {
        for Content { others, readable, .. } in self.family().into_iter().map(|chart| &*chart.content) {
            for file in others {
                let text = file.text(files)?;
                meter.text(text.len())?;
                readable.insert(file.name.as_str(), Data::Bytes(text));
            }
        }
        Ok(())
    }

    /// Whether the chart at a path is in use, and still wants the dependency of this name or alias.
    pub fn lacks(&self, (path, name): &(String, String)) -> bool {
        let wants = |chart: &Chart| chart.metadata.dependencies.iter().any(|dependency| dependency.key() == name);
        self.family().into_iter().any(|chart| chart.content.path == *path && wants(chart))
    }
}
