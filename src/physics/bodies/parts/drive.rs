//! A motion that is prescribed.

use bevy::prelude::*;

use super::force::ForceState;
use crate::physics::Id;

/// Moves a body by formulas of `t`, whatever pushes back. What that takes counts as
/// [`Forces::applied`](crate::physics::bodies::Forces::applied). The body, and what is welded to it for good,
/// passes through static and other driven ones.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Id, ForceState)]
#[non_exhaustive]
pub struct Drive {
    /// It must not be static. The drive is despawned with it.
    pub body: Id,
    /// Of x, y and the angle.
    pub courses: [Course; 3],
}

impl Drive {
    /// The keys of each coordinate's formula in a scene file, by the order of the derivative.
    pub(crate) const KEYS: [[&'static str; 3]; 3] = [["x", "vx", "ax"], ["y", "vy", "ay"], ["angle", "spin", "alpha"]];

    /// With the courses of x, y and the angle.
    pub fn new(body: Id, courses: [Course; 3]) -> Self {
        Self { body, courses }
    }
}

/// How one coordinate goes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Course {
    /// It stays as it is.
    #[default]
    Held,
    /// A formula for the coordinate.
    Position(String),
    /// A formula for its rate. It starts from where the body is.
    Velocity(String),
    /// A formula for the rate of that. It starts from where the body is and how it moves.
    Acceleration(String),
}

impl Course {
    pub(crate) fn of_order(order: usize, formula: String) -> Self {
        [Self::Position, Self::Velocity, Self::Acceleration][order](formula)
    }

    /// Its formula, and which derivative that gives.
    pub(crate) fn formula(&self) -> Option<(usize, &String)> {
        match self {
            Self::Held => None,
            Self::Position(formula) => Some((0, formula)),
            Self::Velocity(formula) => Some((1, formula)),
            Self::Acceleration(formula) => Some((2, formula)),
        }
    }

    pub(crate) fn formula_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::Held => None,
            Self::Position(formula) | Self::Velocity(formula) | Self::Acceleration(formula) => Some(formula),
        }
    }
}
