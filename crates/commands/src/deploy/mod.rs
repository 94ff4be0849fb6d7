//! What the deployment tools keep between commands: Terraform's state, Helm's releases, and copied files.

mod declared;
mod release;
mod workspace;

use skewlab_terraform::declares_node_groups;
use std::{collections::BTreeMap, rc::Rc};

pub use declared::Declared;
pub use release::{Release, ReleaseStatus, Revision};
use skewlab_api::Key;
pub use skewlab_manifest::GroupEdit;
use skewlab_manifest::{Manifests, folder::Files};
pub use workspace::edit_group;
pub(crate) use workspace::{SavedPlan, Workspace};

/// By namespace and name.
pub(crate) type Releases = BTreeMap<Key, Release>;

#[derive(Clone, Debug, Default)]
pub struct Tools {
    /// The whole working folder, once `cp` has changed it.
    pub(crate) files: Option<Rc<Files>>,
    pub(crate) releases: Releases,
    /// By the root module's folder.
    pub(crate) workspaces: BTreeMap<String, Rc<Workspace>>,
}

impl Tools {
    /// The working folder as it is now, given the scenario's own files.
    pub fn files<'f>(&'f self, written: &'f Files) -> &'f Files {
        self.files.as_deref().unwrap_or(written)
    }

    /// By namespace and name.
    pub fn releases(&self) -> impl Iterator<Item = (&Key, &Release)> {
        self.releases.iter()
    }
}

/// An edit to a Terraform file, and the steps that bring it to the running cluster.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileEdit {
    pub file: String,
    /// The file's whole new text.
    pub text: String,
    /// A name that no file has, under which the scenario can hold the new text.
    pub draft: String,
    /// The step that copies the draft over the file.
    pub copy: String,
    pub plan: String,
    pub apply: String,
}

fn runs_terraform(manifests: &Manifests) -> bool {
    let mut steps = manifests.scenario.iter().flat_map(|scenario| &scenario.steps);
    steps.any(|step| step.run.trim_start_matches("$ ").starts_with("terraform"))
}

/// Any file counts, since a step may copy it into place. While one cannot be parsed, it may be the one with the groups.
fn terraform_makes_nodes(manifests: &Manifests) -> bool {
    let files = manifests.scenario.iter().flat_map(|scenario| &scenario.files);
    let mut code = files.filter(|(name, _)| name.contains(".tf"));
    let is_configuration = |name: &str| name.ends_with(".tf") || name.ends_with(".tf.json");
    runs_terraform(manifests) && code.any(|(name, text)| declares_node_groups(text).unwrap_or(is_configuration(name)))
}

/// Whether nothing in the scenario makes a node, so that it runs on the starter cluster.
pub(crate) fn needs_starter(manifests: &Manifests) -> bool {
    let steps = || manifests.scenario.iter().flat_map(|scenario| &scenario.steps);
    let has_word = |wanted| steps().any(|step| step.run.split_whitespace().any(|word| word == wanted));
    let is_used = |path: &str| {
        let folder = path.split('/').next().unwrap_or(path);
        has_word(".") || steps().any(|step| step.run.contains(folder))
    };
    let mut files = manifests.scenario.iter().flat_map(|scenario| &scenario.files);
    !skewlab_sim::has_nodes(manifests)
        && !has_word("create-nodegroup")
        && !terraform_makes_nodes(manifests)
        && !files.any(|(path, text)| is_used(path) && skewlab_sim::has_nodes(&skewlab_manifest::read_text(text)))
}
