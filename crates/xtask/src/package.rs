//! The engine as an npm package: wasm-bindgen's output, inside the typed wrapper of `crates/wasm/js`.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::tools;
use crate::wasm::{self, Module, Profile, RENDERER};

const ENGINE: Module =
    Module { library: "skewlab_wasm", name: "skewlab", without: &["handle", "rehearse_request", "rehearse_reply"] };

/// Writes the package's files to `target/npm/package`, and its tarball beside that.
pub fn build(sh: &Shell, profile: Profile) -> Result<()> {
    tools::node_packages(sh)?;
    sh.remove_path("target/npm")?;
    let folder = sh.create_dir("target/npm/package")?;
    wasm::compile(sh, profile)?;
    ENGINE.write(sh, profile, &folder)?;
    RENDERER.write(sh, profile, &folder)?;
    cmd!(sh, "npx tsc --project crates/wasm").run()?;
    for file in ["crates/wasm/package.json", "crates/wasm/README.md", "LICENSE"] {
        sh.copy_file(file, &folder)?;
    }
    let _in_package = sh.push_dir(folder);
    let version = env!("CARGO_PKG_VERSION");
    cmd!(sh, "npm pkg set version={version}").run()?;
    Ok(cmd!(sh, "npm pack --pack-destination ..").run()?)
}
