//! The forces on bodies, other than those of contacts and links. Each kind is a [`Force`] in a file of its own.

mod attraction;
mod buoyancy;
mod constant;
mod custom;
mod drag;
mod force;
mod grab;
mod law;
mod target;
mod weight;

pub use attraction::MOST_ATTRACTING;
pub use force::Force;
pub use law::{AddForceLaw, BodyState, ForceLaw, Load, copy_laws};
pub use target::{Target, Targets};

force::all_forces! {
    weight: weight::Weight,
    constant: constant::ConstantForce,
    drag: drag::Drag,
    attraction: attraction::Attraction,
    buoyancy: buoyancy::Buoyancy,
    grab: grab::GrabSpring,
    custom: custom::CustomForces,
}
