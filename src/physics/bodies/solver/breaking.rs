//! Which links break. One that would be overloaded in a piece of a substep breaks before it, and the piece is made without it.

use bevy::prelude::Entity;

use super::state::Solver;
use crate::{math, physics::bodies::substep_time::SubstepTime};

/// Links within this share of the most overloaded one break with it, so that a symmetric scene stays so.
const TIE: f64 = 0.99;
/// After so many rounds of breaks in a substep, that share is halved in each further one.
const CLOSE_ROUNDS: usize = 4;

impl Solver {
    /// The largest force of a link in a piece that was just made, as a share of what breaks it.
    pub(super) fn worst_strain(&self, piece: &SubstepTime) -> f64 {
        let records = self.joints.records.iter().take_while(|_| self.joints.any_breakable);
        records.map(|record| record.strain(piece.h)).fold(0.0, f64::max)
    }

    /// If so, it notes those that break. The piece must then be taken back.
    pub(super) fn overloads_a_link(&mut self, piece: &SubstepTime) -> bool {
        let is_overloaded = self.worst_strain(piece) > 1.0;
        if is_overloaded {
            self.leg.broken = self.first_to_break(piece);
        }
        is_overloaded
    }

    /// The links that reach their limits first as the load of that piece rises. Their breaking may spare the others.
    pub(super) fn first_to_break(&self, piece: &SubstepTime) -> Vec<Entity> {
        let share = TIE * math::whole_power(0.5, self.leg.rounds_of_breaks.saturating_sub(CLOSE_ROUNDS));
        let least = (share * self.worst_strain(piece)).max(1.0);
        // The strain of a link with no strength at all is infinite, and so is `least`.
        let breaks = |strain: f64| strain > 1.0 && strain >= least;
        self.joints.records.iter().filter(|record| breaks(record.strain(piece.h))).map(|record| record.entity).collect()
    }
}
