//! Takes up what the contacts have added to a block's velocity changes since its last turn.

use super::{
    block::LinkBlock, bounds::MOST_RELEASES, convergence::Convergence, member::Member, solve::Strain, substep::Substep,
    turn::Turn,
};
use crate::{
    math::larger,
    physics::bodies::{links::Row, solver::solver_bodies::Quad},
};

impl LinkBlock {
    /// Whether a whole block has anything to do in a turn.
    pub fn takes(&self, turn: Turn, velocity_changes: &[Quad], h: f64) -> bool {
        if self.is_weak && !turn.is_for_weak_springs() {
            return false;
        }
        let negligible = turn.negligible(self.least_scale, h);
        self.convergence.must_catch_up(turn)
            || self.members[1..].iter().any(|it| velocity_changes[it.index].push(it.change, it.radius) > negligible)
    }

    /// Loads the velocity changes, and puts in `values` what the free rows' rates must change by to be as they were.
    pub fn measure_pushes(&mut self, velocity_changes: &[Quad], h: f64) -> Strain {
        for member in &mut self.members[1..] {
            let change = velocity_changes[member.index].widened();
            member.push = change - std::mem::replace(&mut member.change, change);
        }
        let [mut of_lengths, mut of_angles] = [0.0; 2];
        for (row, value) in self.rows.iter().zip(&mut self.values) {
            let [a, b] = row.members.map(|end| self.members[end].push);
            *value = if row.is_held { 0.0 } else { -row.jacobian[0].dot(a) - row.jacobian[1].dot(b) };
            let largest = if row.is_of_angle() { &mut of_angles } else { &mut of_lengths };
            *largest = larger(*largest, value.abs());
        }
        // A wrong angle swings all the bodies beyond it.
        let opening = larger(of_lengths / self.least_scale, of_angles * f64::from(self.depth)) * h;
        Strain { residual: larger(of_lengths, of_angles), opening }
    }

    /// What others have added to a row's rate since the last turn.
    pub fn slip(&self, row: &Row, velocity_changes: &[Quad]) -> f64 {
        let pushed = |member: &Member| velocity_changes[member.index].widened() - member.change;
        (0..2).map(|end| row.jacobian[end].dot(pushed(&self.members[row.members[end]]))).sum()
    }

    /// Makes those changes, as if the links had no curvature.
    pub fn answer_pushes(&mut self, Substep { h, .. }: Substep) {
        let tolerance = if self.held.is_empty() { 0.0 } else { Convergence::tolerance(self.largest_change()) };
        self.step_within_bounds(h, tolerance, &mut { MOST_RELEASES });
    }
}
