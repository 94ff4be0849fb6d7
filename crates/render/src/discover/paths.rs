//! The parts of a path.

pub(super) fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or("")
}

/// The folders that hold a path, from the top down.
pub(super) fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

pub(super) fn is_inside(path: &str, folder: &str) -> bool {
    folder.is_empty() || folders_above(path).any(|above| above == folder)
}
