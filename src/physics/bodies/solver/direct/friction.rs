//! Coulomb's law in an island's equations: friction's bounds follow the normal impulses, which they change in turn.

use super::{
    anderson::Iterate,
    equations::{Equations, FrictionRow},
};
use crate::{
    math::{larger, smaller},
    physics::bodies::links::{Row, RowKind},
};

/// Friction follows a load up to this many times the momentum. In a jam the two would drive each other up without end,
/// until the velocities were lost in their rounding.
const MOST_LOAD: f64 = 1e4;
/// A contact breaks loose when it slips at this many times the tolerance.
const SLIPPING: f64 = 1e3;
/// Those that slip at this share of the fastest go with it. The others may hold once it has gone, as a block does on one that slides.
const TOGETHER: f64 = 0.9;

impl Equations {
    pub fn load(&self, friction: &FrictionRow) -> f64 {
        self.rows[friction.loads.clone()].iter().map(|row| row.impulse).sum::<f64>().abs()
    }

    /// Moves friction's bounds by this share of the way to what the loads allow. Returns the largest change of speed
    /// that this makes. `note` is told how each row has followed.
    #[inline]
    pub(super) fn follow_loads(&mut self, share: f64, mut note: impl FnMut(Iterate)) -> f64 {
        let mut moved = 0.0;
        for friction in 0..self.frictions.len() {
            let FrictionRow { row: index, coefficients: [back, forth], .. } = self.frictions[friction];
            let (row, load) = (&self.rows[index], self.followed_load(&self.frictions[friction]));
            let ([low, high], residual) = (row.bounds, self.residual(row));
            let towards = |old: f64, new: f64| if share == 1.0 { new } else { old + (new - old) * share };
            let bounds = [towards(low, -back * load), towards(high, forth * load)];
            let impulse = if row.impulse <= low && residual > 0.0 {
                bounds[0]
            } else if row.impulse >= high && residual < 0.0 {
                bounds[1]
            } else {
                smaller(larger(row.impulse, bounds[0]), bounds[1])
            };
            let change = impulse - row.impulse;
            note(match bounds.contains(&impulse) {
                true => Iterate { value: impulse, residual: change * self.mobility(row).sqrt() },
                false => Iterate::default(),
            });
            if change != 0.0 {
                moved = larger(moved, change.abs() * self.mobility(row));
                self.set_impulse(index, impulse);
            }
            self.rows[index].bounds = bounds;
        }
        moved
    }

    fn followed_load(&self, friction: &FrictionRow) -> f64 {
        let load = self.load(friction);
        if load <= MOST_LOAD * self.momentum {
            return load;
        }
        let driving =
            self.rows.iter().filter(|row| matches!(row.kind, RowKind::Soft | RowKind::Motor | RowKind::Drive));
        load.min(MOST_LOAD * (self.momentum + driving.map(|row| row.impulse.abs()).sum::<f64>()))
    }

    /// Follows the loads the whole way, and leaps ahead if that changes a speed by more than `least`.
    pub(super) fn anticipate_loads(&mut self, least: f64) -> f64 {
        let mut followed = std::mem::take(&mut self.followed);
        followed.clear();
        let moved = self.follow_loads(1.0, |iterate| followed.push(iterate));
        self.followed = followed;
        if moved > least {
            self.leap();
        }
        moved
    }

    /// Goes to where the sliding contacts' impulses are heading. A leap that would double or reverse one is not made: other
    /// contacts would stick, slip or open on the way.
    fn leap(&mut self) {
        if !self.anderson.improve(&mut self.followed) {
            return;
        }
        let growth = |row: &Row, followed: &Iterate| {
            if row.impulse != 0.0 && row.bounds.contains(&row.impulse) { followed.value / row.impulse } else { 1.0 }
        };
        let mut frictions = self.frictions.iter().zip(&self.followed);
        if !frictions.all(|(friction, followed)| (0.0..=2.0).contains(&growth(&self.rows[friction.row], followed))) {
            return;
        }
        for friction in 0..self.frictions.len() {
            let index = self.frictions[friction].row;
            let row = &mut self.rows[index];
            let growth = growth(row, &self.followed[friction]);
            let impulse = row.impulse * growth;
            row.bounds = row.bounds.map(|bound| bound * growth);
            self.set_impulse(index, impulse);
        }
    }

    /// Turns static friction that cannot hold into kinetic friction. Returns whether there was any.
    pub(super) fn break_loose(&mut self, tolerance: f64) -> bool {
        let fastest = self.frictions.iter().map(|friction| self.static_slip(friction)).fold(0.0, larger);
        if fastest <= SLIPPING * tolerance {
            return false;
        }
        for index in 0..self.frictions.len() {
            if self.static_slip(&self.frictions[index]) >= TOGETHER * fastest {
                self.frictions[index].coefficients = [self.frictions[index].kinetic; 2];
            }
        }
        true
    }

    /// How fast a contact slips against all of its static friction, if that is more than its kinetic friction.
    fn static_slip(&self, friction: &FrictionRow) -> f64 {
        let row = &self.rows[friction.row];
        let slip = self.residual(row);
        let side = usize::from(slip < 0.0);
        let is_at_limit = row.impulse == row.bounds[side] && row.impulse != 0.0;
        if is_at_limit && friction.coefficients[side] > friction.kinetic { slip.abs() } else { 0.0 }
    }
}
