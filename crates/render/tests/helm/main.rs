//! Helm's charts, held to what the real Helm does.

mod charts;
mod limits;
mod places;
mod templates;

use flate2::{Compression, write::GzEncoder};
use skewlab_manifest::rendering::{Fault, Job, Memory, Options, Release, Rendered};

const CHART: (&str, &str) = ("web/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}");

fn render_with(files: &Memory, release: Release, options: &Options) -> Result<Rendered, Fault> {
    skewlab_render::render(files, &Job::Chart(release), options)
}

/// Renders the chart in `web`, which has a plain `Chart.yaml` unless one is given.
fn render(files: &[(&str, &str)], release: Release) -> Result<Rendered, Fault> {
    render_with(&[CHART].iter().chain(files).copied().collect(), release, &Options::default())
}

/// A `.tgz`, whose names may be such as no honest tool writes.
fn packed(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    for (name, content) in files {
        let mut header = tar::Header::new_old();
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_size(content.len() as u64);
        header.set_cksum();
        archive.append(&header, *content).unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}
