//! A step, or the part of one up to an instant at which the components must be changed.

use bevy::prelude::Entity;

use crate::physics::bodies::{script::NotFinite, substep_time::SubstepTime};

/// What happens within this share of a substep from its ends counts as happening there.
pub const LEAST_CUT: f64 = 1e-4;

#[derive(Default)]
pub struct Leg {
    /// Where the step goes on.
    pub resume: Option<SubstepTime>,
    /// How much of the step it was.
    pub share: f64,
    /// A formula keeps it from being made.
    pub is_halted: bool,
    pub not_finite: Option<NotFinite>,
    /// The links that broke at its end.
    pub broken: Vec<Entity>,
    /// How often links have broken in the substep that is under way.
    pub rounds_of_breaks: usize,
    /// The sticky pairs that met. The second is a moving body.
    pub stuck: Vec<[Option<Entity>; 2]>,
}
