//! Files, dialogs and preferences: all that the lab asks of the system that it runs on.
//!
//! The names that come from `desktop` are the whole interface. Another host, such as a browser, supplies the same.

mod desktop;
mod error;
#[cfg(feature = "gui")]
mod preferences;
mod scenes;
#[cfg(test)]
mod tests;

#[cfg(feature = "gui")]
pub(crate) use desktop::{
    dialog::{Choice, Dialog, DialogRequest},
    files::{PathKind, path_kind},
    folders::{Entry, Home, absolute, current_folder, list, tidy, typed_path},
    picture::save_png,
    recovery::{Orphan, RecoveryFolder},
    watch::{Stamp, Watch, stamp},
    window::{Console, Waker, alert, is_minimised, quit_by_closing, system_language},
};
pub(crate) use desktop::{
    files::{FileId, shown},
    interrupt::handle_interrupts,
    stream::Stream,
    whole::{check_writable, write_whole},
};
pub(crate) use error::FileError;
#[cfg(feature = "gui")]
pub(crate) use preferences::Preferences;
#[cfg(feature = "gui")]
pub(crate) use scenes::find_built_in;
