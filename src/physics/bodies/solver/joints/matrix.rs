//! J·M⁻¹·Jᵀ for a block of links.

use std::sync::Arc;

use bevy::math::{DVec2, DVec3};
use bytemuck::TransparentWrapper;

use super::{
    convergence::ROUNDING,
    entry::Square,
    hubs::Hubs,
    pattern::{NodeEnd, Pattern},
    sparse::SparseMatrix,
    wide::{Vector, Wide},
};
use crate::physics::bodies::links::Row;

#[derive(Clone)]
pub struct LinkMatrix {
    factors: Factors,
    hubs: Option<Box<Hubs>>,
}

impl LinkMatrix {
    /// For `rows` rows in the nodes of a pattern, which also has those of the splices.
    pub fn new(pattern: Arc<Pattern>, rows: usize, hubs: Option<Box<Hubs>>) -> Self {
        let factors = match rows + hubs.as_ref().map_or(0, |hubs| hubs.splice_count()) == pattern.nodes {
            true => Factors::Single(SparseMatrix::new(pattern)),
            false => Factors::Paired(SparseMatrix::new(pattern)),
        };
        Self { factors, hubs }
    }

    /// `mobility` is the diagonal of M⁻¹ for a member, and `raise` is added to a row's own element.
    #[inline]
    pub fn factor(&mut self, rows: &[Row], mobility: impl Fn(usize) -> DVec3, raise: impl Fn(usize, f64) -> f64) {
        let Some(hubs) = &mut self.hubs else { return self.factors.factor(rows, mobility, raise) };
        let (all, pieces) = hubs.with_splices(rows);
        let raise = |index: usize, element: f64| {
            let of_whole = |row: &Row| element / pieces[row.members[0]].max(pieces[row.members[1]]);
            rows.get(index).map_or(0.0, |row| raise(index, of_whole(row))).max(ROUNDING * element)
        };
        self.factors.factor(all, |member| mobility(member) * pieces[member], raise);
    }

    /// Unless it has hubs.
    pub fn plain_pattern(&self) -> Option<&Arc<Pattern>> {
        self.hubs.is_none().then_some(match &self.factors {
            Factors::Single(matrix) => &matrix.pattern,
            Factors::Paired(matrix) => &matrix.pattern,
        })
    }

    pub fn has_paired_rows(&self) -> bool {
        matches!(self.factors, Factors::Paired(_))
    }

    /// The largest 1/D.
    pub fn largest_inverse(&self) -> f64 {
        match &self.factors {
            Factors::Single(matrix) => matrix.largest_inverse(),
            Factors::Paired(matrix) => matrix.largest_inverse()[0],
        }
    }

    /// Replaces the right-hand side with the solution.
    pub fn solve(&mut self, values: &mut [f64]) {
        match &mut self.hubs {
            Some(hubs) => hubs.solve(values, |values| self.factors.solve(values)),
            None => self.factors.solve(values),
        }
    }
}

/// Hinges are solved sooner with two rows to a node, and rods and ropes with one.
#[derive(Clone)]
enum Factors {
    Single(SparseMatrix<f64, true>),
    Paired(SparseMatrix<Square<1>, true>),
}

impl Factors {
    #[inline]
    fn factor(&mut self, rows: &[Row], mobility: impl Fn(usize) -> DVec3, raise: impl Fn(usize, f64) -> f64) {
        match self {
            Self::Single(matrix) => matrix.factor(|ends| of_rows(rows, &mobility, ends), raise),
            Self::Paired(matrix) => {
                matrix.factor(|ends| of_pairs(rows, &mobility, ends), |row, element| Wide([raise(row, element[0])]))
            }
        }
    }

    fn solve(&self, values: &mut [f64]) {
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
        let plain = (2..60).flat_map(|members| [(members, members, 1), (members, members, 2)]);
        let with_hubs = (40..60).flat_map(|members| [(members, 2, 1), (members, 4, 2)]);
        for (members, firsts, width) in plain.chain(with_hubs) {
            let link = |_| {
                let first = random.random_range(0..firsts);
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
            let mut nodes = ends.clone();
            let hubs = Hubs::cut(&mut nodes, members, width);
            assert!(hubs.is_some() || firsts == members);
            // The splices are not quite rigid.
            let allowed = if firsts == members { 1e-10 } else { 1e-8 };
            let mut matrix = LinkMatrix::new(Arc::new(Pattern::new(&nodes, usize::MAX).unwrap()), rows.len(), hubs);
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
                assert!(error.abs() < allowed, "{members} members");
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
    fn a_hub_costs_no_more_than_its_spokes() {
        let mut spokes: Vec<[usize; 2]> = (2..1002).map(|member| [member, 1]).collect();
        assert!(Pattern::new(&spokes, 1_000_000).is_none());
        assert!(Hubs::cut(&mut spokes, 1002, 2).is_some() && Pattern::new(&spokes, 50_000).is_some());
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
