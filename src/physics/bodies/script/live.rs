//! A formula of the present state of the scene.

use super::probe::{Bodies, Probe, State};
use crate::{formula::Formula, physics::Id};

/// What a table of quantities is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// A body, a link or a part.
    One(Id),
    /// A body or a track, and another or else the walls.
    Pair(Id, Option<Id>),
    Total,
}

#[derive(Clone)]
pub enum Input {
    Probe(Probe),
    /// The quantity with this key. It is read from the components, between substeps.
    Reading(Owner, &'static str),
}

#[derive(Clone)]
pub struct LiveFormula {
    /// Its key in scene files.
    pub key: &'static str,
    pub(super) formula: Formula,
    pub(super) inputs: Vec<Input>,
    pub(super) reads_velocity: bool,
    /// Whether any of its readings changes during a step, and whether any is a mean over one.
    pub(super) reads_tables: bool,
    pub(super) reads_means: bool,
}

impl LiveFormula {
    pub fn reads_time(&self) -> bool {
        self.formula.reads_variable()
    }

    /// Whether only the state of its own body changes it.
    pub fn is_own(&self) -> bool {
        !self.reads_time() && self.inputs.iter().all(|input| matches!(input, Input::Probe(Probe::Own(_))))
    }

    pub fn take_readings(&mut self, read: &mut dyn FnMut(Owner, &'static str) -> f64) {
        for (index, input) in self.inputs.iter().enumerate() {
            if let Input::Reading(owner, key) = input {
                self.formula.set_input(index, read(*owner, key));
            }
        }
    }

    /// At a time in seconds, for a force on the body `own`.
    pub fn value(&mut self, seconds: f64, own: &State, bodies: Bodies) -> f64 {
        for (index, input) in self.inputs.iter().enumerate() {
            if let Input::Probe(probe) = input {
                self.formula.set_input(index, probe.read(own, bodies).unwrap_or(f64::NAN));
            }
        }
        self.formula.at(seconds)
    }
}
