//! Reads the files and the folders that a command is given.

mod disk;
mod environments;
mod flags;

use std::path::{Path, PathBuf};

use skewlab_manifest::{Diagnostic, Manifests};

use self::environments::Environments;
pub use self::flags::Rendering;

/// The name of standard input, unless it is given one.
pub const STDIN: &str = "<stdin>";

#[derive(clap::Args)]
pub struct Files {
    /// Manifests or a scenario, as YAML or JSON, or Terraform; - for standard input. A chart or a kustomization stands
    /// for what it renders, and any other folder for what it holds
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// What positions call standard input, such as the file that it was made from
    #[arg(long, value_name = "PATH", default_value = STDIN)]
    stdin_name: String,
}

/// What the commands that play a scenario take.
#[derive(clap::Args)]
pub struct Input {
    #[command(flatten)]
    files: Files,

    /// Decides what Kubernetes leaves to chance, such as ties [default: the scenario's seed, or 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    #[command(flatten)]
    rendering: Rendering,
}

impl Input {
    /// # Errors
    /// Asks which, if there are several environments.
    pub fn read(&self) -> Result<Manifests, Diagnostic> {
        self.files.read(&self.rendering, self.seed)
    }

    /// Each with its name, which is empty if there is just one.
    pub fn environments(&self) -> Result<Vec<(String, Manifests)>, Diagnostic> {
        self.rendering.environments(&self.files.files, &self.files.stdin_name, self.seed)
    }

    pub fn stdin_name(&self) -> &str {
        &self.files.stdin_name
    }

    /// The arguments that came with nothing in them, as the output of a command that failed does.
    pub fn blank(&self, manifests: &Manifests) -> Vec<String> {
        let is_argument =
            |name: &str| name == self.stdin_name() || self.files.files.iter().any(|path| path == Path::new(name));
        let blank = manifests.sources().filter(|source| source.text.trim().is_empty() && is_argument(&source.name));
        blank.map(|source| source.name.clone()).collect()
    }
}

impl Files {
    pub fn read(&self, rendering: &Rendering, seed: Option<u64>) -> Result<Manifests, Diagnostic> {
        Environments::of(&self.files, &self.stdin_name, rendering)?.the_one(seed)
    }
}

impl Rendering {
    /// What these paths stand for, as [`Input::environments`].
    pub fn environments(
        &self,
        paths: &[PathBuf],
        stdin_name: &str,
        seed: Option<u64>,
    ) -> Result<Vec<(String, Manifests)>, Diagnostic> {
        Environments::of(paths, stdin_name, self)?.each(seed)
    }
}

fn unreadable(path: &Path, error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot read {}: {error}", path.display()))
}
