//! Stands in for `terraform` in a build without that feature.

use super::{
    ParseError,
    verb::{Effect, Verb},
};

pub(super) const PROGRAM: Verb =
    Verb::new("terraform", "Plan and apply the scenario's .tf files").single_dashes().runs(Effect::Reads, |_| {
        Err(ParseError::new("Terraform is not loaded").with_hint("it loads once the scenario has a .tf file"))
    });
