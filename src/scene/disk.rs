//! The file system, kept at the edge.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Write},
    path::Path,
};

use super::{Result, SceneError};

/// The largest scene file. The most bodies, saved in motion and with their start, take about half of it.
const MAX_FILE_BYTES: u64 = 200_000_000;

pub(super) fn check_size(bytes: u64, origin: &str) -> Result<()> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    let limit = MAX_FILE_BYTES / 1_000_000;
    Err(SceneError::new(origin, format!("the file is larger than the limit of {limit} MB; make the scene smaller")))
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    let origin = path.display().to_string();
    let unreadable = |error| SceneError::new(&origin, format!("cannot be read: {}", explain(&error)));
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    check_size(size, &origin)?;
    // A pipe states no size, so the limit holds for the reading too.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    check_size(bytes.len() as u64, &origin)?;
    Ok(bytes)
}

/// Writes a temporary file beside `path` and renames it, so that `path` is always either the old file or the new.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device has no old contents to protect, and must not be replaced.
        return fs::write(path, bytes);
    }
    // A symbolic link keeps pointing at the file.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let mut temporary = temporary_beside(&path)?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file_mut().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// Finds out before a long run whether [`write_atomically`] is likely to succeed after it.
pub(crate) fn check_writable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => Ok(()),
        _ => temporary_beside(path).map(drop),
    }
}

fn temporary_beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    if fs::metadata(path).is_ok_and(|old| old.permissions().readonly()) {
        return Err(ErrorKind::PermissionDenied.into());
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made like any other file: a temporary one would be private to its owner.
    tempfile::Builder::new().prefix(".physics-lab-").suffix(".tmp").make_in(folder, |path| File::create_new(path))
}

/// The cause of a failed read or write, with its remedy.
pub(crate) fn explain(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "there is no such file or folder; check the path",
        ErrorKind::IsADirectory => "it is a folder; name a file",
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "permission denied; choose another place, or change the file's permissions"
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full; free some space or choose another disk",
        _ => return error.to_string(),
    }
    .to_owned()
}
