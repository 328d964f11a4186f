//! J·M⁻¹·Jᵀ for a block of links, and its L·D·Lᵀ factors in place.

use std::{slice, sync::Arc};

use bevy::math::{DVec2, DVec3};
use bytemuck::TransparentWrapper;

use super::{
    entry::{Entry, Square},
    pattern::{NodeEnd, PANEL, Pattern, pairs},
    wide::{Vector, Wide},
};
use crate::physics::bodies::{links::Row, scratch::Scratch};

/// Hinges are solved sooner with two rows to a node, and rods and ropes with one.
#[derive(Clone)]
pub enum LinkMatrix {
    Single(SparseMatrix<f64, true>),
    Paired(SparseMatrix<Square<1>, true>),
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
            Self::Single(matrix) => matrix.factor(|ends| of_rows(rows, &mobility, ends), raise),
            Self::Paired(matrix) => {
                matrix.factor(|ends| of_pairs(rows, &mobility, ends), |row, element| Wide([raise(row, element[0])]))
            }
        }
    }

    pub fn pattern(&self) -> &Arc<Pattern> {
        match self {
            Self::Single(matrix) => &matrix.pattern,
            Self::Paired(matrix) => &matrix.pattern,
        }
    }

    /// The largest 1/D.
    pub fn largest_inverse(&self) -> f64 {
        match self {
            Self::Single(matrix) => matrix.largest_inverse(),
            Self::Paired(matrix) => matrix.largest_inverse()[0],
        }
    }

    /// Replaces the right-hand side with the solution.
    pub fn solve(&self, values: &mut [f64]) {
        match self {
            Self::Single(matrix) => matrix.solve(values),
            Self::Paired(matrix) => matrix.solve(Wide::wrap_slice_mut(values.as_chunks_mut().0).as_chunks_mut().0),
        }
    }
}

/// The change of one row's rate that a unit impulse of another makes, through the body at these ends.
#[inline(always)]
fn of_rows(rows: &[Row], mobility: impl Fn(usize) -> DVec3, [row, column]: [NodeEnd; 2]) -> f64 {
    let (one, other) = (&rows[row.0 as usize], &rows[column.0 as usize]);
    (mobility(one.members[usize::from(row.1 & 1)]) * jacobian(one, row.1)).dot(jacobian(other, column.1))
}

/// The same for two pairs of rows.
#[inline(always)]
fn of_pairs(rows: &[Row], mobility: impl Fn(usize) -> DVec3, [row, column]: [NodeEnd; 2]) -> Square<1> {
    let nodes = rows.as_chunks::<2>().0;
    let ([upper, lower], [left, right]) = (&nodes[row.0 as usize], &nodes[column.0 as usize]);
    let mobility = mobility(upper.members[usize::from(row.1 & 1)]);
    let (upper, lower) = (mobility * jacobian(upper, row.1), mobility * jacobian(lower, row.1));
    let of_column = |pushed: DVec3| Vector::from_fn(|_| DVec2::new(upper.dot(pushed), lower.dot(pushed)));
    Square { left: of_column(jacobian(left, column.1)), right: of_column(jacobian(right, column.1)) }
}

/// A row that is held is left out.
#[inline(always)]
fn jacobian(row: &Row, end: u8) -> DVec3 {
    if row.is_held { DVec3::ZERO } else { row.jacobian[usize::from(end & 1)] }
}

/// It looks for idle columns only if rows `MAY_SIT_OUT`: that costs a wide web up to a tenth of its time.
#[derive(Clone)]
pub struct SparseMatrix<E, const MAY_SIT_OUT: bool> {
    pattern: Arc<Pattern>,
    entries: Scratch<Vec<E>>,
    /// The entries of the column that is being eliminated, before they are divided by its pivots.
    column: Scratch<Vec<E>>,
    /// The same for the rows that the columns of a panel share.
    panel: Scratch<Vec<[E; PANEL]>>,
}

impl<E: Entry, const MAY_SIT_OUT: bool> SparseMatrix<E, MAY_SIT_OUT> {
    pub fn new(pattern: Arc<Pattern>) -> Self {
        Self { pattern, entries: Scratch::default(), column: Scratch::default(), panel: Scratch::default() }
    }

    /// `coupling` gives what one body adds to an entry, and `raise` is added to a row's own element.
    #[inline(always)]
    pub fn factor(&mut self, coupling: impl Fn([NodeEnd; 2]) -> E, raise: impl Fn(usize, E::Number) -> E::Number) {
        let pattern = &*self.pattern;
        self.entries.resize(pattern.nodes + pattern.rows.len(), E::default());
        let (diagonal, below) = self.entries.split_at_mut(pattern.nodes);
        for (node, entry) in diagonal.iter_mut().enumerate() {
            let [a, b] = [(node as u32, 0), (node as u32, 1)];
            *entry = coupling([a, a]).plus(coupling([b, b])).raised(node, &raise);
        }
        below.fill(E::default());
        for &(entry, ends) in &pattern.couplings {
            let entry = &mut self.entries[entry as usize];
            *entry = entry.plus(coupling(ends));
        }
        self.eliminate();
    }

    #[inline(always)]
    fn eliminate(&mut self) {
        let (pattern, entries) = (&*self.pattern, &mut self.entries[..]);
        self.column.resize(pattern.longest_column, E::default());
        let (mut targets, mut pivots) = (pattern.targets.iter(), [E::default(); PANEL]);
        for column in &pattern.columns {
            let pivot = entries[column.node].to_pivot();
            entries[column.node] = pivot;
            let below = pattern.nodes + column.below.start..pattern.nodes + column.below.end;
            if MAY_SIT_OUT && pivot.is_idle() && column.in_panel.is_none() {
                targets = targets.as_slice()[pairs(below.len() + 1)..].iter();
                continue;
            }
            let eliminated = &mut self.column[..below.len()];
            for (eliminated, entry) in eliminated.iter_mut().zip(&entries[below.clone()]) {
                *eliminated = entry.eliminated(pivot);
            }
            let within = column.changed_alone();
            for (place, index) in below.clone().enumerate().take(within) {
                let factor = eliminated[place].divided(pivot);
                entries[index] = factor;
                for (other, target) in eliminated[place..].iter().zip(&mut targets) {
                    let target = &mut entries[*target as usize];
                    *target = target.less(*other, factor);
                }
            }
            let Some(place) = column.in_panel.map(|place| usize::from(place) % PANEL) else { continue };
            pivots[place] = pivot;
            self.panel.resize(below.len() - within, [E::default(); PANEL]);
            for ((shared, entry), eliminated) in
                self.panel.iter_mut().zip(&mut entries[below][within..]).zip(&eliminated[within..])
            {
                (shared[place], *entry) = (*eliminated, eliminated.divided(pivot));
            }
            if within == 0 {
                subtract_panel(&self.panel, pivots, &mut targets, entries);
            }
        }
    }

    /// The largest 1/D.
    pub fn largest_inverse(&self) -> E::Number {
        self.entries[..self.pattern.nodes].iter().fold(E::Number::default(), |so_far, it| it.largest_inverse(so_far))
    }

    /// Replaces the right-hand side with the solution.
    #[inline(always)]
    pub fn solve(&self, values: &mut [E::Value]) {
        let pattern = &*self.pattern;
        let (pivots, lower) = self.entries.split_at(pattern.nodes);
        for column in &pattern.columns {
            let [value, divided] = pivots[column.node].forward(values[column.node]);
            values[column.node] = divided;
            if MAY_SIT_OUT && pivots[column.node].is_idle() {
                continue;
            }
            for (entry, row) in lower[column.below.clone()].iter().zip(&pattern.rows[column.below.clone()]) {
                entry.take(value, &mut values[*row as usize]);
            }
        }
        for column in pattern.columns.iter().rev().filter(|column| !(MAY_SIT_OUT && pivots[column.node].is_idle())) {
            let mut products = E::default();
            for (entry, row) in lower[column.below.clone()].iter().zip(&pattern.rows[column.below.clone()]) {
                products = products.plus(entry.products(values[*row as usize]));
            }
            values[column.node] = pivots[column.node].backward(values[column.node], products);
        }
    }
}

/// Changes the columns after a panel, as its columns would one after another.
#[inline(always)]
fn subtract_panel<E: Entry>(
    panel: &[[E; PANEL]],
    pivots: [E; PANEL],
    targets: &mut slice::Iter<u32>,
    entries: &mut [E],
) {
    for (place, row) in panel.iter().enumerate() {
        let mut factors = *row;
        for (factor, pivot) in factors.iter_mut().zip(pivots) {
            *factor = factor.divided(pivot);
        }
        let (own, rest) = targets.as_slice().split_at(panel.len() - place);
        *targets = rest.iter();
        for (others, target) in panel[place..].iter().zip(own) {
            let mut entry = entries[*target as usize];
            for (other, factor) in others.iter().zip(factors) {
                entry = entry.less(*other, factor);
            }
            entries[*target as usize] = entry;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    fn square() -> Vec<[usize; 2]> {
        (1..=900).flat_map(|it| [[it, if it % 30 == 0 { 0 } else { it + 1 }], [it, it + 30]]).collect()
    }

    #[test]
    fn it_solves_any_web_as_a_full_matrix_would() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(15);
        for (members, width) in (2..60).flat_map(|members| [(members, 1), (members, 2)]) {
            let link = |_| {
                let first = random.random_range(0..members);
                [first, (first + random.random_range(1..members)) % members]
            };
            let ends: Vec<[usize; 2]> = (0..2 * members).map(link).collect();
            let row = |members: &[usize; 2]| Row {
                members: *members,
                jacobian: [(); 2].map(|()| DVec3::from_array([(); 3].map(|()| random.random_range(-1.0..1.0)))),
                is_held: random.random_bool(0.4),
                ..Row::default()
            };
            let rows: Vec<Row> = ends.iter().flat_map(|ends| std::iter::repeat_n(ends, width)).map(row).collect();
            let mobility = |member: usize| DVec3::new(1.0, 1.0, 3.0) * member as f64;
            let mut matrix = LinkMatrix::new(Arc::new(Pattern::new(&ends, usize::MAX).unwrap()), rows.len());
            matrix.factor(&rows, mobility, |row, _| if rows[row].is_held { 0.0 } else { 0.1 });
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
                let error = if row.is_held { *impulse } else { rate + 0.1 * impulse - 1.0 };
                assert!(error.abs() < 1e-10, "{members} members");
            }
        }
    }

    #[test]
    fn a_square_has_most_of_its_products_in_panels() {
        let pattern = Pattern::new(&square(), usize::MAX).unwrap();
        let products: usize = pattern.columns.iter().map(|it| it.below.len() * (it.below.len() + 1) / 2).sum();
        assert!(2 * pattern.targets.len() < products);
    }

    #[test]
    fn a_tree_gets_no_new_entries_and_a_square_few() {
        let tree: Vec<[usize; 2]> = (1..1000).map(|member| [member, member / 3]).collect();
        let pattern = Pattern::new(&tree, usize::MAX).unwrap();
        assert_eq!(pattern.rows.len(), pattern.couplings.len());
        let square = square();
        // In the order of the list it would take over a million.
        assert!(Pattern::new(&square, 300_000).is_some() && Pattern::new(&square, 40_000).is_none());
    }
}
