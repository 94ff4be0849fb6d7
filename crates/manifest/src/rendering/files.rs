//! The files that the renderer may read.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::folder;

/// Why a file cannot be had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unread {
    Missing,
    /// The path, or a symbolic link on it, leaves the repository.
    Outside,
    Failed(String),
}

impl fmt::Display for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Missing => "no such file or directory",
            Self::Outside => "it lies outside the repository",
            Self::Failed(cause) => cause,
        })
    }
}

/// A repository. On the command line it is the disk, which is read only where it is asked.
pub trait Files {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, Unread>;

    fn is_file(&self, path: &str) -> bool;

    fn is_folder(&self, path: &str) -> bool;

    /// The whole paths of the files in a folder and its subfolders, in the order of their bytes.
    fn under(&self, folder: &str) -> Result<Vec<String>, Unread>;

    /// Like [`under`](Self::under), less what is hidden or in `.gitignore`. A file that another names is read all the
    /// same, so this is for looking around.
    fn visible(&self, folder: &str) -> Result<Vec<String>, Unread> {
        let is_hidden = |path: &String| path[folder.len()..].split('/').any(|part| part.starts_with('.'));
        Ok(self.under(folder)?.into_iter().filter(|path| !is_hidden(path)).collect())
    }

    /// A file's text, without a byte-order mark.
    fn text(&self, path: &str) -> Result<String, Unread> {
        Ok(String::from_utf8_lossy(&self.read(path)?).trim_start_matches('\u{feff}').to_owned())
    }

    /// All the files, as a Scenario holds them.
    fn texts(&self) -> folder::Files {
        let mut texts = folder::Files::new();
        for path in self.under("").unwrap_or_default() {
            let text = as_text(&path, &self.read(&path).unwrap_or_default());
            texts.insert(path, text);
        }
        texts
    }
}

/// Notes which files are read.
pub struct Recorder<'f> {
    pub files: &'f dyn Files,
    read: RefCell<BTreeSet<String>>,
}

impl<'f> Recorder<'f> {
    pub fn new(files: &'f dyn Files) -> Self {
        Self { files, read: RefCell::default() }
    }

    pub fn into_paths(self) -> BTreeSet<String> {
        self.read.into_inner()
    }
}

impl Files for Recorder<'_> {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, Unread> {
        self.files.read(path).inspect(|_| _ = self.read.borrow_mut().insert(path.into()))
    }

    fn is_file(&self, path: &str) -> bool {
        self.files.is_file(path)
    }

    fn is_folder(&self, path: &str) -> bool {
        self.files.is_folder(path)
    }

    fn under(&self, folder: &str) -> Result<Vec<String>, Unread> {
        self.files.under(folder)
    }

    fn visible(&self, folder: &str) -> Result<Vec<String>, Unread> {
        self.files.visible(folder)
    }

    /// These go to the renderer's module, which then says what it has read.
    fn texts(&self) -> folder::Files {
        self.files.texts()
    }
}

/// Files that are all at hand, by path.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Memory(pub BTreeMap<String, Arc<[u8]>>);

impl Memory {
    /// A Scenario's files, in which an archive is base64.
    pub fn of(files: &folder::Files) -> Self {
        let mut memory = Self::default();
        for (path, text) in files {
            let decoded = || BASE64_STANDARD.decode(text.split_whitespace().collect::<String>()).ok();
            let content = is_archive(path).then(decoded).flatten().map_or_else(|| text.as_bytes().into(), Arc::from);
            memory.0.insert(folder::join("", path), content);
        }
        memory
    }

    fn paths_under<'m>(&'m self, folder: &str) -> impl Iterator<Item = &'m String> + use<'m> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.0.range(prefix.clone()..).map(|(path, _)| path).take_while(move |path| path.starts_with(&prefix))
    }
}

impl<Path: AsRef<str>, Content: AsRef<[u8]>> FromIterator<(Path, Content)> for Memory {
    fn from_iter<I: IntoIterator<Item = (Path, Content)>>(files: I) -> Self {
        let mut memory = Self::default();
        for (path, content) in files {
            memory.0.insert(folder::join("", path.as_ref()), content.as_ref().into());
        }
        memory
    }
}

impl Files for Memory {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, Unread> {
        self.0.get(path).cloned().ok_or_else(|| absence(path))
    }

    fn is_file(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    fn is_folder(&self, path: &str) -> bool {
        self.paths_under(path).next().is_some()
    }

    fn under(&self, folder: &str) -> Result<Vec<String>, Unread> {
        let paths = Vec::from_iter(self.paths_under(folder).cloned());
        if paths.is_empty() { Err(absence(folder)) } else { Ok(paths) }
    }
}

pub fn is_archive(path: &str) -> bool {
    [".tgz", ".tar.gz", ".tar", ".zip"].iter().any(|ending| path.ends_with(ending))
}

/// A file as a Scenario holds it.
pub fn as_text(path: &str, content: &[u8]) -> String {
    if is_archive(path) { BASE64_STANDARD.encode(content) } else { String::from_utf8_lossy(content).into_owned() }
}

fn absence(path: &str) -> Unread {
    if path.split('/').next() == Some("..") { Unread::Outside } else { Unread::Missing }
}
