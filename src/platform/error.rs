//! Why a file could not be read or written.

use std::io::{self, ErrorKind};

use crate::text::worded;

worded! {
    /// Its message gives the cause and the remedy. The caller adds the file's name.
    pub(crate) enum FileError {
        Missing => t!("file-missing"),
        IsFolder => t!("file-is-folder"),
        BadName => t!("file-bad-name"),
        Denied => t!("file-denied"),
        /// Another program has it open and shares it with nobody, as spreadsheets do on Windows.
        InUse => t!("file-in-use"),
        DiskFull => t!("file-disk-full"),
        TooLarge { megabytes: u64 } => t!("file-too-large"),
        ClosedPipe => t!("file-closed-pipe"),
        #[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a browser has it"))]
        StorageFull => t!("file-storage-full"),
        #[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a browser has it"))]
        StorageBlocked => t!("file-storage-blocked"),
        /// In the system's own words.
        Other { cause: String } => t!("file-other"),
    }
}

/// `ERROR_SHARING_VIOLATION` and `ERROR_LOCK_VIOLATION`, which have no [`ErrorKind`].
const IN_USE_ON_WINDOWS: [i32; 2] = [32, 33];

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        if cfg!(windows) && error.raw_os_error().is_some_and(|code| IN_USE_ON_WINDOWS.contains(&code)) {
            return Self::InUse;
        }
        match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Self::Missing,
            ErrorKind::IsADirectory => Self::IsFolder,
            ErrorKind::InvalidFilename => Self::BadName,
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Self::Denied,
            ErrorKind::ResourceBusy | ErrorKind::ExecutableFileBusy => Self::InUse,
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::DiskFull,
            ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Other { cause: error.to_string() },
        }
    }
}
