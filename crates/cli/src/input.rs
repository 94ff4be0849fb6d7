//! Reads the files that a command is given.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use skewlab_manifest::{Diagnostic, Manifests, Source, limits};
use walkdir::WalkDir;

#[derive(clap::Args)]
pub struct Files {
    /// Manifests or a scenario, as YAML or JSON, or Terraform. A folder stands for its .yaml, .yml, .json, .tf and
    /// .tfvars files, and - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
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
}

impl Files {
    pub fn sources(&self) -> Result<Vec<Source>, Diagnostic> {
        let (mut sources, mut total) = (Vec::new(), 0);
        for argument in &self.files {
            for path in files_in(argument)? {
                let bytes =
                    read_bytes(&path, limits::COMMAND_LINE_TEXT - total).map_err(|error| unreadable(&path, error))?;
                total += bytes.len() as u64;
                limits::check_text(total, limits::COMMAND_LINE_TEXT)?;
                let name = if path == Path::new("-") { "<stdin>".into() } else { path.to_string_lossy() };
                sources.push(Source::new(name, encoding_rs::UTF_8.decode(&bytes).0));
            }
        }
        Ok(sources)
    }
}

fn unreadable(path: &Path, error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot read {}: {error}", path.display()))
}

/// Like `kubectl apply -R`, it looks into subfolders, which is how `helm template --output-dir` lays out a chart.
fn files_in(argument: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    if !argument.is_dir() {
        return Ok(vec![argument.to_owned()]);
    }
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let entries = WalkDir::new(argument).sort_by_file_name().into_iter().filter_entry(is_visible);
    let paths =
        entries.map(|entry| entry.map(walkdir::DirEntry::into_path).map_err(|error| unreadable(argument, error)));
    let mut paths = paths.collect::<Result<Vec<_>, _>>()?;
    let is_manifest = |ending: &std::ffi::OsStr| {
        ["yaml", "yml", "json", "tf", "tfvars"].iter().any(|known| ending.eq_ignore_ascii_case(known))
    };
    paths.retain(|path| path.is_file() && path.extension().is_some_and(is_manifest));
    if paths.is_empty() {
        Err(unreadable(argument, "the folder has no .yaml, .yml, .json or .tf file"))
    } else {
        Ok(paths)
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
