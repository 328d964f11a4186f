//! Linux, Windows and macOS.

#[cfg(feature = "gui")]
pub(super) mod dialog;
pub(super) mod files;
#[cfg(feature = "gui")]
pub(super) mod folders;
pub(super) mod interrupt;
#[cfg(feature = "gui")]
pub(super) mod picture;
#[cfg(feature = "gui")]
pub(super) mod recovery;
pub(super) mod stream;
#[cfg(feature = "gui")]
pub(super) mod watch;
pub(super) mod whole;
#[cfg(feature = "gui")]
pub(super) mod window;
