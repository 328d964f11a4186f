//! What can be read from a simulation. Each kind of scene offers its quantities and parameters through a [`Probe`].

mod bodies;
mod cloth;
mod parameters;
mod ship;
pub(crate) mod speeds;

use bevy::prelude::*;

use crate::{
    physics::{Clock, SceneKind},
    scene::prediction::Subject,
};

/// Something that can be plotted and predicted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Quantity {
    /// Its name in scene files and tables: `vx`.
    pub(crate) key: &'static str,
    /// Its name in menus and on axes: "Velocity x".
    pub(crate) label: &'static str,
    pub(crate) unit: &'static str,
    /// A mean over the last step belongs to the middle of that step, and does not exist before the first.
    pub(crate) is_step_mean: bool,
}

impl Quantity {
    pub(crate) const fn new(key: &'static str, label: &'static str, unit: &'static str) -> Self {
        Self { key, label, unit, is_step_mean: false }
    }

    /// The same, as a mean over the last step.
    pub(crate) const fn step_mean(self) -> Self {
        Self { is_step_mean: true, ..self }
    }
}

/// Takes the quantities of a subject with their values.
pub(crate) type Readings<'a> = dyn FnMut(Quantity, f64) + 'a;
/// Takes the names that a formula may use, each with its value and unit.
pub(crate) type Parameters<'a> = dyn FnMut(&str, f64, &'static str) + 'a;

/// How one kind of scene is measured.
pub(crate) struct Probe {
    /// Gives a subject's present values: always the same quantities in the same order, the most telling one first.
    /// Gives nothing for a subject that does not exist.
    pub(crate) read: fn(&mut World, Subject, &mut Readings),
    /// Gives the parameters for a formula about a subject. The world holds the experiment as built, at its start.
    pub(crate) parameters: fn(&mut World, Subject, &mut Parameters),
}

pub(super) fn probe(world: &World) -> Probe {
    match world.resource::<Clock>().kind {
        SceneKind::Bodies => bodies::PROBE,

        SceneKind::Ship => ship::PROBE,

        SceneKind::Cloth => cloth::PROBE,
    }
}
