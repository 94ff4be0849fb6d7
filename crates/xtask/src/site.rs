//! The static site.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::jobs::side_by_side;
use crate::tools;
use crate::wasm::{self, Module, Profile, RENDERER};

/// Where `web/build` finds the modules, in a folder for each profile.
const STAGING: &str = "target/site";

const PAGE: Module = Module { library: "skewlab_web", name: "skewlab-web", without: &[] };
const ENGINE: Module = Module { library: "skewlab_wasm", name: "skewlab-worker", without: &["call"] };

/// Writes `dist/`.
pub fn build(sh: &Shell, profile: Profile) -> Result<()> {
    side_by_side(sh, &[&tools::node_packages, &|sh| wasm::compile(sh, profile)])?;
    let optimizer = if profile == Profile::Small { Some(tools::wasm_opt(sh)?) } else { None };
    let staging = sh.create_dir(format!("{STAGING}/{}", profile.name()))?;
    let stage = |sh: &Shell, module: &Module, flags: &[&str]| -> Result<()> {
        if optimizer.is_none() && module.is_current(sh, profile, &staging)? {
            return Ok(());
        }
        module.write(sh, profile, &staging)?;
        let Some(optimizer) = &optimizer else { return Ok(()) };
        let file = module.file_in(&staging);
        // Sorting by name puts the instances of a generic function side by side, where gzip can share them.
        Ok(cmd!(sh, "{optimizer} {flags...} --reorder-functions-by-name {file} --output {file}").run()?)
    };
    let page = |sh: &Shell| stage(sh, &PAGE, &["-Oz"]).and_then(|()| stage(sh, &RENDERER, &["-Os"]));
    // The engine keeps its functions and their names, by which it is split.
    let engine = |sh: &Shell| stage(sh, &ENGINE, &["-Os", "--one-caller-inline-max-function-size=0", "--debuginfo"]);
    side_by_side(sh, &[&page, &engine])?;
    if profile == Profile::Small {
        cmd!(sh, "npm run --silent split -- {staging}").run()?;
    }
    let small = (profile == Profile::Small).then_some("--small");
    Ok(cmd!(sh, "npm run --silent bundle -- {staging} {small...}").run()?)
}

pub fn archive(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "tar -czf target/skewlab-site.tar.gz dist").run()?)
}

/// Serves `dist/` until it is stopped, and builds it again whenever a source changes.
pub fn serve(sh: &Shell, profile: Profile, port: u16) -> Result<()> {
    build(sh, profile)?;
    let port = port.to_string();
    let flag = if profile == Profile::Dev { "--dev" } else { "--quick" };
    Ok(cmd!(sh, "node web/build/serve.js {port} cargo xtask dist {flag}").run()?)
}
