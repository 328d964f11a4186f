//! A browser. The page's scripts in `web/` do the talking to it.

#[cfg(feature = "gui")]
mod absent;
mod files;
mod script;
#[cfg(feature = "gui")]
mod storage;
#[cfg(feature = "gui")]
mod window;

pub(crate) use files::{path_kind, read, shown, write_whole};
#[cfg(feature = "gui")]
pub(crate) use {
    absent::{Job, Stamp, Watch, absolute, absolute as tidy, current_folder, is_minimised, list, stamp},
    files::typed_path,
    script::{arrival, copy, is_mac, set_language, show_fragment, show_typing, uncover},
    storage::{Home, Orphan, RecoveryFolder},
    window::{Dialog, locales, page_address, pasted_text},
};
