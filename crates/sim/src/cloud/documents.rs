//! The node groups of a scenario's start.

use skewlab_manifest::{Diagnostic, Manifests};

use crate::Cluster;

/// Called once the input's nodes and storage are in the store, before any controller has run.
pub(crate) fn start(_: &mut Cluster, _: &Manifests) -> Vec<Diagnostic> {
    Vec::new()
}
