//! The usual formatter check, linter and type checker of each language in the tree.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::jobs::side_by_side;
use crate::tools::{self, WASM_TARGET};
use crate::wasm::{PACKAGES, Profile};

pub fn all(sh: &Shell) -> Result<()> {
    side_by_side(sh, &[&native, &webassembly, &web, &scripts])
}

fn native(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    Ok(cmd!(sh, "cargo clippy --workspace --all-targets --features skewlab-fuzz/targets --locked -- -D warnings")
        .run()?)
}

/// In the small build's profile, which then finds its macros and build scripts compiled.
fn webassembly(sh: &Shell) -> Result<()> {
    let (sh, profile) = (tools::wasm_shell(sh)?, Profile::Small.name());
    let flags = ["--target", WASM_TARGET, "--profile", profile, "--all-targets", "--locked"];
    Ok(cmd!(sh, "cargo clippy {PACKAGES...} {flags...} -- -D warnings").run()?)
}

fn web(sh: &Shell) -> Result<()> {
    tools::node_packages(sh)?;
    Ok(cmd!(sh, "npm run lint").run()?)
}

fn scripts(sh: &Shell) -> Result<()> {
    let bin = tools::script_linters(sh)?;
    let shell_scripts = tracked(sh, &[".ci/run", "*.sh"])?;
    cmd!(sh, "{bin}/shellcheck {shell_scripts...}").run()?;
    let python = tracked(sh, &["*.py"])?;
    if !python.is_empty() {
        cmd!(sh, "{bin}/ruff check --no-cache {python...}").run()?;
    }
    let python_source = tracked(sh, &["*.py", ":!:*test_*.py"])?;
    if !python_source.is_empty() {
        cmd!(sh, "{bin}/mypy --disallow-untyped-defs --cache-dir target/mypy {python_source...}").run()?;
    }
    Ok(())
}

fn tracked(sh: &Shell, patterns: &[&str]) -> Result<Vec<String>> {
    Ok(cmd!(sh, "git ls-files -- {patterns...}").read()?.lines().map(String::from).collect())
}
