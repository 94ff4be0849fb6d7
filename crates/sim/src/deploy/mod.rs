//! What the deployment tools keep between commands: Terraform's state, Helm's releases, and copied files.

use skewlab_manifest::Manifests;

#[derive(Clone, Debug, Default)]
pub struct Tools {}

/// Whether a step runs a tool that makes nodes, so that the scenario needs no starter cluster.
pub(crate) fn makes_nodes(_: &Manifests) -> bool {
    false
}
