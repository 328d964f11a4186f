//! The system's dialog for choosing a file.

use std::{
    env,
    path::Path,
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};

use super::window::with_window;
use crate::platform::paths::{Choice, DialogRequest};

/// Nobody cancels a dialog sooner than this, so there was none.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);
/// Elsewhere the dialog is another program's, which may take any time to fail and then answers as if cancelled.
const IS_BUILT_IN: bool = cfg!(any(windows, target_os = "macos"));

/// A dialog that is open. It cannot be closed from here.
pub(crate) struct Dialog(Task<Choice>);

impl Dialog {
    /// `None` where there is no such window, or the system has no dialog.
    pub(crate) fn open(parent: Entity, request: &DialogRequest) -> Option<Self> {
        let dialog = rfd::AsyncFileDialog::new()
            .set_title(request.title)
            .add_filter(request.file_type, request.endings)
            .set_directory(request.folder);
        let dialog = with_window(parent, |parent| dialog.set_parent(parent)).filter(|_| may_exist())?;
        let name = request.name.map(str::to_owned);
        Some(Self::awaiting(async move {
            let opened = Instant::now();
            let file = match name {
                Some(name) => dialog.set_file_name(name).save_file().await,
                None => dialog.pick_file().await,
            };
            match file {
                Some(file) => Choice::File(file.path().to_owned()),
                None if IS_BUILT_IN && opened.elapsed() > QUICKEST_CANCEL => Choice::Cancelled,
                None => Choice::Unknown,
            }
        }))
    }

    pub(crate) fn awaiting(choice: impl Future<Output = Choice> + Send + 'static) -> Self {
        Self(IoTaskPool::get().spawn(choice))
    }

    /// Once it has given its choice, it must not be asked again.
    pub(crate) fn choice(&mut self) -> Option<Choice> {
        check_ready(&mut self.0)
    }
}

/// On Linux the dialog comes from the desktop's message bus, or else from `zenity`.
fn may_exist() -> bool {
    let has_bus = env::var_os("DBUS_SESSION_BUS_ADDRESS").is_some()
        || env::var_os("XDG_RUNTIME_DIR").is_some_and(|folder| Path::new(&folder).join("bus").exists());
    let has_zenity = || env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|f| f.join("zenity").exists());
    IS_BUILT_IN || has_bus || has_zenity()
}
