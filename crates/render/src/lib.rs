//! Files in, objects with the places that they come from out. It has no cluster, no clock and no I/O.
//!
//! The types are in [`skewlab_manifest::rendering`], so that the engine can use them without this crate.

pub mod archive;
mod discover;
mod gitops;
mod helm;
mod kustomize;
mod template;
mod tree;
pub mod yaml;

use skewlab_manifest::rendering::{Fault, Files, Job, Options, Rendered};

pub use self::discover::discover;

/// # Errors
/// What the real tool would stop at, and a limit that is passed.
pub fn render(files: &dyn Files, job: &Job, options: &Options) -> Result<Rendered, Fault> {
    match job {
        Job::Chart(release) => helm::render(files, release, options),
        Job::Kustomization(folder) => kustomize::build(files, folder, options),
        Job::Follow(objects) => gitops::follow(files, objects, options),
    }
}
