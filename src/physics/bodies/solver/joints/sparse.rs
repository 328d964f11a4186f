//! J·M⁻¹·Jᵀ for a block of links, and its L·D·Lᵀ factors in place.

use std::sync::Arc;

use bevy::math::{DMat2, DVec3};

use super::{
    entry::Entry,
    pattern::{Column, NodeEnd, Pattern},
};
use crate::{
    math::larger,
    physics::bodies::{links::Row, scratch::Scratch},
};

/// Hinges are solved sooner with two rows to a node, and rods and ropes with one.
#[derive(Clone)]
pub enum LinkMatrix {
    Single(SparseMatrix<f64>),
    Paired(SparseMatrix<DMat2>),
}

impl LinkMatrix {
    /// For `rows` rows in the nodes of a pattern.
    pub fn new(pattern: Arc<Pattern>, rows: usize) -> Self {
        if rows == pattern.nodes {
            Self::Single(SparseMatrix::new(pattern))
        } else {
            Self::Paired(SparseMatrix::new(pattern))
        }
    }

    /// `mobility` is the diagonal of M⁻¹ for a member, and `raise` is added to a row's own element.
    #[inline]
    pub fn factor(&mut self, rows: &[Row], mobility: impl Fn(usize) -> DVec3, raise: impl Fn(usize, f64) -> f64) {
        match self {
            Self::Single(matrix) => matrix.factor(|ends| Entry::coupling(rows, &mobility, ends), raise),
            Self::Paired(matrix) => matrix.factor(|ends| Entry::coupling(rows, &mobility, ends), raise),
        }
    }

    /// The largest 1/D.
    pub fn largest_inverse(&self) -> f64 {
        match self {
            Self::Single(matrix) => matrix.largest_inverse(),
            Self::Paired(matrix) => matrix.largest_inverse(),
        }
    }

    /// Replaces the right-hand side with the solution.
    pub fn solve(&self, values: &mut [f64]) {
        match self {
            Self::Single(matrix) => matrix.solve(values),
            Self::Paired(matrix) => matrix.solve(bytemuck::cast_slice_mut(values)),
        }
    }
}

#[derive(Clone)]
pub struct SparseMatrix<E> {
    pattern: Arc<Pattern>,
    entries: Scratch<Vec<E>>,
    /// The entries of the column that is being eliminated, before they are divided by its pivots.
    column: Scratch<Vec<E>>,
}

impl<E: Entry> SparseMatrix<E> {
    fn new(pattern: Arc<Pattern>) -> Self {
        Self { pattern, entries: Scratch::default(), column: Scratch::default() }
    }

    /// `coupling` gives what one body adds to an entry, and `raise` is added to a row's own element.
    #[inline]
    pub fn factor(&mut self, coupling: impl Fn([NodeEnd; 2]) -> E, raise: impl Fn(usize, f64) -> f64) {
        let pattern = &*self.pattern;
        self.entries.clear();
        self.entries.extend((0..pattern.nodes).map(|node| {
            let [a, b] = [(node as u32, 0), (node as u32, 1)];
            let mut entry = coupling([a, a]);
            entry += coupling([b, b]);
            entry.raised(node, &raise)
        }));
        self.entries.resize(pattern.nodes + pattern.rows.len(), E::zeroed());
        for &(entry, ends) in &pattern.couplings {
            self.entries[entry as usize] += coupling(ends);
        }
        self.eliminate();
    }

    fn eliminate(&mut self) {
        let (pattern, entries) = (&*self.pattern, &mut self.entries[..]);
        let mut targets = pattern.targets.iter();
        for column in &pattern.columns {
            let pivot = entries[column.node].to_pivot();
            entries[column.node] = pivot;
            let below = pattern.nodes + column.below.start..pattern.nodes + column.below.end;
            self.column.clear();
            self.column.extend(entries[below.clone()].iter().map(|entry| entry.eliminated(pivot)));
            for (place, index) in below.enumerate() {
                entries[index] = self.column[place].divided(pivot);
                let factor = entries[index].transposed();
                for (other, target) in self.column[place..].iter().zip(&mut targets) {
                    entries[*target as usize] -= *other * factor;
                }
            }
        }
    }

    fn largest_inverse(&self) -> f64 {
        self.entries[..self.pattern.nodes].iter().flat_map(|pivot| pivot.inverses()).fold(0.0, larger)
    }

    fn solve(&self, values: &mut [E::Value]) {
        let pattern = &*self.pattern;
        let (pivots, lower) = self.entries.split_at(pattern.nodes);
        let below = |column: &Column| lower[column.below.clone()].iter().zip(&pattern.rows[column.below.clone()]);
        for column in &pattern.columns {
            let [value, divided] = pivots[column.node].forward(values[column.node]);
            values[column.node] = divided;
            below(column).for_each(|(entry, row)| values[*row as usize] -= entry.times(value));
        }
        for column in pattern.columns.iter().rev() {
            let mut products = E::zeroed();
            below(column).for_each(|(entry, row)| products += entry.products(values[*row as usize]));
            values[column.node] = pivots[column.node].backward(values[column.node], products);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn it_solves_any_web_as_a_full_matrix_would() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(15);
        for (members, width) in (2..30).flat_map(|members| [(members, 1), (members, 2)]) {
            let link = |_| {
                let first = random.random_range(0..members);
                [first, (first + random.random_range(1..members)) % members]
            };
            let ends: Vec<[usize; 2]> = (0..2 * members).map(link).collect();
            let row = |members: &[usize; 2]| Row {
                members: *members,
                jacobian: [(); 2].map(|()| DVec3::from_array([(); 3].map(|()| random.random_range(-1.0..1.0)))),
                ..Row::default()
            };
            let rows: Vec<Row> = ends.iter().flat_map(|ends| std::iter::repeat_n(ends, width)).map(row).collect();
            let mobility = |member: usize| DVec3::new(1.0, 1.0, 3.0) * member as f64;
            let mut matrix = LinkMatrix::new(Arc::new(Pattern::new(&ends, usize::MAX).unwrap()), rows.len());
            matrix.factor(&rows, mobility, |_, _| 0.1);
            let mut impulses = vec![1.0; rows.len()];
            matrix.solve(&mut impulses);

            let mut changes = vec![DVec3::ZERO; members];
            for (row, impulse) in rows.iter().zip(&impulses) {
                (0..2).for_each(|end| {
                    changes[row.members[end]] += mobility(row.members[end]) * row.jacobian[end] * *impulse
                });
            }
            for (row, impulse) in rows.iter().zip(&impulses) {
                let rate: f64 = (0..2).map(|end| row.jacobian[end].dot(changes[row.members[end]])).sum();
                assert!((rate + 0.1 * impulse - 1.0).abs() < 1e-10, "{members} members");
            }
        }
    }

    #[test]
    fn a_tree_gets_no_new_entries_and_a_square_few() {
        let tree: Vec<[usize; 2]> = (1..1000).map(|member| [member, member / 3]).collect();
        let pattern = Pattern::new(&tree, usize::MAX).unwrap();
        assert_eq!(pattern.rows.len(), pattern.couplings.len());
        let square: Vec<[usize; 2]> =
            (1..=900).flat_map(|it| [[it, if it % 30 == 0 { 0 } else { it + 1 }], [it, it + 30]]).collect();
        // In the order of the list it would take over a million.
        assert!(Pattern::new(&square, 400_000).is_some() && Pattern::new(&square, 40_000).is_none());
    }
}
