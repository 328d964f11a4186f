//! Reading files, and telling what a path names.

use std::{
    fs::{self, File},
    io::Read,
    path::Path,
};

use same_file::Handle;

use crate::platform::{error::FileError, paths::PathKind};

pub(crate) fn path_kind(path: &Path) -> PathKind {
    match fs::metadata(path) {
        Err(_) => PathKind::Nothing,
        Ok(it) if it.is_file() => PathKind::File,
        Ok(it) if it.is_dir() => PathKind::Folder,
        Ok(_) => PathKind::Device,
    }
}

pub(crate) fn read(path: &Path, most_bytes: u64) -> Result<Vec<u8>, FileError> {
    if path_kind(path) == PathKind::Folder {
        return Err(FileError::IsFolder);
    }
    let check = |size| match size <= most_bytes {
        true => Ok(size as usize),
        false => Err(FileError::TooLarge { megabytes: most_bytes / 1_000_000 }),
    };
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(check(file.metadata()?.len())?);
    // A pipe states no size, so the limit holds for the reading too.
    check(file.take(most_bytes + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

/// Equal for all names of one file: hard and symbolic links, detours through `..`, letters in another case.
#[derive(PartialEq, Eq)]
pub(crate) struct FileId(Handle);

impl FileId {
    /// `None` for anything but a file that exists.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let open = || File::open(path).or_else(|_| File::options().write(true).open(path)).ok();
        let file = (path_kind(path) == PathKind::File).then(open)??;
        Handle::from_file(file).ok().map(Self)
    }

    /// The file to which standard output is redirected.
    pub(crate) fn of_standard_output() -> Option<Self> {
        Handle::stdout().ok().filter(|handle| handle.as_file().metadata().is_ok_and(|it| it.is_file())).map(Self)
    }
}

/// A path as a user would write it, without the `\\?\` that Windows puts before a resolved one.
pub(crate) fn shown(path: &Path) -> String {
    let text = path.to_string_lossy();
    match text.strip_prefix(r"\\?\") {
        Some(rest) => rest.strip_prefix(r"UNC\").map_or(rest.to_owned(), |share| format!(r"\\{share}")),
        None => text.into_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resolved_windows_paths_are_shown_plainly() {
        assert_eq!(shown(Path::new(r"\\?\C:\Опыты\a.toml")), r"C:\Опыты\a.toml");
        assert_eq!(shown(Path::new(r"\\?\UNC\school\share\a.toml")), r"\\school\share\a.toml");
        assert_eq!(shown(Path::new("/home/a.toml")), "/home/a.toml");
    }
}
