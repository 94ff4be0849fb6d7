//! Compiles the page, the engine and the renderer, and gives each module its JavaScript.

use std::path::{Path, PathBuf};

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use crate::tools::{self, WASM_TARGET};

pub const PACKAGES: [&str; 3] = ["--package=skewlab-wasm", "--package=skewlab-render-wasm", "--package=skewlab-web"];

/// A profile of the workspace's Cargo.toml.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    Dev,
    Quick,
    Small,
}

impl Profile {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dev => "wasm-dev",
            Self::Quick => "wasm-quick",
            Self::Small => "wasm",
        }
    }
}

/// A module that is shipped.
pub struct Module {
    /// The library that it is made from.
    pub library: &'static str,
    /// Its files are `NAME.js` and `NAME_bg.wasm`.
    pub name: &'static str,
    /// The library's entry points that it has no use for.
    pub without: &'static [&'static str],
}

pub const RENDERER: Module = Module { library: "skewlab_render_wasm", name: "skewlab-renderer", without: &[] };

/// The libraries are always built together, so that they share their dependencies'
/// features, and the npm package's engine is the site's.
pub fn compile(native: &Shell, profile: Profile) -> Result<()> {
    let sh = tools::wasm_shell(native)?;
    let profile = profile.name();
    Ok(cmd!(sh, "cargo build {PACKAGES...} --target {WASM_TARGET} --profile {profile} --locked").run()?)
}

impl Module {
    fn compiled(&self, sh: &Shell, profile: Profile) -> Result<PathBuf> {
        let folder = tools::target_folder(&tools::wasm_shell(sh)?).join(WASM_TARGET).join(profile.name());
        Ok(folder.join(self.library).with_extension("wasm"))
    }

    pub fn file_in(&self, folder: &Path) -> PathBuf {
        folder.join(format!("{}_bg.wasm", self.name))
    }

    /// Whether it was written to `folder` after its library was last compiled.
    pub fn is_current(&self, sh: &Shell, profile: Profile, folder: &Path) -> Result<bool> {
        let compiled = self.compiled(sh, profile)?.metadata()?.modified()?;
        Ok(self.file_in(folder).metadata().and_then(|file| file.modified()).is_ok_and(|written| written > compiled))
    }

    /// Its library has to be [compiled](compile).
    pub fn write(&self, sh: &Shell, profile: Profile, folder: &Path) -> Result<()> {
        let mut output = Bindgen::new()
            .input_path(self.compiled(sh, profile)?)
            .out_name(self.name)
            .web(true)?
            .omit_default_module_path(false)
            .demangle(profile != Profile::Quick)
            .remove_name_section(profile == Profile::Quick)
            .generate_output()?;
        for entry_point in self.without {
            output.wasm_mut().exports.remove(entry_point)?;
        }
        if !self.without.is_empty() {
            walrus::passes::gc::run(output.wasm_mut());
        }
        output.emit(folder)
    }
}
