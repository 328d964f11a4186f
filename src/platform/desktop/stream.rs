//! Files that are written bit by bit, and read while they grow.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use super::files::path_kind;
use crate::platform::{error::FileError, paths::PathKind};

/// A file that is open for writing and still as it was. Dropping it leaves no trace.
pub(crate) struct Stream {
    file: File,
    /// Dropped after the file is closed.
    made: NewFile,
}

/// Removes a file that was made only to be opened.
struct NewFile(Option<PathBuf>);

impl Stream {
    pub(crate) fn open(path: &Path) -> Result<Self, FileError> {
        let kind = path_kind(path);
        if kind == PathKind::Folder {
            return Err(FileError::IsFolder);
        }
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        // Behind a symbolic link, the new file is the one that it points at.
        let made = (kind == PathKind::Nothing).then(|| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()));
        Ok(Self { file, made: NewFile(made.filter(|_| is_empty_file(path))) })
    }

    /// Empties the file.
    pub(crate) fn begin(mut self) -> Result<impl Write, FileError> {
        self.made.0 = None;
        if self.file.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
            self.file.set_len(0)?;
        }
        Ok(self.file)
    }
}

impl Drop for NewFile {
    fn drop(&mut self) {
        self.0.iter().for_each(|path| _ = fs::remove_file(path));
    }
}

fn is_empty_file(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() == 0)
}
