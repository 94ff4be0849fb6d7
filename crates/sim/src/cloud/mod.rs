//! An EKS-like cloud: node groups, their Auto Scaling groups, and disks.

use skewlab_manifest::{Diagnostic, Manifests};

use crate::{Change, Cluster};

#[derive(Clone, Debug, Default)]
pub struct Cloud {}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Task {}

impl Task {
    pub fn run(&self, _: &mut Cluster) {
        match *self {}
    }
}

/// Called once the input's nodes and storage are in the store, before any controller has run.
pub(crate) fn start(_: &mut Cluster, _: &Manifests) -> Vec<Diagnostic> {
    Vec::new()
}

pub(crate) fn observe(_: &mut Cluster, _: &Change) {}

/// Whether the kubelet can mount the pod's disks now. If not, the cloud wakes the kubelet when it can.
pub(crate) fn attach_disks(_: &mut Cluster, _: &skewlab_api::Pod) -> bool {
    true
}
