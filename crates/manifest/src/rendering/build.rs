//! All that rendering adds to a scenario's start.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Fault, Object};

#[derive(Clone, Debug, Default)]
pub struct Build {
    pub objects: Vec<Object>,
    /// How many of them, from the first, come straight from `spec.deploy`. Flux and Argo CD add the rest.
    pub deployed: usize,
    /// What it stopped at.
    pub fault: Option<Fault>,
    pub unrendered: Vec<Fault>,
    pub warnings: Vec<Fault>,
    /// The paths of the files that it read.
    pub read: BTreeSet<String>,
}

/// Whether it tells Flux or Argo CD what to deploy. In a dump they have done that already.
pub fn is_followed(object: &Value) -> bool {
    let group = object["apiVersion"].as_str().and_then(|version| version.split('/').next());
    let is_order = matches!(
        group.zip(object["kind"].as_str()),
        Some(
            ("kustomize.toolkit.fluxcd.io", "Kustomization")
                | ("helm.toolkit.fluxcd.io", "HelmRelease")
                | ("argoproj.io", "Application" | "ApplicationSet")
        )
    );
    is_order && object["spec"].is_object() && object["metadata"]["uid"].is_null()
}
