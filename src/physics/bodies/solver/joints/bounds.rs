//! Finds which rows of a block are *held* at a bound: slack ropes, free stops, slipping friction and stalled motors.
//!
//! This is an active set method. A step that ends at the first bound on its way lowers the same energy as all others, so the
//! search cannot go round in circles. But it takes a factorisation for each row, and so the first steps are bolder.

use super::{block::LinkBlock, held::HeldRow, locks::settle_rivals};
use crate::physics::bodies::links::RowKind;

/// One solve releases rows at most this often.
pub const MOST_RELEASES: usize = 32;
/// Until it has done so this often, a step holds all the brakes and motors that it would overload, and not only the first.
/// Ropes and stops gain nothing by that: too many would go slack, and come back one by one.
const BOLD_RELEASES: usize = 4;

impl LinkBlock {
    /// Notes the held rows, once the `values` are the negated residuals of all, and leaves them out of the next step.
    pub fn note_held_rows(&mut self) {
        self.held.clear();
        for index in self.joints.iter().take_while(|_| self.has_bounds).flat_map(|joint| joint.rows()) {
            if self.rows[index].is_held {
                let residual = -std::mem::take(&mut self.values[index]) - self.rate(&self.rows[index]);
                self.held.push(HeldRow { index, residual });
            }
        }
    }

    /// Removes the residuals that were just measured, as far as the bounds allow. Those within the `tolerance` release no row.
    pub fn step_within_bounds(&mut self, h: f64, tolerance: f64, releases_left: &mut usize) {
        let mut is_guess = !self.convergence.is_factored;
        loop {
            if self.has_bounds && !self.convergence.is_factored && settle_rivals(&mut self.rows) {
                self.measure_residuals(h);
            }
            if self.try_step(h, MOST_RELEASES - *releases_left < BOLD_RELEASES) {
                if *releases_left == 0 || !self.release_rows(tolerance) {
                    return;
                }
                *releases_left -= 1;
                if std::mem::take(&mut is_guess) {
                    self.release_taut_rows();
                }
            }
            self.measure_residuals(h);
        }
    }

    /// Returns whether any held row had a residual that would take it off its bound.
    fn release_rows(&mut self, tolerance: f64) -> bool {
        let mut any = false;
        for &HeldRow { index, residual } in &*self.held {
            if self.rows[index].wants_to_move(residual + self.rate(&self.rows[index]), tolerance) {
                (self.rows[index].is_held, any) = (false, true);
            }
        }
        self.convergence.is_factored &= !any;
        any
    }

    /// A pull would otherwise spread along a line by one rope for each step.
    fn release_taut_rows(&mut self) {
        for joint in &self.joints {
            for row in self.rows[joint.rows()].iter_mut().filter(|row| row.kind == RowKind::Inequality) {
                row.is_held &= !row.is_rigid(joint.tolerance());
            }
        }
    }

    /// Steps towards no residual in the free rows. If a bound comes first, holds its row there and returns false.
    fn try_step(&mut self, h: f64, is_bold: bool) -> bool {
        if !self.convergence.is_factored {
            self.factor();
        }
        self.matrix.solve(&mut self.values);
        // Where redundant rows truly disagree, their strain is what takes one of them to its bound.
        if self.convergence.is_redundant && self.reach().is_none() {
            self.drop_strain();
        }
        self.limit_tension(h);
        let reach = self.reach();
        self.convergence.is_factored = reach.is_none();
        if let Some(share) = reach {
            for (row, step) in self.rows.iter_mut().zip(&mut self.values) {
                let need_not_be_first = is_bold && row.kind != RowKind::Inequality;
                let is_stopped = row.reach(*step).is_some_and(|own| own <= share || need_not_be_first);
                let impulse = row.bounded(row.impulse + if is_stopped { *step } else { *step * share });
                (row.is_held, *step, row.impulse) = (row.is_held | is_stopped, impulse - row.impulse, impulse);
            }
        } else {
            self.rows.iter_mut().zip(&self.values).for_each(|(row, step)| row.impulse += step);
        }
        self.apply_values();
        reach.is_none()
    }

    /// The share of the step in `values` that takes a row to its bound, if the whole would take any beyond.
    fn reach(&self) -> Option<f64> {
        let steps = self.rows.iter().zip(&self.values).take_while(|_| self.has_bounds);
        steps.filter_map(|(row, step)| row.reach(*step)).reduce(f64::min)
    }
}
