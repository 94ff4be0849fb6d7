//! The static site.

use std::thread;

use anyhow::{Result, anyhow};
use xshell::{Shell, cmd};

use crate::tools;
use crate::wasm::{self, Module, Profile};

/// Where `web/build` finds the modules.
const STAGING: &str = "target/site";

/// Each with its flags for wasm-opt.
const MODULES: [(Module, &[&str]); 2] = [
    (Module { library: "skewlab_web", name: "skewlab-web", without: None }, &["-Oz"]),
    (
        Module { library: "skewlab_wasm", name: "skewlab-worker", without: Some("call") },
        &["-Os", "--one-caller-inline-max-function-size=0"],
    ),
];

/// Writes `dist/`.
pub fn build(sh: &Shell, profile: Profile) -> Result<()> {
    tools::node_packages(sh)?;
    let compiled = wasm::compile(sh, profile)?;
    let optimizer = if profile == Profile::Small { Some(tools::wasm_opt(sh)?) } else { None };
    sh.remove_path(STAGING)?;
    let staging = sh.create_dir(STAGING)?;
    let stage = |module: &Module, flags: &[&str]| -> Result<()> {
        module.write(&compiled, profile, &staging)?;
        let Some(optimizer) = &optimizer else { return Ok(()) };
        let file = staging.join(format!("{}_bg.wasm", module.name));
        let sh = Shell::new()?;
        // Sorting by name puts the instances of a generic function side by side, where gzip can share them.
        Ok(cmd!(sh, "{optimizer} {flags...} --reorder-functions-by-name {file} --output {file}").run()?)
    };
    thread::scope(|scope| {
        let jobs = MODULES.each_ref().map(|(module, flags)| scope.spawn(|| stage(module, flags)));
        jobs.into_iter().try_for_each(|job| job.join().map_err(|_| anyhow!("wasm-bindgen panicked"))?)
    })?;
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
