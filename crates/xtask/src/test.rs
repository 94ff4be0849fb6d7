//! Every test: native, WebAssembly and browser.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::jobs::side_by_side;
use crate::wasm::Profile;
use crate::{browsers, package, site, tools};

pub fn all(sh: &Shell) -> Result<()> {
    tools::node_packages(sh)?;
    side_by_side(sh, &[&native, &shipped_files, &|sh| browser_shell(sh).map(drop)])?;
    // The command line's tests have built it. The package's results are held against its.
    cmd!(sh, "npm run test:wasm").env("SKEWLAB", tools::target_folder(sh).join("debug/skewlab")).run()?;
    let sh = browser_shell(sh)?;
    Ok(cmd!(sh, "npm run test:browser").run()?)
}

fn native(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo test --workspace --exclude xtask --locked").run()?)
}

fn shipped_files(sh: &Shell) -> Result<()> {
    site::build(sh, Profile::Small)?;
    site::archive(sh)?;
    package::build(sh, Profile::Small)
}

/// Has the browsers, and the tools that build the example sites.
fn browser_shell(sh: &Shell) -> Result<Shell> {
    let sh = tools::mkdocs_shell(&tools::mdbook_shell(sh)?)?;
    let optional = [("CHROMIUM", browsers::chromium(&sh)?), ("WEBKIT_DRIVER", browsers::webkit_driver(&sh)?)];
    let found = optional.into_iter().filter_map(|(variable, path)| Some((variable, path?)));
    for (variable, path) in found.chain(["FIREFOX", "GECKODRIVER"].into_iter().zip(browsers::firefox(&sh)?)) {
        sh.set_var(variable, path);
    }
    Ok(sh)
}
