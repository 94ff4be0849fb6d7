//! Measures the figures of docs/performance.md.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::{browsers, package, site, tools, wasm::Profile};

#[derive(Clone, Copy, ValueEnum)]
pub enum Part {
    /// Against the real kube-scheduler, which takes about 20 minutes
    Scheduler,
    /// From 15,000 pods to 150,000
    Growth,
    /// Karpenter launching for 10,000 pods, and consolidating 500 nodes
    Karpenter,
    /// `skewlab plan` on 15 Deployments
    Plan,
    /// A dump of 10,000 pods against `jq`, which must be installed
    Dump,
    /// The npm package against the command line
    Wasm,
    /// The page in Chromium, and its download
    Page,
}

/// All the parts, if none is named.
pub fn run(sh: &Shell, parts: &[Part]) -> Result<()> {
    for part in if parts.is_empty() { Part::value_variants() } else { parts } {
        match part {
            Part::Scheduler => engine(&control_plane_shell(sh)?, "scheduler")?,
            Part::Growth => engine(sh, "growth")?,
            Part::Karpenter => engine(sh, "karpenter")?,
            Part::Plan => {
                let binary = optimized(sh)?;
                cmd!(sh, "python3 -B -u tests/bench/plan.py {binary}").env("PYTHONPATH", "tests/recorded").run()?;
            }
            Part::Dump => {
                let binary = optimized(sh)?;
                cmd!(sh, "python3 -B -u tests/bench/dump.py {binary}").run()?;
            }
            Part::Wasm => package::build(sh, Profile::Small).and_then(|()| engine(sh, "wasm"))?,
            Part::Page => {
                site::build(sh, Profile::Small)?;
                let chromium = browsers::chromium(sh)?.map(|path| ("CHROMIUM", path));
                cmd!(sh, "node tests/bench/page.js dist").envs(chromium).run()?;
            }
        }
    }
    Ok(())
}

/// Builds the command line.
fn optimized(sh: &Shell) -> Result<PathBuf> {
    cmd!(sh, "cargo build --release --package skewlab --locked").run()?;
    Ok(tools::target_folder(sh).join("release/skewlab"))
}

fn engine(sh: &Shell, part: &str) -> Result<()> {
    let binary = optimized(sh)?;
    Ok(cmd!(sh, "python3 -B -u tests/bench/engine.py {part} {binary}").env("PYTHONPATH", "tests/recorded").run()?)
}

/// A shell that has the real control plane's programs.
fn control_plane_shell(sh: &Shell) -> Result<Shell> {
    let prefix = tools::cache()?.join("kubernetes");
    if !prefix.join("bin/kube-scheduler").exists() {
        let packages = ["kubernetes-server=1.34.3", "kubernetes-client=1.34.3", "etcd"];
        cmd!(sh, "micromamba create --yes --quiet --prefix {prefix} --channel conda-forge {packages...}")
            .run()
            .context("the real control plane is installed with micromamba")?;
    }
    tools::with_path(sh, &prefix.join("bin"))
}
