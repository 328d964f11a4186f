//! What a block remembers of the rows that are held at a bound.

use crate::physics::bodies::links::{Row, RowKind};

/// A row that was held when the residuals were measured.
#[derive(Clone, Copy)]
pub struct HeldRow {
    pub index: usize,
    /// Its residual, less what the members' changes add to that.
    pub residual: f64,
}

/// The bound at which a row ended the last substep, if any.
#[derive(Clone, Copy, Default)]
pub struct Side(Option<usize>);

impl Side {
    /// A new row has no room between its bounds yet, and so no side. Friction that started from one would strain its links.
    pub fn of(row: &Row) -> Self {
        let has_side = row.bounds[0] < row.bounds[1] || row.kind == RowKind::Inequality;
        Self(row.bounds.iter().position(|bound| has_side && row.impulse == *bound))
    }

    /// Starts a row from no impulse, or held at the same bound as before. That guess is mostly right, and then the matrix is
    /// factored once.
    pub fn start(self, row: &mut Row) {
        let bound = self.0.map(|side| if row.kind == RowKind::Inequality { 0.0 } else { row.bounds[side] });
        let bound = bound.filter(|bound| bound.is_finite());
        (row.is_held, row.impulse) = (bound.is_some() || row.bounds[0] == row.bounds[1], bound.unwrap_or(0.0));
    }
}
