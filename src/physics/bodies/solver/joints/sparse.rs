//! J·M⁻¹·Jᵀ for a block of links, and its L·D·Lᵀ factors in place. Its entries are 2×2.

use std::sync::Arc;

use bevy::math::{DMat2, DVec2, DVec3};

use super::pattern::{NodeEnd, Pattern};
use crate::physics::bodies::{links::Row, scratch::Scratch};

#[derive(Clone)]
pub struct SparseMatrix {
    pattern: Arc<Pattern>,
    entries: Scratch<Vec<DMat2>>,
    /// The entries of the column that is being eliminated, before they are divided by its pivots.
    column: Scratch<Vec<DMat2>>,
}

impl SparseMatrix {
    pub fn new(pattern: Arc<Pattern>) -> Self {
        Self { pattern, entries: Scratch::default(), column: Scratch::default() }
    }

    /// `coupling` gives what one body adds to an entry, and `raise` is added to a row's own.
    #[inline]
    pub fn assemble(&mut self, coupling: impl Fn([NodeEnd; 2]) -> DMat2, raise: impl Fn(usize, f64) -> f64) {
        let pattern = &*self.pattern;
        self.entries.clear();
        self.entries.extend((0..pattern.nodes).map(|node| {
            let [a, b] = [(node as u32, 0), (node as u32, 1)];
            let mut entry = coupling([a, a]) + coupling([b, b]);
            entry.x_axis.x += raise(2 * node, entry.x_axis.x);
            entry.y_axis.y += raise(2 * node + 1, entry.y_axis.y);
            entry
        }));
        self.entries.resize(pattern.nodes + pattern.rows.len(), DMat2::ZERO);
        for &(entry, ends) in &pattern.couplings {
            self.entries[entry as usize] += coupling(ends);
        }
    }

    /// An entry on the diagonal ends up holding the two 1/D, and under them its own element of L.
    pub fn factor(&mut self) {
        let (pattern, entries) = (&*self.pattern, &mut self.entries[..]);
        let (mut targets, reciprocal) =
            (pattern.targets.iter(), |pivot: f64| if pivot > 0.0 { 1.0 / pivot } else { 0.0 });
        for column in &pattern.columns {
            let [first, across, _, second] = entries[column.node].to_cols_array();
            let inner = across * reciprocal(first);
            let inverse = DVec2::new(reciprocal(first), reciprocal(second - inner * across));
            entries[column.node] = DMat2::from_cols_array(&[inverse.x, inner, 0.0, inverse.y]);

            let below = pattern.nodes + column.below.start..pattern.nodes + column.below.end;
            self.column.clear();
            self.column.extend(
                entries[below.clone()].iter().map(|it| DMat2::from_cols(it.x_axis, it.y_axis - it.x_axis * inner)),
            );
            for (place, index) in below.enumerate() {
                let own = self.column[place];
                entries[index] = DMat2::from_cols(own.x_axis * inverse.x, own.y_axis * inverse.y);
                let factor = entries[index].transpose();
                for (other, target) in self.column[place..].iter().zip(&mut targets) {
                    entries[*target as usize] -= *other * factor;
                }
            }
        }
    }

    /// 1/D for each row, once it is factored.
    pub fn inverse_pivots(&self) -> impl Iterator<Item = f64> + '_ {
        self.entries[..self.pattern.nodes].iter().flat_map(|entry| [entry.x_axis.x, entry.y_axis.y])
    }

    /// Replaces the right-hand side with the solution.
    pub fn solve(&self, values: &mut [f64]) {
        let (pattern, values) = (&*self.pattern, values.as_chunks_mut::<2>().0);
        let (diagonal, lower) = self.entries.split_at(pattern.nodes);
        for column in &pattern.columns {
            let ([first, second], pivot) = (values[column.node], &diagonal[column.node]);
            let value = DVec2::new(first, second - pivot.x_axis.y * first);
            values[column.node] = (value * DVec2::new(pivot.x_axis.x, pivot.y_axis.y)).into();
            for (entry, row) in lower[column.below.clone()].iter().zip(&pattern.rows[column.below.clone()]) {
                let later = &mut values[*row as usize];
                *later = (DVec2::from(*later) - *entry * value).into();
            }
        }
        for column in pattern.columns.iter().rev() {
            let (mut first, mut second) = (DVec2::ZERO, DVec2::ZERO);
            for (entry, row) in lower[column.below.clone()].iter().zip(&pattern.rows[column.below.clone()]) {
                let later = DVec2::from(values[*row as usize]);
                (first, second) = (first + entry.x_axis * later, second + entry.y_axis * later);
            }
            let value = &mut values[column.node];
            value[1] -= second.element_sum();
            value[0] -= first.element_sum() + diagonal[column.node].x_axis.y * value[1];
        }
    }
}

/// The changes of one node's rates that unit impulses of another make, through the body at these ends.
/// `mobility` is the diagonal of M⁻¹ for a member. A row that is held is left out.
#[inline(always)]
pub fn coupling(rows: &[Row], mobility: impl Fn(usize) -> DVec3, [row, column]: [NodeEnd; 2]) -> DMat2 {
    let nodes = rows.as_chunks::<2>().0;
    let jacobian = |row: &Row, end: u8| if row.is_held { DVec3::ZERO } else { row.jacobian[usize::from(end & 1)] };
    let ([upper, lower], [left, right]) = (&nodes[row.0 as usize], &nodes[column.0 as usize]);
    let mobility = mobility(upper.members[usize::from(row.1 & 1)]);
    let (upper, lower) = (mobility * jacobian(upper, row.1), mobility * jacobian(lower, row.1));
    let (left, right) = (jacobian(left, column.1), jacobian(right, column.1));
    DMat2::from_cols_array(&[upper.dot(left), lower.dot(left), upper.dot(right), lower.dot(right)])
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn it_solves_any_web_as_a_full_matrix_would() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(15);
        for members in 2..30 {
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
            let rows: Vec<Row> = ends.iter().flat_map(|ends| [ends; 2]).map(row).collect();
            let mobility = |member: usize| DVec3::new(1.0, 1.0, 3.0) * member as f64;
            let mut matrix = SparseMatrix::new(Arc::new(Pattern::new(&ends, usize::MAX).unwrap()));
            matrix.assemble(|ends| coupling(&rows, mobility, ends), |_, _| 0.1);
            matrix.factor();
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
