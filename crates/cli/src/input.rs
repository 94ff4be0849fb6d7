//! Reads the files that a command is given.

use std::{
    collections::BTreeSet,
    env,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use skewlab_manifest::{Diagnostic, Manifests, Source, limits};
use walkdir::WalkDir;

/// The name of standard input, unless it is given one.
pub const STDIN: &str = "<stdin>";

#[derive(clap::Args)]
pub struct Files {
    /// Manifests or a scenario, as YAML or JSON, or Terraform. A folder stands for its .yaml, .yml, .json, .tf and
    /// .tfvars files, and - for standard input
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
}

impl Input {
    pub fn read(&self) -> Result<Manifests, Diagnostic> {
        Ok(skewlab_manifest::read(&self.files.sources()?))
    }

    pub fn stdin_name(&self) -> &str {
        &self.files.stdin_name
    }

    /// The arguments that came with nothing in them, as the output of a command that failed does.
    pub fn blank(&self, manifests: &Manifests) -> Vec<String> {
        let named = BTreeSet::from_iter(self.files.files.iter().map(|path| self.files.name_of(path)));
        let blank = manifests.sources().filter(|source| source.text.trim().is_empty() && named.contains(&source.name));
        blank.map(|source| source.name.clone()).collect()
    }
}

impl Files {
    pub fn sources(&self) -> Result<Vec<Source>, Diagnostic> {
        let (mut sources, mut total, mut seen) = (Vec::new(), 0, BTreeSet::new());
        for argument in &self.files {
            for path in files_in(argument, &self.files)? {
                if fs::canonicalize(&path).is_ok_and(|real| !seen.insert(real)) {
                    continue;
                }
                let bytes =
                    read_bytes(&path, limits::COMMAND_LINE_TEXT - total).map_err(|error| unreadable(&path, error))?;
                total += bytes.len() as u64;
                limits::check_text(total, limits::COMMAND_LINE_TEXT)?;
                sources.push(Source::new(self.name_of(&path), encoding_rs::UTF_8.decode(&bytes).0));
            }
        }
        Ok(sources)
    }

    fn name_of(&self, path: &Path) -> String {
        if path == Path::new("-") { self.stdin_name.clone() } else { path.to_string_lossy().into() }
    }
}

fn unreadable(path: &Path, error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot read {}: {error}", path.display()))
}

/// Like `kubectl apply -R`, it looks into subfolders, which is how `helm template --output-dir` lays out a chart.
/// A symbolic link is followed as long as it stays in the repository or in one of the paths `given`.
fn files_in(argument: &Path, given: &[PathBuf]) -> Result<Vec<PathBuf>, Diagnostic> {
    if !argument.is_dir() {
        return Ok(vec![argument.to_owned()]);
    }
    let mut bounds = Vec::from_iter(given.iter().filter_map(|path| fs::canonicalize(path).ok()));
    bounds.push(repository_of(argument).map_err(|error| unreadable(argument, error))?);
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let mut entries =
        WalkDir::new(argument).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_visible);
    let (mut paths, mut seen) = (Vec::new(), BTreeSet::new());
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) if hides_nothing(&error) => continue,
            Err(error) => return Err(unreadable(argument, error)),
        };
        let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
        if !(is_folder || entry.file_type().is_file() && is_manifest(path)) {
            continue;
        }
        let real = fs::canonicalize(path).map_err(|error| unreadable(path, error))?;
        if !bounds.iter().any(|bound| real.starts_with(bound)) {
            let refusal = unreadable(path, "it is a symbolic link that leaves the repository and the paths given");
            return Err(refusal.with_hint("To have it read, add the link, or what it leads to, to the arguments."));
        }
        match (seen.insert(real), is_folder) {
            (true, false) => paths.push(entry.into_path()),
            (false, true) => entries.skip_current_dir(),
            _ => {}
        }
    }
    if paths.is_empty() {
        Err(unreadable(argument, "the folder has no .yaml, .yml, .json or .tf file"))
    } else {
        Ok(paths)
    }
}

fn is_manifest(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ["yaml", "yml", "json", "tf", "tfvars"].iter().any(|known| ending.eq_ignore_ascii_case(known))
}

/// A link back to a folder that is being read, or a broken one that is hidden or named as some other kind of file.
fn hides_nothing(error: &walkdir::Error) -> bool {
    let is_other = |path: &Path| {
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
            || path.extension().is_some() && !is_manifest(path)
    };
    error.loop_ancestor().is_some() || error.path().is_some_and(|path| !path.exists() && is_other(path))
}

/// The nearest folder with `.git` at or above this one, or else the working directory.
fn repository_of(folder: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(folder)?.ancestors().find(|above| above.join(".git").exists()) {
        Some(root) => Ok(root.to_owned()),
        None => fs::canonicalize(env::current_dir()?),
    }
}

/// Stops one byte past `most`, which is enough to tell that the limit is passed.
fn read_bytes(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    reader.take(most + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
