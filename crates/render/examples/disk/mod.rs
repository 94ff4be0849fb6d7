//! A folder on the disk, with none of the command line's guards.

use std::path::PathBuf;
use std::sync::Arc;

use skewlab_manifest::folder::join;
use skewlab_manifest::rendering::{Files, Unread};

pub struct Disk(pub PathBuf);

impl Files for Disk {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, Unread> {
        std::fs::read(self.0.join(path)).map(Arc::from).map_err(|_| Unread::Missing)
    }

    fn is_file(&self, path: &str) -> bool {
        self.0.join(path).is_file()
    }

    fn is_folder(&self, path: &str) -> bool {
        self.0.join(path).is_dir()
    }

    fn under(&self, folder: &str) -> Result<Vec<String>, Unread> {
        let mut paths = Vec::new();
        for entry in std::fs::read_dir(self.0.join(folder)).map_err(|_| Unread::Missing)?.flatten() {
            let path = join(folder, &entry.file_name().to_string_lossy());
            paths.extend(if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.under(&path)?
            } else {
                vec![path]
            });
        }
        paths.sort();
        Ok(paths)
    }
}
