//! Starts the lab, in a window of its own or in a page.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod pace;
#[cfg(not(target_family = "wasm"))]
mod screen;

#[cfg(target_family = "wasm")]
pub(crate) use browser::open_page;
#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::{Launch, LaunchError, open_window};
