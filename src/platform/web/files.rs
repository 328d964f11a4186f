//! A page reads only the files that it is given, and what it writes is a download.

use std::path::{Path, PathBuf};

use super::script;
use crate::platform::{error::FileError, paths::PathKind};

pub(crate) fn path_kind(path: &Path) -> PathKind {
    if script::file_size(&path.to_string_lossy()).is_some() { PathKind::File } else { PathKind::Nothing }
}

pub(crate) fn read(path: &Path, most_bytes: u64) -> Result<Vec<u8>, FileError> {
    let path = path.to_string_lossy();
    if script::file_size(&path).ok_or(FileError::Missing)? > most_bytes as f64 {
        return Err(FileError::TooLarge { megabytes: most_bytes / 1_000_000 });
    }
    Ok(script::read_file(&path))
}

pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    script::download(&shown(path), bytes);
    Ok(())
}

/// Its folders only tell files of one name apart.
pub(crate) fn shown(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn typed_path(_folder: &Path, text: &str) -> PathBuf {
    let name = text.trim().replace(['/', '\\'], "-");
    (if name.trim_matches('.').is_empty() { "physics-lab" } else { &name }).into()
}
