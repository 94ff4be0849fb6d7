//! The usual formatter check, linter and type checker of each language in the tree.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::tools;

pub fn all(sh: &Shell) -> Result<()> {
    rust(sh)?;
    tools::node_packages(sh)?;
    cmd!(sh, "npm run lint").run()?;
    scripts(sh)
}

fn rust(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo clippy --workspace --all-targets --features skewlab-fuzz/targets --locked -- -D warnings").run()?;
    let sh = tools::wasm_shell(sh)?;
    let packages = ["--package=skewlab-web", "--package=skewlab-wasm"];
    cmd!(sh, "cargo clippy {packages...} --target wasm32-unknown-unknown --all-targets --locked -- -D warnings")
        .run()?;
    Ok(())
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
