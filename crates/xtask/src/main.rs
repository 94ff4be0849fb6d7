//! The project's chores. Each installs what it lacks, so a fresh clone needs only Rust and Node.js.

mod bench;
mod lint;
mod package;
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
    Dist {
        /// Also pack it into target/skewlab-site.tar.gz
        #[arg(long)]
        archive: bool,
        #[command(flatten)]
        build: Build,
    },
    /// Write the engine's npm package to target/npm/
    Npm(Build),
    /// Run every test: native, WebAssembly and browser
    Test,
    /// Run every formatter check, linter and type checker
    Lint,
    /// Measure the figures of docs/performance.md
    Bench {
        /// The default is all of them
        parts: Vec<bench::Part>,
    },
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
        Task::Dist { archive: false, build } => dist(&sh, build),
        Task::Dist { archive: true, build } => dist(&sh, build).and_then(|()| archive(&sh)),
        Task::Npm(build) => package::build(&sh, build),
        Task::Test => test(&sh),
        Task::Lint => lint::all(&sh),
        Task::Bench { parts } => bench::run(&sh, &parts),
    }
}

fn dist(sh: &Shell, build: Build) -> Result<()> {
    let release = build.trunk_flag();
    let sh = tools::site_shell(sh)?;
    Ok(cmd!(sh, "trunk build {release...}").run()?)
}

fn archive(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "tar -czf target/skewlab-site.tar.gz dist").run()?)
}

fn test(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo test --workspace --locked").run()?;
    dist(sh, Build::default())?;
    archive(sh)?;
    test_wasm(sh)?;
    let (chromium, sh) = (tools::chromium(sh)?, tools::mdbook_shell(sh)?);
    Ok(cmd!(sh, "npm run test:browser").envs(chromium.map(|path| ("CHROMIUM", path))).run()?)
}

/// Holds the npm package's results against the command line's.
fn test_wasm(sh: &Shell) -> Result<()> {
    package::build(sh, Build::default())?;
    cmd!(sh, "cargo build --package skewlab --locked").run()?;
    let built = sh.var_os("CARGO_TARGET_DIR").map_or(sh.current_dir().join("target"), Into::into);
    Ok(cmd!(sh, "npm run test:wasm").env("SKEWLAB", built.join("debug/skewlab")).run()?)
}
