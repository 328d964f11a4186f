//! Writes a file in one go: a draft beside it is filled and then renamed, so it is always either old or new.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf, is_separator},
    sync::{Mutex, MutexGuard, PoisonError},
};

use tempfile::NamedTempFile;

use super::files::path_kind;
use crate::platform::{error::FileError, paths::PathKind};

/// The codes, besides those that have an [`ErrorKind`], by which a file system says that it cannot sync.
const CANNOT_SYNC: &[i32] = cfg_select! {
    // ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED
    windows => &[1, 50],
    // ENOTTY, ENOTSUP
    target_os = "macos" => &[25, 45],
    _ => &[],
};
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The drafts that are being written.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    if path_kind(path) == PathKind::Device {
        return Ok(fs::write(path, bytes)?);
    }
    let target = target_of(path)?;
    let draft = begin_draft(folder_of(&target))?;
    let name = draft.path().to_owned();
    let outcome = replace(&target, draft, bytes);
    drafts().retain(|other| *other != name);
    outcome
}

/// Finds out before a long run whether [`write_whole`] is likely to succeed after it.
pub(crate) fn check_writable(path: &Path) -> Result<(), FileError> {
    if path_kind(path) != PathKind::Device {
        // This one has no name, so it goes with the program however that ends.
        tempfile::tempfile_in(folder_of(&target_of(path)?))?;
    }
    Ok(())
}

/// Ends the program and leaves no draft behind.
pub(super) fn abandon_drafts_and_exit(status: i32) -> ! {
    // The lock is held to the end, so that no other draft is begun.
    let drafts = drafts();
    drafts.iter().for_each(|draft| _ = fs::remove_file(draft));
    std::process::exit(status)
}

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The file to replace. A symbolic link keeps pointing at it, even if it is yet to be made.
fn target_of(path: &Path) -> Result<PathBuf, FileError> {
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => return Err(FileError::IsFolder),
        Ok(old) if old.permissions().readonly() => return Err(FileError::Denied),
        Ok(_) if is_in_use(path) => return Err(FileError::InUse),
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error.into()),
        Err(_) if path.to_string_lossy().ends_with(is_separator) => return Err(FileError::IsFolder),
        _ => {}
    }
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    Ok(std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default())
}

/// Renaming over an open file, Windows says only that access is denied. Opening it gives the true cause.
fn is_in_use(path: &Path) -> bool {
    cfg!(windows) && File::options().write(true).open(path).is_err_and(|it| FileError::from(it) == FileError::InUse)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn begin_draft(folder: &Path) -> io::Result<NamedTempFile> {
    let mut drafts = drafts();
    let mut builder = tempfile::Builder::new();
    // Made like any other file: a temporary one would be private to its owner.
    let draft = builder.prefix(".physics-lab-").suffix(".tmp").make_in(folder, |path| File::create_new(path))?;
    drafts.push(draft.path().to_owned());
    Ok(draft)
}

fn replace(target: &Path, mut draft: NamedTempFile, bytes: &[u8]) -> Result<(), FileError> {
    if let Ok(old) = fs::metadata(target) {
        // Our own file refuses this only where there are no permissions to keep, as on some shares.
        _ = draft.as_file().set_permissions(old.permissions());
    }
    draft.as_file_mut().write_all(bytes)?;
    excuse_lack_of_sync(draft.as_file().sync_all())?;
    let _no_exit_meanwhile = drafts();
    draft.persist(target).map(drop).map_err(|failure| failure.error.into())
}

/// Some network shares cannot sync. Any other failure means that the bytes may not have arrived.
fn excuse_lack_of_sync(outcome: io::Result<()>) -> io::Result<()> {
    let cannot_sync = |error: &io::Error| {
        matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
            || error.raw_os_error().is_some_and(|code| CANNOT_SYNC.contains(&code))
    };
    outcome.or_else(|error| if cannot_sync(&error) { Ok(()) } else { Err(error) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_that_cannot_sync_is_no_failure_but_a_full_disk_is() {
        let refusal = File::create("/dev/null").unwrap().sync_all();
        assert!(refusal.is_err() && excuse_lack_of_sync(refusal).is_ok());
        assert!(excuse_lack_of_sync(Err(ErrorKind::StorageFull.into())).is_err());
    }

    /// The test starts itself again, as the program that is interrupted while it writes.
    #[cfg(target_os = "linux")]
    #[test]
    fn ctrl_c_leaves_no_draft() {
        use std::{env, process::Command};
        const FOLDER: &str = "FOLDER_OF_THE_INTERRUPTED_DRAFT";
        if let Some(folder) = env::var_os(FOLDER) {
            crate::platform::handle_interrupts(None);
            let _draft = begin_draft(folder.as_ref()).unwrap();
            Command::new("sh").args(["-c", "kill -INT $PPID"]).status().unwrap();
            std::thread::sleep(std::time::Duration::from_secs(60));
            panic!("Ctrl+C was not heard");
        }
        let folder = tempfile::tempdir().unwrap();
        let mut again = Command::new("env");
        again.arg("--default-signal=INT").arg(env::current_exe().unwrap()).arg("ctrl_c_leaves_no_draft");
        assert_eq!(again.env(FOLDER, folder.path()).output().unwrap().status.code(), Some(130));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }

    #[cfg(windows)]
    #[test]
    fn a_file_that_is_open_in_a_spreadsheet_is_in_use() {
        use std::os::windows::fs::OpenOptionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table.csv");
        let _spreadsheet = File::options().create_new(true).write(true).share_mode(1).open(&path).unwrap();
        assert_eq!(write_whole(&path, b"new"), Err(FileError::InUse));
    }

    #[cfg(unix)]
    #[test]
    fn a_symbolic_link_is_written_through_even_if_its_file_is_new() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        std::os::unix::fs::symlink("file", &link).unwrap();
        for text in ["new", "newer"] {
            write_whole(&link, text.as_bytes()).unwrap();
            assert!(link.is_symlink() && fs::read_to_string(folder.path().join("file")).unwrap() == text);
        }
    }
}
