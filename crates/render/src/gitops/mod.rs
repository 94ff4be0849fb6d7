//! Flux and Argo CD.

use skewlab_manifest::rendering::{Fault, Files, Object, Options, Rendered};

pub(crate) fn follow(_: &dyn Files, _: &[Object], _: &Options) -> Result<Rendered, Fault> {
    Err(Fault::new("Skewlab cannot follow Flux or Argo CD"))
}
