//! A git revision's files, in a folder of their own.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use skewlab_manifest::Diagnostic;
use tempfile::TempDir;

/// The files go when it is dropped. The repository, its index included, is only read.
pub struct Checkout {
    /// The work tree's.
    root: PathBuf,
    revision: String,
    folder: TempDir,
}

fn git(folder: &Path, index: Option<&Path>, arguments: &[&OsStr]) -> Result<String, Diagnostic> {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).args(arguments).env("GIT_LFS_SKIP_SMUDGE", "1");
    command.envs(index.map(|index| ("GIT_INDEX_FILE", index)));
    let done = command.output().map_err(|error| Diagnostic::error(format!("cannot run git: {error}")))?;
    match done.status.success() {
        true => Ok(String::from_utf8_lossy(&done.stdout).trim_end_matches(['\r', '\n']).into()),
        false => Err(Diagnostic::error(format!("git fails: {}", String::from_utf8_lossy(&done.stderr).trim()))),
    }
}

impl Checkout {
    /// Of the repository that `path` is in.
    pub fn new(revision: &str, path: &Path) -> Result<Self, Diagnostic> {
        let failed = |error| Diagnostic::error(format!("cannot check out {revision}: {error}"));
        let path = std::path::absolute(path).map_err(failed)?;
        let inside = path.ancestors().find(|above| above.is_dir()).unwrap_or(&path);
        let root =
            fs::canonicalize(git(inside, None, &["rev-parse", "--show-toplevel"].map(OsStr::new))?).map_err(failed)?;
        let wanted = format!("{revision}^{{tree}}");
        let tree = git(&root, None, &["rev-parse", "--verify", "--end-of-options", &wanted].map(OsStr::new)).map_err(
            |_| {
                Diagnostic::error(format!("{revision} is no revision of the repository at {}", root.display()))
                    .with_hint("A CI job's clone is often shallow. Fetch the revision first.")
            },
        )?;
        let checkout = Self { root, revision: revision.into(), folder: tempfile::tempdir().map_err(failed)? };
        let (index, files) = (checkout.folder.path().join("index"), checkout.files());
        // This marks it as a repository's root, beyond which nothing is read.
        fs::create_dir_all(files.join(".git")).map_err(failed)?;
        git(&checkout.root, Some(&index), &["read-tree", &tree].map(OsStr::new))?;
        let prefix = files.join("");
        git(
            &checkout.root,
            Some(&index),
            &["checkout-index".as_ref(), "--all".as_ref(), "--prefix".as_ref(), prefix.as_ref()],
        )?;
        Ok(checkout)
    }

    fn files(&self) -> PathBuf {
        self.folder.path().join("files")
    }

    /// The text with each of the revision's files as git names it: `main:k8s/web.yaml`.
    pub fn as_in_git(&self, text: &str) -> String {
        text.replace(&*self.files().join("").to_string_lossy(), &format!("{}:", self.revision))
    }

    /// Where the revision has a path of the work tree. One outside the repository is the same in every revision.
    pub fn path_of(&self, path: &Path) -> PathBuf {
        let real = fs::canonicalize(path).ok();
        real.and_then(|real| Some(self.files().join(real.strip_prefix(&self.root).ok()?)))
            .unwrap_or_else(|| path.into())
    }
}
