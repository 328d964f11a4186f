//! Why a file could not be read or written.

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
        /// In the system's own words.
        Other { cause: String } => t!("file-other"),
    }
}
