//! Reads the files, folders and links that `grade` is given.

use std::fs::File;
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use skewlab_manifest::{Diagnostic, limits};
use walkdir::WalkDir;

use crate::input::STDIN;

pub struct Sent {
    /// What messages call it.
    pub name: String,
    /// Its path in the folder that was given, or else its own name, without the ending. A site names a lesson so.
    pub id: String,
    pub text: String,
}

/// Of a folder, the files that are wanted and not hidden. A symbolic link in it is not followed.
pub fn read(given: &[PathBuf], is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<Sent>, Diagnostic> {
    let mut all = Vec::new();
    for (number, path) in (1..).zip(given) {
        let written = path.to_string_lossy();
        if written == "-" {
            all.push(Sent { name: STDIN.into(), id: String::new(), text: text_of(STDIN, Ok(io::stdin()))? });
        } else if !path.exists() && (written.contains("://") || written.starts_with('#')) {
            all.push(Sent { name: format!("<argument {number}>"), id: String::new(), text: written.into() });
        } else if path.is_dir() {
            let is_shown = |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
            for entry in WalkDir::new(path).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_shown) {
                let entry = entry.map_err(|error| unreadable(&written, error))?;
                if entry.file_type().is_file() && is_wanted(entry.path()) {
                    all.push(file(entry.path(), path)?);
                }
            }
        } else {
            all.push(file(path, path.parent().unwrap_or(path))?);
        }
    }
    Ok(all)
}

fn file(path: &Path, folder: &Path) -> Result<Sent, Diagnostic> {
    let name = path.display().to_string();
    let id =
        path.strip_prefix(folder).unwrap_or(path).with_extension("").to_string_lossy().replace(MAIN_SEPARATOR, "/");
    Ok(Sent { text: text_of(&name, File::open(path))?, name, id })
}

/// A file that is no text may be of any length, since its beginning shows that.
fn text_of(name: &str, opened: io::Result<impl Read>) -> Result<String, Diagnostic> {
    let mut bytes = Vec::new();
    let read = opened.and_then(|reader| reader.take(limits::PAGE_TEXT + 1).read_to_end(&mut bytes));
    let length = read.map_err(|error| unreadable(name, error))?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    if !text.contains('\0') {
        limits::check_text(length as u64, limits::PAGE_TEXT).map_err(|refusal| unreadable(name, refusal.message))?;
    }
    Ok(text.into())
}

fn unreadable(name: &str, error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot read {name}: {error}"))
}
