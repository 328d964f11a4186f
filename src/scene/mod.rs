//! Scene files: reading, checking, spawning and saving them, and the built-in catalogue.
//!
//! ```
//! use physics_lab::{physics, scene::Scene};
//!
//! let mut app = physics::headless_app();
//! Scene::load("balls")?.spawn(app.world_mut());
//! physics::step(app.world_mut());
//! let saved = Scene::capture(app.world_mut()).to_text();
//! assert_eq!(Scene::parse(&saved)?.to_text(), saved);
//! # Ok::<(), physics_lab::scene::SceneError>(())
//! ```

pub(crate) mod bodies;
pub(crate) mod catalogue;
pub(crate) mod cloth;
pub(crate) mod error;
mod format;
pub(crate) mod invalid;
pub(crate) mod lesson;
pub(crate) mod names;
mod packing;
pub(crate) mod parameters;
pub(crate) mod prediction;
pub(crate) mod property;
mod rehearsal;
pub(crate) mod rules;
pub(crate) mod share;
pub(crate) mod ship;
mod state;
mod syntax;
mod whole;

pub(crate) use error::Result;
pub use error::SceneError;
pub(crate) use format::{MAX_FILE_BYTES, Reading, kind_name};
pub(crate) use state::{Contents, State};
pub(crate) use syntax::{Override, Table, Writer, decode};
pub use whole::{Description, Scene};
#[cfg_attr(not(feature = "gui"), allow(unused_imports, reason = "only the window edits"))]
pub(crate) use {
    rehearsal::first_flaw,
    state::{change_by_event, rework},
    whole::Framing,
};
