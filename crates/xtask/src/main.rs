//! The project's chores. Each installs what it lacks, so a fresh clone needs only Rust and Node.js.

mod lint;
mod tools;

use std::path::Path;

use anyhow::Result;
use clap::{Args, Parser};
use xshell::{Shell, cmd};

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Run the playground on this machine, and rebuild it when its source changes
    Serve {
        /// The port to listen on
        #[arg(long, default_value_t = 8080)]
        port: u16,
        #[command(flatten)]
        build: Build,
    },
    /// Write the static site to dist/
    Dist(Build),
    /// Run every test: native, WebAssembly and browser
    Test,
    /// Run every formatter check, linter and type checker
    Lint,
}

#[derive(Args, Clone, Copy, Default)]
struct Build {
    /// Skip optimization: quick to build, large and slow to run
    #[arg(long)]
    dev: bool,
}

impl Build {
    fn trunk_flag(self) -> Option<&'static str> {
        (!self.dev).then_some("--release")
    }
}

fn main() -> Result<()> {
    let task = Task::parse();
    let sh = Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    match task {
        Task::Serve { port, build } => {
            let (port, release) = (port.to_string(), build.trunk_flag());
            let sh = tools::site_shell(&sh)?;
            Ok(cmd!(sh, "trunk serve --port {port} {release...}").run()?)
        }
        Task::Dist(build) => dist(&sh, build),
        Task::Test => test(&sh),
        Task::Lint => lint::all(&sh),
    }
}

fn dist(sh: &Shell, build: Build) -> Result<()> {
    let release = build.trunk_flag();
    let sh = tools::site_shell(sh)?;
    Ok(cmd!(sh, "trunk build {release...}").run()?)
}

fn test(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo test --workspace --locked").run()?;
    dist(sh, Build::default())?;
    test_wasm(sh)?;
    let chromium = tools::chromium(sh)?;
    Ok(cmd!(sh, "npm run test:browser").envs(chromium.map(|path| ("CHROMIUM", path))).run()?)
}

/// Holds the npm package's results against the command line's.
fn test_wasm(sh: &Shell) -> Result<()> {
    let (target, wasm) = (sh.current_dir().join("target"), tools::package_shell(sh)?);
    let flags = ["--target=nodejs", "--profile=wasm", "--no-opt", "--mode=no-install"];
    cmd!(wasm, "wasm-pack build crates/wasm {flags...} --out-dir {target}/npm").run()?;
    cmd!(sh, "cargo build --package skewlab --locked").run()?;
    let built = sh.var_os("CARGO_TARGET_DIR").map_or(target, Into::into);
    Ok(cmd!(sh, "npm run test:wasm").env("SKEWLAB", built.join("debug/skewlab")).run()?)
}
