//! Finds the programs that the chores need, and installs missing ones in a cache outside the checkout.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// It comes first where there is micromamba, since rustup cannot add a target on a machine behind a package mirror.
const CONDA_TOOLCHAIN: [&str; 3] = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0", "binaryen"];

/// `$SKEWLAB_CACHE`, or `~/.cache/skewlab`.
pub fn cache() -> Result<PathBuf> {
    env::var_os("SKEWLAB_CACHE")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache/skewlab")))
        .context("there is no home folder; set SKEWLAB_CACHE to a folder for the build tools")
}

pub fn with_path(sh: &Shell, folder: &Path) -> Result<Shell> {
    let inherited = sh.var_os("PATH").unwrap_or_default();
    let sh = sh.clone();
    sh.set_var("PATH", env::join_paths([folder.to_owned()].into_iter().chain(env::split_paths(&inherited)))?);
    Ok(sh)
}

/// A shell whose `cargo` builds for WebAssembly.
pub fn wasm_shell(sh: &Shell) -> Result<Shell> {
    let conda = cache()?.join("toolchain");
    let create =
        cmd!(sh, "micromamba create --yes --quiet --prefix {conda} --channel conda-forge {CONDA_TOOLCHAIN...}");
    if !conda.join("lib/rustlib").join(WASM_TARGET).exists()
        && (which::which("micromamba").is_err() || create.run().is_err())
    {
        let libraries = cmd!(sh, "rustc --print target-libdir --target {WASM_TARGET}").read()?;
        if !Path::new(&libraries).exists() {
            cmd!(sh, "rustup target add {WASM_TARGET}")
                .run()
                .with_context(|| format!("neither micromamba nor rustup could install Rust's {WASM_TARGET} target"))?;
        }
        return Ok(sh.clone());
    }
    let sh = with_path(sh, &conda.join("bin"))?;
    sh.set_var("CARGO", conda.join("bin/cargo"));
    // A folder of its own, so that the two compilers never wait for or rebuild each other's work.
    sh.set_var("CARGO_TARGET_DIR", sh.current_dir().join("target/conda"));
    Ok(sh)
}

/// Where the shell's `cargo` puts what it builds.
pub fn target_folder(sh: &Shell) -> PathBuf {
    sh.current_dir().join(sh.var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// The toolchain's, one on `PATH`, or else Binaryen's npm package.
pub fn wasm_opt(sh: &Shell) -> Result<PathBuf> {
    if let Ok(found) = which::which_in("wasm-opt", wasm_shell(sh)?.var_os("PATH"), ".") {
        return Ok(found);
    }
    let prefix = cache()?.join("binaryen");
    let program = prefix.join("node_modules/.bin/wasm-opt");
    if !program.exists() {
        cmd!(sh, "npm install --prefix {prefix} binaryen").run()?;
    }
    Ok(program)
}

/// A shell that has mdBook, with which the tests build `examples/mdbook`.
pub fn mdbook_shell(native: &Shell) -> Result<Shell> {
    let prefix = cache()?.join("mdbook");
    let sh = with_path(native, &prefix.join("bin"))?;
    let from_conda = cmd!(sh, "micromamba create --yes --quiet --prefix {prefix} --channel conda-forge mdbook");
    if cmd!(sh, "mdbook --version").read().is_err() && from_conda.run().is_err() {
        cmd!(sh, "cargo install mdbook --locked --root {prefix}").run()?;
    }
    Ok(sh)
}

/// A shell that also has Material for MkDocs, with which the tests build `examples/mkdocs`.
pub fn mkdocs_shell(native: &Shell) -> Result<Shell> {
    let prefix = cache()?.join("mkdocs");
    let from_conda =
        cmd!(native, "micromamba create --yes --quiet --prefix {prefix} --channel conda-forge mkdocs-material");
    if !prefix.join("bin/mkdocs").exists() && from_conda.run().is_err() {
        cmd!(native, "python3 -m venv {prefix}").run().context("MkDocs is installed with micromamba or Python 3")?;
        cmd!(native, "{prefix}/bin/pip install --quiet mkdocs-material").run()?;
    }
    with_path(native, &prefix.join("bin"))
}

/// Installs the packages of `package-lock.json`, unless they are in place.
pub fn node_packages(sh: &Shell) -> Result<()> {
    ensure!(which::which("npm").is_ok(), "the page's editor is built with Node.js 20 or later; install it first");
    let (wanted, stamp) = (sh.read_file("package-lock.json")?, "node_modules/.installed-lock.json");
    if sh.read_file(stamp).ok().as_ref() != Some(&wanted) {
        cmd!(sh, "npm ci").run()?;
        sh.write_file(stamp, wanted)?;
    }
    Ok(())
}

/// The folder that holds shellcheck, ruff and mypy.
pub fn script_linters(sh: &Shell) -> Result<PathBuf> {
    let prefix = cache()?.join("linters");
    let bin = prefix.join("bin");
    if !["shellcheck", "ruff", "mypy"].iter().all(|program| bin.join(program).exists()) {
        let packages = ["shellcheck", "ruff", "mypy", "types-pyyaml"];
        cmd!(sh, "micromamba create --yes --quiet --prefix {prefix} --channel conda-forge {packages...}")
            .run()
            .context("the linters for shell and Python are installed with micromamba")?;
    }
    Ok(bin)
}
