//! The repository on the disk. Nothing is read outside it and the paths that were given, by path or by symbolic link.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, BTreeSet},
    env, fs,
    io::{self, ErrorKind, Read},
    path::{self, Path, PathBuf},
    sync::Arc,
};

use ignore::gitignore::Gitignore;
use skewlab_manifest::rendering::{Files, Memory, Unread};
use skewlab_manifest::{folder, limits};
use walkdir::{DirEntry, WalkDir};

pub struct Disk {
    /// With no symbolic link in it, as the next two.
    root: PathBuf,
    bounds: Vec<PathBuf>,
    /// What names are relative to. `None` if the user wrote an absolute path.
    working_folder: Option<PathBuf>,
    read: RefCell<BTreeMap<String, Arc<[u8]>>>,
    /// How many bytes have been read.
    total: Cell<u64>,
    /// The rules of each folder's `.gitignore`.
    rules: RefCell<BTreeMap<PathBuf, Gitignore>>,
}

/// A pipe has no real path.
fn real(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| path::absolute(path))
}

/// The nearest folder with `.git` at or above a path, or else the working directory, or else the path's own folder.
fn repository_of(path: &Path, working_folder: &Path) -> PathBuf {
    let own = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    let usual = if own.starts_with(working_folder) { working_folder } else { own };
    own.ancestors().find(|above| above.join(".git").exists()).unwrap_or(usual).into()
}

fn unread(error: io::Error) -> Unread {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => Unread::Missing,
        _ => Unread::Failed(error.to_string()),
    }
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(path::MAIN_SEPARATOR, "/")
}

impl Disk {
    /// The repository is that of the first folder among the `inputs`, or else of the first file. `others` are the paths
    /// that flags give.
    pub fn of(inputs: &[PathBuf], others: &[&Path]) -> io::Result<Self> {
        let working_folder = fs::canonicalize(env::current_dir()?)?;
        let inputs = Vec::from_iter(inputs.iter().map(PathBuf::as_path).filter(|path| path.exists()));
        let first = inputs.iter().find(|path| path.is_dir()).or(inputs.first()).copied().unwrap_or(Path::new("."));
        let root = repository_of(&real(first)?, &working_folder);
        let mut bounds = inputs.iter().chain(others).map(|path| real(path)).collect::<io::Result<Vec<_>>>()?;
        let in_git = |path: &PathBuf| path.ancestors().find(|above| above.join(".git").exists()).map(PathBuf::from);
        bounds.extend(Vec::from_iter(bounds[..inputs.len()].iter().filter_map(in_git)));
        // A loose file gives no right to its neighbours.
        if first.is_dir() || root == working_folder {
            bounds.push(root.clone());
        }
        let (working_folder, (read, total, rules)) =
            (first.is_relative().then_some(working_folder), Default::default());
        Ok(Self { root, bounds, working_folder, read, total, rules })
    }

    /// The path from the root of something that the user has named.
    pub fn path_of(&self, given: &Path) -> io::Result<String> {
        let real = real(given)?;
        Ok(slashed(&pathdiff::diff_paths(&real, &self.root).unwrap_or(real)))
    }

    /// What messages call it: the way to it from the working directory.
    pub fn name_of(&self, path: &str) -> String {
        let whole = self.whole(path);
        let name =
            self.working_folder.as_ref().and_then(|folder| pathdiff::diff_paths(&whole, folder)).unwrap_or(whole);
        if name == Path::new("") { ".".into() } else { name.to_string_lossy().into() }
    }

    fn whole(&self, path: &str) -> PathBuf {
        let mut whole = self.root.clone();
        for part in path.split('/').filter(|part| !part.is_empty()) {
            if part == ".." { _ = whole.pop() } else { whole.push(part) }
        }
        whole
    }

    /// Reads a file that the user has named, which may be a pipe, or `-`.
    pub fn bytes_of(&self, given: &Path) -> io::Result<Vec<u8>> {
        let (reader, size): (Box<dyn Read>, _) = if given == Path::new("-") {
            (Box::new(io::stdin()), 0)
        } else {
            (Box::new(fs::File::open(given)?), given.metadata()?.len())
        };
        // One byte more is enough to tell that the limit is passed.
        let most = limits::COMMAND_LINE_TEXT.saturating_sub(self.total.get()) + 1;
        let mut bytes = Vec::with_capacity(size.min(most) as usize);
        reader.take(most).read_to_end(&mut bytes)?;
        self.total.set(self.total.get() + bytes.len() as u64);
        limits::check_text(self.total.get(), limits::COMMAND_LINE_TEXT).map_err(|it| io::Error::other(it.message))?;
        Ok(bytes)
    }

    /// As [`Self::bytes_of`], with a manifest in UTF-8.
    pub fn read_given(&self, given: &Path) -> io::Result<Arc<[u8]>> {
        let bytes = self.bytes_of(given)?;
        // Helm and Kustomize read YAML in UTF-16 too. Any other bytes stay as they are, since a generator hashes them.
        Ok(match is_manifest(given).then(|| encoding_rs::UTF_8.decode(&bytes)) {
            Some((text, encoding, _)) if encoding != encoding_rs::UTF_8 => text.as_bytes().into(),
            _ => bytes.as_slice().into(),
        })
    }

    /// Reads such a file for the renderer, and gives the path that it has from now on.
    pub fn admit(&self, given: &Path) -> io::Result<String> {
        let path = self.path_of(given)?;
        if !self.read.borrow().contains_key(&path) {
            self.read.borrow_mut().insert(path.clone(), self.read_given(given)?);
        }
        Ok(path)
    }

    fn is_within(&self, path: &Path) -> bool {
        self.bounds.iter().any(|bound| path.starts_with(bound))
    }

    /// Where a path really leads.
    pub fn resolve(&self, path: &str) -> Result<PathBuf, Unread> {
        let whole = Some(self.whole(path)).filter(|whole| self.is_within(whole)).ok_or(Unread::Outside)?;
        Some(fs::canonicalize(whole).map_err(unread)?).filter(|real| self.is_within(real)).ok_or(Unread::Outside)
    }

    /// The nearest `.gitignore` that speaks of it decides. Terraform reads its variables, though they are often ignored.
    fn is_ignored(&self, entry: &DirEntry) -> bool {
        let (path, mut rules) = (entry.path(), self.rules.borrow_mut());
        let verdict = |folder: &Path| {
            let read = || self.resolve(&self.path_of(&folder.join(".gitignore")).ok()?).ok().filter(|it| it.is_file());
            let own = rules.entry(folder.into()).or_insert_with(|| match read() {
                Some(_) => Gitignore::new(folder.join(".gitignore")).0,
                None => Gitignore::empty(),
            });
            Some(own.matched(path, entry.file_type().is_dir())).filter(|it| !it.is_none()).map(|it| it.is_ignore())
        };
        let mut above = path.ancestors().skip(1).take_while(|folder| self.is_within(folder));
        above.find_map(verdict) == Some(true) && path.extension().is_none_or(|ending| ending != "tfvars")
    }

    /// A file or a folder that several symbolic links lead to is listed once.
    fn walk(&self, folder: &str, is_wanted: impl Fn(&DirEntry) -> bool) -> Result<Vec<String>, Unread> {
        self.resolve(folder)?;
        let top = self.whole(folder);
        let walk = WalkDir::new(&top).follow_links(true).sort_by_file_name().into_iter();
        let mut entries = walk.filter_entry(|entry| entry.depth() == 0 || is_wanted(entry));
        let (mut paths, mut seen) = (Vec::new(), BTreeSet::new());
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) if hides_nothing(&error) => continue,
                Err(error) => return Err(Unread::Failed(error.to_string())),
            };
            let path = folder::join(folder, &slashed(entry.path().strip_prefix(&top).unwrap_or(entry.path())));
            let is_folder = entry.file_type().is_dir();
            if is_folder || entry.path_is_symlink() && is_manifest(entry.path()) {
                let leaves = format!(
                    "{} is a symbolic link that leaves the repository and the paths given. To have it read, add what \
                     it leads to to the arguments",
                    self.name_of(&path)
                );
                let real = self.resolve(&path).map_err(|_| Unread::Failed(leaves))?;
                if is_folder && !seen.insert(real) {
                    entries.skip_current_dir();
                }
            }
            paths.extend((entry.depth() > 0 && entry.file_type().is_file()).then_some(path));
        }
        paths.sort();
        Ok(paths)
    }
}

impl Files for Disk {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, Unread> {
        if let Some(bytes) = self.read.borrow().get(path) {
            return Ok(bytes.clone());
        }
        // A pipe or a device might never end.
        let file = Some(self.resolve(path)?).filter(|real| real.is_file());
        let bytes = self.read_given(&file.ok_or(Unread::Failed("it is not a file".into()))?).map_err(unread)?;
        self.read.borrow_mut().insert(path.into(), bytes.clone());
        Ok(bytes)
    }

    fn is_file(&self, path: &str) -> bool {
        self.read.borrow().contains_key(path) || self.resolve(path).is_ok_and(|real| real.is_file())
    }

    fn is_folder(&self, path: &str) -> bool {
        self.resolve(path).is_ok_and(|real| real.is_dir())
    }

    fn under(&self, folder: &str) -> Result<Vec<String>, Unread> {
        self.walk(folder, |entry| entry.file_name() != ".git")
    }

    /// A folder whose manifests are all ignored, such as one of rendered output, was meant as it is.
    fn visible(&self, folder: &str) -> Result<Vec<String>, Unread> {
        let is_shown = |entry: &DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
        let paths = self.walk(folder, |entry| is_shown(entry) && !self.is_ignored(entry))?;
        if paths.iter().any(|path| is_manifest(Path::new(path))) { Ok(paths) } else { self.walk(folder, is_shown) }
    }
}

/// The files that a Scenario holds, and the disk for the folders that it has not. A scenario that was saved from the
/// page thus gives the same wherever it lies.
pub struct Layers<'d> {
    pub held: Memory,
    pub disk: &'d Disk,
}

impl Layers<'_> {
    fn holder(&self, path: &str) -> &dyn Files {
        if self.held.is_file(path) || self.held.is_folder(path) { &self.held } else { self.disk }
    }
}

impl Files for Layers<'_> {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, Unread> {
        self.holder(path).read(path)
    }

    fn is_file(&self, path: &str) -> bool {
        self.holder(path).is_file(path)
    }

    fn is_folder(&self, path: &str) -> bool {
        self.holder(path).is_folder(path)
    }

    fn under(&self, folder: &str) -> Result<Vec<String>, Unread> {
        self.holder(folder).under(folder)
    }

    fn visible(&self, folder: &str) -> Result<Vec<String>, Unread> {
        self.holder(folder).visible(folder)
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
