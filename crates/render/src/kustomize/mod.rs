//! `kustomize build`, as Kustomize 5.8 does it, surprises included.
//!
//! `gather` goes through the kustomizations, each with its generators and `transformers`, and `finish` then names what
//! was generated and makes references follow.

mod budget;
mod charts;
mod config;
mod field_path;
mod field_spec;
mod finish;
mod gather;
mod generators;
mod hash;
mod id;
mod json_patch;
mod loader;
mod order;
mod patches;
mod references;
mod remote;
mod replacements;
mod resource;
mod schema;
mod select;
mod settings;
mod strategic;
mod transform;
mod transformers;
mod vars;

use skewlab_manifest::rendering::{Fault, Files, Options, Rendered};

pub(crate) use self::budget::{Budget, check_depth};
pub(crate) use self::charts::reread;
pub(crate) use self::loader::{Builder, FILE_NAMES, files_in, shown};
pub(crate) use self::remote::Remote;
pub(crate) use self::transform::split_image;
use crate::tree::Node;

pub(crate) fn build(files: &dyn Files, folder: &str, options: &Options) -> Result<Rendered, Fault> {
    let mut builder = Builder::new(files, options);
    let spec = builder.kustomization(folder)?;
    let objects = builder.build(folder, &spec, Vec::new())?.iter().map(Node::object).collect();
    Ok(Rendered { objects, unrendered: builder.unrendered, warnings: builder.warnings, chart: None })
}
