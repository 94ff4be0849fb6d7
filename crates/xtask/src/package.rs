//! The engine as an npm package: wasm-pack's output, inside the typed wrapper of `crates/wasm/js`.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{Build, tools};

/// Writes the package's files to `target/npm/package`, and its tarball beside that.
pub fn build(native: &Shell, build: Build) -> Result<()> {
    let sh = tools::package_shell(native)?;
    let folder = sh.current_dir().join("target/npm/package");
    sh.remove_path("target/npm")?;
    let profile = if build.dev { "--profile=wasm-dev" } else { "--profile=wasm" };
    let flags = ["--target=web", "--out-name=skewlab", "--no-pack", "--no-typescript", "--no-opt", "--mode=no-install"];
    cmd!(sh, "wasm-pack build crates/wasm {profile} {flags...} --out-dir {folder}").run()?;
    cmd!(sh, "npx tsc --project crates/wasm").run()?;
    for file in ["crates/wasm/package.json", "crates/wasm/README.md", "LICENSE"] {
        sh.copy_file(file, &folder)?;
    }
    sh.change_dir(folder);
    let version = env!("CARGO_PKG_VERSION");
    cmd!(sh, "npm pkg set version={version}").run()?;
    Ok(cmd!(sh, "npm pack --pack-destination ..").run()?)
}
