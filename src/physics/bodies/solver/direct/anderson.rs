//! Anderson's acceleration of an iteration x ← g(x). Where g is linear, the rounds so far show where it is heading, and
//! it gets there in about as many rounds as x has entries, however slowly it would converge alone.

/// It starts afresh after so many rounds.
const MEMORY: usize = 10;
/// A difference that is new by less than this share of its length is noise.
const LEAST_NEW: f64 = 1e-4;

/// One entry of x in a round, or the difference between two rounds.
#[derive(Clone, Copy, Default)]
pub struct Iterate {
    /// g(x).
    pub value: f64,
    /// g(x) − x, in a unit in which all entries matter alike.
    pub residual: f64,
}

#[derive(Default)]
pub struct Anderson {
    /// The last round, and then the differences between rounds, mixed so that their residuals are orthonormal.
    history: Vec<Iterate>,
}

impl Anderson {
    /// To be called when g has changed.
    pub fn forget(&mut self) {
        self.history.clear();
    }

    /// Mixes a round with the earlier ones so that its residual is least. Returns whether there were any.
    pub fn improve(&mut self, round: &mut [Iterate]) -> bool {
        let (size, known) = (round.len(), self.history.len());
        if known == 0 || known > MEMORY * size {
            round.clone_into(&mut self.history);
            return false;
        }
        self.history.extend_from_slice(round);
        let (earlier, difference) = self.history.split_at_mut(known);
        let (last, basis) = earlier.split_at_mut(size);
        subtract(difference, 1.0, last);
        last.copy_from_slice(round);
        let whole = dot(difference, difference).sqrt();
        remove_parts(difference, basis);
        let new = dot(difference, difference).sqrt();
        if new > LEAST_NEW * whole {
            difference.iter_mut().for_each(|it| (it.value, it.residual) = (it.value / new, it.residual / new));
        } else {
            self.history.truncate(size);
        }
        remove_parts(round, &self.history[size..]);
        true
    }
}

/// Leaves a residual that is orthogonal to those of the basis.
fn remove_parts(entries: &mut [Iterate], basis: &[Iterate]) {
    for direction in basis.chunks_exact(entries.len()) {
        subtract(entries, dot(entries, direction), direction);
    }
}

fn dot(one: &[Iterate], other: &[Iterate]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a.residual * b.residual).sum()
}

fn subtract(entries: &mut [Iterate], times: f64, other: &[Iterate]) {
    for (entry, other) in entries.iter_mut().zip(other) {
        (entry.value, entry.residual) = (entry.value - times * other.value, entry.residual - times * other.residual);
    }
}

#[cfg(test)]
mod tests {
    use bevy::math::{DMat3, DVec3};

    use super::*;

    #[test]
    fn a_linear_iteration_in_three_unknowns_ends_in_four_rounds_even_if_it_would_diverge() {
        let matrix = DMat3::from_cols_array(&[0.99, 0.1, 0.0, -0.2, -1.3, 0.4, 0.05, 0.3, 0.9]);
        let (constant, mut x, mut anderson) = (DVec3::new(1.0, -2.0, 0.5), DVec3::ZERO, Anderson::default());
        for _ in 0..4 {
            let next = matrix * x + constant;
            let mut round = [0, 1, 2].map(|entry| Iterate { value: next[entry], residual: next[entry] - x[entry] });
            anderson.improve(&mut round);
            x = DVec3::from(round.map(|it| it.value));
        }
        assert!(x.distance((DMat3::IDENTITY - matrix).inverse() * constant) < 1e-9, "{x}");
    }
}
