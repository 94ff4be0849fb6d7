//! What a repository holds that can be deployed.

use skewlab_manifest::rendering::{Discovery, Fault, Files};

pub fn discover(_: &dyn Files, folder: &str) -> Result<Discovery, Fault> {
    Err(Fault::new(format!("Skewlab cannot look through {folder}")))
}
