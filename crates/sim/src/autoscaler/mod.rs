//! Cluster Autoscaler.

use skewlab_manifest::{Diagnostic, Manifests};

use crate::{Change, Cluster};

#[derive(Clone, Debug, Default)]
pub struct Autoscaler {}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Task {}

impl Task {
    pub fn run(&self, _: &mut Cluster) {
        match *self {}
    }
}

/// Called once all of the input is in the store, before the cluster settles.
pub(crate) fn start(_: &mut Cluster, _: &Manifests) -> Vec<Diagnostic> {
    Vec::new()
}

pub(crate) fn observe(_: &mut Cluster, _: &Change) {}

/// A node group has changed.
pub(crate) fn notice(_: &mut Cluster) {}
