//! The formulas of a scene's forces, drives and events, checked and ready to be evaluated in every substep.

mod compiled;
mod drives;
mod forces;
mod kinks;
mod live;
mod names;
mod probe;

pub use compiled::{Flaw, NotFinite, Script};
pub use forces::Potentials;
pub use live::Owner;
pub use names::Directory;
pub use probe::State;
