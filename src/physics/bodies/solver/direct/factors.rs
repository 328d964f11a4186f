//! The factors of J·M⁻¹·Jᵀ for the rows that are free, kept up as rows are held and released.

use bevy::math::DVec3;

use super::hubs::Hubs;
use crate::{
    math::{larger, smaller},
    physics::bodies::{links::Row, solver::skyline::Skyline},
};

/// The diagonal is raised by this share of the whole island's mobility, so that rows which say the same thing twice
/// split the load, and a linkage passes its dead points. The next round removes the error that it makes.
const REGULARISATION: f64 = 1e-6;
/// It is raised by at least this share of itself, which is above its rounding.
const LEAST_REGULARISATION: f64 = 1e-13;
/// Rows say the same thing twice if a pivot is less than this many times what its diagonal was raised by.
const REDUNDANT: f64 = 1e3;
/// Fewer such rows strain too little to be worth a second solve.
const FEWEST_REDUNDANT: usize = 8;

/// With fewer rows, factoring costs little more than taking one out.
pub const MANY_ROWS: usize = 40;

#[derive(Default)]
pub struct Factors {
    /// The rows that they are of, in their order.
    pub rows: Vec<usize>,
    /// Whether those have changed since. They may still serve as an approximation.
    pub is_stale: bool,
    pub hubs: Hubs,
    matrix: Skyline,
    /// For each row of that, which it is and what its diagonal was raised by. Those from `splices` on are of the hubs.
    entries: Vec<(usize, f64)>,
    splices: usize,
    is_redundant: bool,
    /// For each member, the rows so far that act on it: each one's place, and what its unit impulse does to the member.
    responses: Vec<Vec<(usize, DVec3)>>,
    /// For each row of the matrix: an impulse, and the part of it by which it strains against others.
    values: Vec<f64>,
    strains: Vec<f64>,
}

impl Factors {
    /// Factors the `free` ones of all `rows`, from the first that is new.
    pub fn renew(&mut self, free: &[usize], rows: &[Row], mobilities: &[DVec3], lump_mobility: f64) {
        let is_kept = !self.is_stale && !self.rows.is_empty();
        free.clone_into(&mut self.rows);
        (self.is_stale, self.splices) = (false, rows.len());
        let Self { hubs, matrix, entries, responses, .. } = self;
        let (free, rows, mobilities) =
            if hubs.is_empty() { (free, rows, mobilities) } else { hubs.spliced(free, rows, mobilities) };
        let known = entries.iter().zip(free).take_while(|(old, new)| old.0 == **new && is_kept).count();
        matrix.truncate(known);
        entries.truncate(known);
        if responses.len() < mobilities.len() {
            responses.resize_with(mobilities.len(), Vec::new);
        }
        responses[..mobilities.len()].iter_mut().for_each(Vec::clear);
        for (place, &index) in free.iter().enumerate() {
            let (row, mut first) = (&rows[index], place);
            for (&member, &jacobian) in row.members.iter().zip(&row.jacobian).filter(|(member, _)| **member > 0) {
                responses[member].push((place, mobilities[member] * jacobian));
                first = first.min(responses[member][0].0);
            }
            if place < known {
                continue;
            }
            matrix.push(first, |elements| {
                for (&member, &jacobian) in row.members.iter().zip(&row.jacobian) {
                    for (column, response) in &responses[member] {
                        elements[column - first] += jacobian.dot(*response);
                    }
                }
                let own = &mut elements[place - first];
                let usual = if index < self.splices { REGULARISATION * smaller(*own, lump_mobility) } else { 0.0 };
                let raise = larger(larger(usual, LEAST_REGULARISATION * *own), row.compliance);
                *own += raise;
                entries.push((index, raise - row.compliance));
            });
        }
        matrix.factor(known);
        let is_redundant = |(inverse, (_, raise)): &(f64, &(usize, f64))| inverse * raise * REDUNDANT > 1.0;
        self.is_redundant = entries.len() >= MANY_ROWS
            && matrix.inverse_pivots().zip(&*entries).filter(is_redundant).count() >= FEWEST_REDUNDANT;
    }

    /// Takes out the rows that are now held, where that is sooner done than factoring anew.
    pub fn drop_held(&mut self, rows: &[Row]) {
        if self.is_stale || self.rows.len() < MANY_ROWS {
            return;
        }
        self.rows.retain(|index| !rows[*index].is_held);
        for place in (0..self.entries.len()).rev() {
            if rows.get(self.entries[place].0).is_some_and(|row| row.is_held) {
                self.entries.remove(place);
                self.matrix.remove(place);
            }
        }
    }

    /// Replaces changes of the rows' rates with the impulses that make them. With a `tolerance`, redundant rows that disagree by no
    /// more than that do not strain against each other.
    pub fn solve(&mut self, values: &mut [f64], tolerance: Option<f64>) {
        if self.hubs.is_empty() {
            return self.solve_with_splices(values, tolerance);
        }
        let (mut all, mut given, splices) = (std::mem::take(&mut self.values), values.iter().copied(), self.splices);
        all.clear();
        all.extend(self.entries.iter().map(|it| (it.0 < splices).then(|| given.next()).flatten().unwrap_or(0.0)));
        self.solve_with_splices(&mut all, tolerance);
        let found = all.iter().zip(&self.entries).filter(|(_, entry)| entry.0 < splices);
        values.iter_mut().zip(found).for_each(|(value, (found, _))| *value = *found);
        self.values = all;
    }

    fn solve_with_splices(&mut self, values: &mut [f64], tolerance: Option<f64>) {
        self.matrix.solve(values);
        let Some(tolerance) = tolerance.filter(|_| self.is_redundant) else { return };
        // A second solve finds that part of the impulses, which is large only because the diagonal is raised so little.
        self.strains.clear();
        self.strains.extend(values.iter().zip(&self.entries).map(|(impulse, (_, raise))| impulse * raise));
        self.matrix.solve(&mut self.strains);
        if self.strains.iter().zip(&self.entries).all(|(strain, (_, raise))| (strain * raise).abs() <= tolerance) {
            values.iter_mut().zip(&self.strains).for_each(|(impulse, strain)| *impulse -= strain);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    fn factored(rows: &[Row], mobilities: &[DVec3]) -> Factors {
        let (mut factors, mut order) = (Factors::default(), Vec::from_iter(0..rows.len()));
        factors.hubs.find(rows, mobilities.len());
        order.sort_by_key(|index| factors.hubs.place_of(&rows[*index]));
        factors.hubs.cut(rows, &order);
        order.retain(|index| !rows[*index].is_held);
        factors.renew(&order, rows, mobilities, 1.0);
        factors
    }

    #[test]
    fn hubs_change_no_impulse_whatever_rows_are_held() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(15);
        for members in 40..70 {
            let row = |index: usize| Row {
                members: [[0, 5, 17][index % 3], 20 + index % (members - 20)],
                jacobian: [(); 2].map(|()| DVec3::from_array([(); 3].map(|()| random.random_range(-1.0..1.0)))),
                compliance: 0.1,
                is_held: random.random_bool(0.2),
                ..Row::default()
            };
            let mut rows: Vec<Row> = (0..3 * members).map(row).collect();
            let mobilities: Vec<DVec3> = (0..members).map(|it| DVec3::new(1.0, 1.0, 3.0) * it as f64).collect();
            let mut factors = factored(&rows, &mobilities);
            rows.iter_mut().for_each(|row| row.is_held |= random.random_bool(0.2));
            factors.drop_held(&rows);
            let mut impulses = vec![1.0; factors.rows.len()];
            factors.solve(&mut impulses, None);

            let (free, mut changes) = (factors.rows.iter().map(|index| &rows[*index]), vec![DVec3::ZERO; members]);
            for (row, impulse) in free.clone().zip(&impulses) {
                for (member, jacobian) in row.members.into_iter().zip(row.jacobian) {
                    changes[member] += mobilities[member] * jacobian * *impulse;
                }
            }
            for (row, impulse) in free.zip(&impulses) {
                let rate: f64 = (0..2).map(|end| row.jacobian[end].dot(changes[row.members[end]])).sum();
                assert!(!row.is_held && (rate + 0.1 * impulse - 1.0).abs() < 1e-8, "{members} members");
            }
        }
    }

    #[test]
    fn redundant_rows_strain_against_each_other_only_if_they_truly_disagree() {
        let rows = [Row { members: [0, 1], jacobian: [DVec3::ZERO, DVec3::X], ..Row::default() }; 50];
        let spread = |disagreement: f64| {
            let mut impulses: Vec<f64> = (0..50).map(|row| 1.0 + disagreement * f64::from(row % 2)).collect();
            factored(&rows, &[DVec3::ZERO, DVec3::ONE]).solve(&mut impulses, Some(1e-6));
            impulses[1] - impulses[0]
        };
        assert!(spread(1e-7).abs() < 1e-4 && spread(1e-5) > 9.0);
    }
}
