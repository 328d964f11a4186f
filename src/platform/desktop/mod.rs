//! Linux, Windows and macOS.

#[cfg(feature = "gui")]
mod dialog;
mod files;
#[cfg(feature = "gui")]
mod folders;
mod interrupt;
#[cfg(feature = "gui")]
mod job;
#[cfg(feature = "gui")]
mod recovery;
mod stream;
#[cfg(feature = "gui")]
mod watch;
mod whole;
#[cfg(feature = "gui")]
mod window;

#[cfg(feature = "gui")]
pub(crate) use {
    dialog::Dialog,
    folders::{Home, absolute, current_folder, list, tidy, typed_path},
    job::Job,
    recovery::{Orphan, RecoveryFolder},
    watch::{Stamp, Watch, stamp},
    window::{Console, alert, is_mac, is_minimised, locales, pasted_text, quit_by_closing, set_icon},
};
pub(crate) use {
    files::{FileId, path_kind, read, shown},
    interrupt::handle_interrupts,
    stream::Stream,
    whole::{check_writable, write_whole},
};
