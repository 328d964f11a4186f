//! A symmetric matrix that stores each row from its first entry to the diagonal, and its L·D·Lᵀ factors in place.
//!
//! A chain's matrix is a narrow band, so solving it exactly costs no more than a few passes of Gauss-Seidel.

use bevy::math::DVec4;

/// From so many entries on, a row is summed in four parts, none of which waits for another.
const WIDE: usize = 12;

#[derive(Clone, Default)]
pub struct Skyline {
    /// For each row, its first column and where its entries start.
    rows: Vec<(usize, usize)>,
    entries: Vec<f64>,
}

impl Skyline {
    /// Gives each row its first column.
    pub fn reshape(&mut self, first_columns: impl Iterator<Item = usize>) {
        let mut size = 0;
        self.rows.clear();
        self.rows.extend(first_columns.enumerate().map(|(row, first)| {
            let start = size;
            size += row + 1 - first;
            (first, start)
        }));
        self.entries.resize(size, 0.0);
    }

    /// Factors the matrix whose entries `entry(row, column)` gives. The diagonal ends up holding 1/D.
    pub fn factor(&mut self, entry: impl Fn(usize, usize) -> f64) {
        for (row, &(first, start)) in self.rows.iter().enumerate() {
            let (above, here) = self.entries.split_at_mut(start);
            for column in first..row {
                let (other_first, other_start) = self.rows[column];
                let shared = first.max(other_first);
                let other = &above[other_start + shared - other_first..other_start + column - other_first];
                here[column - first] = entry(row, column) - dot(&here[shared - first..], other);
            }
            let mut pivot = entry(row, row);
            for column in first..row {
                let (other_first, other_start) = self.rows[column];
                let factor = here[column - first] * above[other_start + column - other_first];
                pivot -= factor * std::mem::replace(&mut here[column - first], factor);
            }
            here[row - first] = if pivot > 0.0 { 1.0 / pivot } else { 0.0 };
        }
    }

    /// Replaces the right-hand side with the solution.
    pub fn solve(&self, values: &mut [f64]) {
        for (row, &(first, start)) in self.rows.iter().enumerate() {
            values[row] -= dot(&self.entries[start..], &values[first..row]);
        }
        for (row, &(first, start)) in self.rows.iter().enumerate() {
            values[row] *= self.entries[start + row - first];
        }
        for (row, &(first, start)) in self.rows.iter().enumerate().rev() {
            let value = values[row];
            values[first..row]
                .iter_mut()
                .zip(&self.entries[start..])
                .for_each(|(earlier, factor)| *earlier -= factor * value);
        }
    }
}

/// `a` may be the longer one.
#[inline(always)]
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let in_turn = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    if b.len() < WIDE {
        return in_turn(a, b);
    }
    let ((a, rest_of_a), (b, rest_of_b)) = (a[..b.len()].as_chunks(), b.as_chunks());
    let sums: DVec4 = a.iter().zip(b).map(|(a, b)| DVec4::from(*a) * DVec4::from(*b)).sum();
    sums.element_sum() + in_turn(rest_of_a, rest_of_b)
}
