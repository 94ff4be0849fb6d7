//! Reads a `.tgz`.

use std::io::Read;

use flate2::read::MultiGzDecoder;
use skewlab_manifest::folder::join;
use skewlab_manifest::limits::RENDER_OUTPUT;
use skewlab_manifest::rendering::{Fault, Memory};

/// The files of an archive. Links are left out, since what they point at is there or outside.
///
/// # Errors
/// It is damaged, it holds more than the limit, or a path in it leads out of it.
pub fn unpack(archive: &[u8]) -> Result<Memory, Fault> {
    unpack_within(archive, &mut { RENDER_OUTPUT })
}

/// As [`unpack`], and takes what the archive holds from `room`, which archives inside one another share.
pub(crate) fn unpack_within(archive: &[u8], room: &mut usize) -> Result<Memory, Fault> {
    let damaged = |error: std::io::Error| Fault::new(format!("it does not appear to be a gzipped archive: {error}"));
    let mut tar = Vec::new();
    MultiGzDecoder::new(archive).take(*room as u64 + 1).read_to_end(&mut tar).map_err(damaged)?;
    *room = room.checked_sub(tar.len()).ok_or_else(|| {
        Fault::new(format!("the archive unpacks to more than the size limit of {} MiB", RENDER_OUTPUT >> 20))
    })?;

    let mut files = Memory::default();
    for entry in tar::Archive::new(&tar[..]).entries().map_err(damaged)? {
        let mut entry = entry.map_err(damaged)?;
        let written = String::from_utf8_lossy(&entry.path_bytes()).replace('\\', "/");
        if written.starts_with('/') || written.split('/').any(|part| part == "..") {
            return Err(Fault::new(format!("the path {written:?} leads outside the archive")));
        }
        if entry.header().entry_type().is_file() {
            let mut content = Vec::new();
            entry.read_to_end(&mut content).map_err(damaged)?;
            files.0.insert(join("", &written), content.into());
        }
    }
    Ok(files)
}
