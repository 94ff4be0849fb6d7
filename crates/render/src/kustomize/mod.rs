//! Kustomize.

use skewlab_manifest::rendering::{Fault, Files, Options, Rendered};

pub(crate) fn build(_: &dyn Files, folder: &str, _: &Options) -> Result<Rendered, Fault> {
    Err(Fault::new(format!("{folder} is a kustomization, which Skewlab cannot build")))
}
