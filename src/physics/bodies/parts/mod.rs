//! The parts of a scene that are neither bodies nor links. Each is a component on an entity of its own, and names
//! bodies by their [`Id`](crate::physics::Id). Formulas are text in the language of scene files, in SI units.

mod drive;
mod event;
mod fluid;
mod force;
mod label;
mod marker;
mod part;
mod track;

pub use drive::{Course, Drive};
pub use event::{MakeChanges, SceneEvent};
pub use fluid::Fluid;
pub use force::{AppliedForce, ForceState};
pub use label::TextLabel;
pub use marker::Marker;
pub use part::{IsPart, Part, plugin};
pub use track::{Track, TrackCurve, TrackShape};
