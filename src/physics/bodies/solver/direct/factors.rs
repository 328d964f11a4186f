//! The factors of J·M⁻¹·Jᵀ for the rows that are free, kept up as rows are held and released.

use bevy::math::DVec3;

use crate::{
    math::{larger, smaller},
    physics::bodies::{links::Row, solver::skyline::Skyline},
};

/// The diagonal is raised by this share of the whole island's mobility, so that rows which say the same thing twice
/// split the load, and a linkage passes its dead points. The next round removes the error that it makes.
const REGULARISATION: f64 = 1e-6;
/// It is raised by at least this share of itself, which is above its rounding.
const LEAST_REGULARISATION: f64 = 1e-13;

/// With fewer rows, factoring costs little more than taking one out.
pub const MANY_ROWS: usize = 40;

#[derive(Default)]
pub struct Factors {
    /// The rows that they are of, in their order.
    pub rows: Vec<usize>,
    /// Whether those have changed since. They may still serve as an approximation.
    pub is_stale: bool,
    matrix: Skyline,
    /// For each member, the rows so far that act on it: each one's place, and what its unit impulse does to the member.
    responses: Vec<Vec<(usize, DVec3)>>,
}

impl Factors {
    /// Factors the `free` ones of all `rows`, from the first that is new.
    pub fn renew(&mut self, free: &[usize], rows: &[Row], mobilities: &[DVec3], lump_mobility: f64) {
        let known = self.rows.iter().zip(free).take_while(|(old, new)| old == new && !self.is_stale).count();
        self.matrix.truncate(known);
        if self.responses.len() < mobilities.len() {
            self.responses.resize_with(mobilities.len(), Vec::new);
        }
        self.responses[..mobilities.len()].iter_mut().for_each(Vec::clear);
        for (place, row) in free.iter().map(|index| &rows[*index]).enumerate() {
            let mut first = place;
            for (&member, &jacobian) in row.members.iter().zip(&row.jacobian).filter(|(member, _)| **member > 0) {
                self.responses[member].push((place, mobilities[member] * jacobian));
                first = first.min(self.responses[member][0].0);
            }
            if place < known {
                continue;
            }
            self.matrix.push(first, |entries| {
                for (&member, &jacobian) in row.members.iter().zip(&row.jacobian) {
                    for (column, response) in &self.responses[member] {
                        entries[column - first] += jacobian.dot(*response);
                    }
                }
                let own = &mut entries[place - first];
                *own += larger(
                    larger(REGULARISATION * smaller(*own, lump_mobility), LEAST_REGULARISATION * *own),
                    row.compliance,
                );
            });
        }
        self.matrix.factor(known);
        self.rows.clear();
        self.rows.extend_from_slice(free);
        self.is_stale = false;
    }

    /// Takes out the rows that are now held, where that is sooner done than factoring anew.
    pub fn drop_held(&mut self, rows: &[Row]) {
        if self.is_stale || self.rows.len() < MANY_ROWS {
            return;
        }
        for place in (0..self.rows.len()).rev() {
            if rows[self.rows[place]].is_held {
                self.rows.remove(place);
                self.matrix.remove(place);
            }
        }
    }

    /// Replaces changes of the rows' rates with the impulses that make them.
    pub fn solve(&self, values: &mut [f64]) {
        self.matrix.solve(values);
    }
}
