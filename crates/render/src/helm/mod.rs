//! Helm's charts.

use skewlab_manifest::rendering::{Fault, Files, Options, Release, Rendered};

pub(crate) fn render(_: &dyn Files, release: &Release, _: &Options) -> Result<Rendered, Fault> {
    Err(Fault::new(format!("{} is a chart, which Skewlab cannot render", release.chart)))
}
