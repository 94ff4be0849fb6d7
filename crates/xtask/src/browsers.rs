//! Finds or installs the browsers that the tests drive.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::tools::cache;

/// The program that `variable` names, or one of `names` on `PATH`, or else that of Debian's `packages`.
fn find(sh: &Shell, variable: &str, names: &[&str], packages: &[&str]) -> Result<Option<PathBuf>> {
    let found =
        || env::var_os(variable).map(PathBuf::from).or_else(|| names.iter().find_map(|it| which::which(it).ok()));
    if found().is_none() && Path::new("/etc/debian_version").exists() && cmd!(sh, "id -u").read()? == "0" {
        cmd!(sh, "apt-get update").run()?;
        let install = cmd!(sh, "apt-get install --yes --no-install-recommends {packages...}");
        // Ubuntu names its packages otherwise, and the caller has another way.
        install.env("DEBIAN_FRONTEND", "noninteractive").ignore_status().run()?;
    }
    Ok(found())
}

/// `None` stands for Playwright's own.
pub fn chromium(sh: &Shell) -> Result<Option<PathBuf>> {
    let names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
    let found = find(sh, "CHROMIUM", &names, &["chromium"])?;
    if found.is_none() {
        cmd!(sh, "npx playwright install chromium").run()?;
    }
    Ok(found)
}

/// The browser and its driver: those that the variables name, or conda-forge's, or else the user's Firefox.
pub fn firefox(sh: &Shell) -> Result<[PathBuf; 2]> {
    if let (Some(browser), Some(driver)) = (env::var_os("FIREFOX"), env::var_os("GECKODRIVER")) {
        return Ok([browser.into(), driver.into()]);
    }
    let prefix = cache()?.join("firefox");
    let [browser, driver] = ["bin/FirefoxApp/firefox", "bin/geckodriver"].map(|program| prefix.join(program));
    let from_conda =
        cmd!(sh, "micromamba create --yes --quiet --prefix {prefix} --channel conda-forge firefox geckodriver");
    if !driver.exists() && from_conda.run().is_err() {
        cmd!(sh, "cargo install geckodriver --locked --root {prefix}").run()?;
    }
    if browser.exists() {
        return Ok([browser, driver]);
    }
    let names = ["firefox", "firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox"];
    let found = find(sh, "FIREFOX", &names, &["firefox-esr"])?;
    Ok([found.context("the tests need Firefox: install it, or set FIREFOX to its path")?, driver])
}

/// WebKitGTK's, which only Linux has. Without it, its tests are skipped.
pub fn webkit_driver(sh: &Shell) -> Result<Option<PathBuf>> {
    let found = find(sh, "WEBKIT_DRIVER", &["WebKitWebDriver"], &["webkit2gtk-driver", "xvfb", "xauth"])?;
    Ok(found.filter(|_| which::which("xvfb-run").is_ok()))
}
