//! The project's chores. Each installs what it lacks, so a fresh clone needs only Rust and Node.js.

mod bench;
mod browsers;
mod jobs;
mod lint;
mod package;
mod site;
mod test;
mod tools;
mod wasm;

use std::path::Path;

use anyhow::Result;
use clap::{Args, Parser};
use xshell::Shell;

use crate::wasm::Profile;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Run the playground on this machine, and rebuild it when its source changes
    Serve {
        /// The port to listen on
        #[arg(long, default_value_t = 8080)]
        port: u16,
        /// Skip optimization, and keep what a stack trace needs
        #[arg(long)]
        dev: bool,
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

#[derive(Args, Clone, Copy)]
#[group(multiple = false)]
struct Build {
    /// Optimize a little, as `serve` does: quick to build, and large
    #[arg(long)]
    quick: bool,
    /// Skip optimization, and keep what a stack trace needs
    #[arg(long)]
    dev: bool,
}

impl Build {
    fn profile(self) -> Profile {
        match self {
            Self { dev: true, .. } => Profile::Dev,
            Self { quick: true, .. } => Profile::Quick,
            _ => Profile::Small,
        }
    }
}

fn main() -> Result<()> {
    let task = Task::parse();
    let sh = Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    match task {
        Task::Serve { port, dev } => site::serve(&sh, if dev { Profile::Dev } else { Profile::Quick }, port),
        Task::Dist { archive: false, build } => site::build(&sh, build.profile()),
        Task::Dist { archive: true, build } => site::build(&sh, build.profile()).and_then(|()| site::archive(&sh)),
        Task::Npm(build) => package::build(&sh, build.profile()),
        Task::Test => test::all(&sh),
        Task::Lint => lint::all(&sh),
        Task::Bench { parts } => bench::run(&sh, &parts),
    }
}
