//! Files, dialogs and preferences: all that the lab asks of the system that it runs on.
//!
//! `desktop` and `web` supply the same names, and each adds what only its own way of starting needs.

#[cfg(not(target_family = "wasm"))]
mod desktop;
mod error;
#[cfg(feature = "gui")]
mod language;
mod paths;
#[cfg(feature = "gui")]
mod preferences;
mod scenes;
#[cfg(test)]
mod tests;
#[cfg(feature = "gui")]
mod waker;
#[cfg(target_family = "wasm")]
mod web;

pub(crate) use error::FileError;
pub(crate) use host::*;
pub(crate) use scenes::{find_without_file, scene_bytes, scene_name};
#[cfg(feature = "gui")]
pub(crate) use {
    language::system_language,
    paths::{Choice, DialogRequest, Entry, PathKind},
    preferences::Preferences,
    scenes::is_link,
    waker::Waker,
};

#[cfg(not(target_family = "wasm"))]
use self::desktop as host;
#[cfg(target_family = "wasm")]
use self::web as host;

/// There are no folders then, nothing to quit, and the browser has shortcuts of its own.
#[cfg(feature = "gui")]
pub(crate) const IN_BROWSER: bool = cfg!(target_family = "wasm");
