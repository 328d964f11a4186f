//! The L·D·Lᵀ factors of a symmetric matrix. Each row is stored from its first entry to the diagonal, which holds 1/D.
//!
//! A chain's matrix is a narrow band, so solving it exactly costs no more than a few passes of Gauss-Seidel.

use bevy::math::DVec4;

/// From so many entries on, a row is summed in four parts, none of which waits for another.
const WIDE: usize = 12;

#[derive(Default)]
pub struct Skyline {
    /// For each row, its first column and where its entries start.
    rows: Vec<(usize, usize)>,
    entries: Vec<f64>,
    /// For each row below one that is being removed.
    rotations: Vec<Rotation>,
}

/// How one column takes up its share of the rank-one term that a removed row leaves to those below it.
struct Rotation {
    remainder: f64,
    kept: f64,
    gained: f64,
}

impl Skyline {
    /// Keeps the factors of so many rows. They do not depend on the later ones.
    pub fn truncate(&mut self, rows: usize) {
        if let Some(&(_, start)) = self.rows.get(rows) {
            self.rows.truncate(rows);
            self.entries.truncate(start);
        }
    }

    /// Adds a row of the matrix that begins at the column `first`. `fill` gets zeros from there to the diagonal, and writes its
    /// entries.
    #[inline]
    pub fn push(&mut self, first: usize, fill: impl FnOnce(&mut [f64])) {
        let start = self.entries.len();
        self.entries.resize(start + self.rows.len() + 1 - first, 0.0);
        fill(&mut self.entries[start..]);
        self.rows.push((first, start));
    }

    /// Factors the rows that were pushed since there were `known` ones.
    pub fn factor(&mut self, known: usize) {
        let mut row = known;
        while let Some(&(first, start)) = self.rows.get(row) {
            let (above, below) = self.entries.split_at_mut(start);
            // The two rows of a hinge begin at one column, and share the walk through those above.
            if self.rows.get(row + 1).is_some_and(|next| next.0 == first) {
                let (upper, lower) = below.split_at_mut(row + 1 - first);
                eliminate([upper, lower], first, &self.rows[first..row], above);
                divide(upper, first, &self.rows[first..row], above);
                lower[row - first] -= dots([lower], &upper[..row - first])[0];
                let (above, lower) = self.entries.split_at_mut(self.rows[row + 1].1);
                divide(lower, first, &self.rows[first..=row], above);
                row += 2;
            } else {
                eliminate([below], first, &self.rows[first..row], above);
                divide(below, first, &self.rows[first..row], above);
                row += 1;
            }
        }
    }

    /// Each 1/D.
    pub fn inverse_pivots(&self) -> impl Iterator<Item = f64> + '_ {
        self.rows.iter().enumerate().map(|(row, (first, start))| self.entries[start + row - first])
    }

    /// Takes a row and its column out of the matrix, for about the cost of a solve.
    pub fn remove(&mut self, removed: usize) {
        let Self { rows, entries, rotations } = self;
        let (first, mut end) = rows.remove(removed);
        let mut weight = entries[end + removed - first].max(f64::MIN_POSITIVE);
        rotations.clear();
        for (row, place) in rows.iter_mut().enumerate().skip(removed) {
            let (first, mut from) = std::mem::replace(place, (place.0 - usize::from(place.0 > removed), end));
            let mut remainder = 0.0;
            if first <= removed {
                entries.copy_within(from..from + removed - first, end);
                (from, end) = (from + removed - first + 1, end + removed - first);
                remainder = entries[from - 1];
            }
            for rotation in &rotations[place.0.max(removed) - removed..row - removed] {
                let factor = entries[from];
                entries[end] = rotation.kept * factor + rotation.gained * remainder;
                remainder -= rotation.remainder * factor;
                (from, end) = (from + 1, end + 1);
            }
            let (inverse, before) = (entries[from], weight);
            weight += remainder * remainder * inverse;
            rotations.push(Rotation { remainder, kept: before / weight, gained: remainder * inverse / weight });
            entries[end] = inverse * (before / weight);
            end += 1;
        }
        entries.truncate(end);
    }

    /// Replaces the right-hand side with the solution. Each row waits for the value of its neighbour, which therefore stays
    /// in a register.
    pub fn solve(&self, values: &mut [f64]) {
        let (values, mut neighbour) = (&mut values[..self.rows.len()], 0.0);
        let factors = |row: usize, (first, start): (usize, usize)| &self.entries[start..start + row - first];
        for (row, &place) in self.rows.iter().enumerate() {
            let (factors, earlier) = (factors(row, place), &values[place.0..row]);
            neighbour = values[row]
                - match factors.split_last().filter(|_| factors.len() < WIDE) {
                    Some((nearest, others)) => dots([earlier], others)[0] + nearest * neighbour,
                    None => dots([earlier], factors)[0],
                };
            values[row] = neighbour;
        }
        for (row, &(first, start)) in self.rows.iter().enumerate() {
            values[row] *= self.entries[start + row - first];
        }
        neighbour = values.last().copied().unwrap_or_default();
        for (row, &place) in self.rows.iter().enumerate().skip(1).rev() {
            let value = std::mem::replace(&mut neighbour, values[row - 1]);
            let Some((nearest, others)) = factors(row, place).split_last() else { continue };
            neighbour -= nearest * value;
            values[row - 1] = neighbour;
            let earlier = values[place.0..row - 1].iter_mut().zip(others);
            earlier.for_each(|(earlier, factor)| *earlier -= factor * value);
        }
    }
}

/// Turns rows of the matrix that begin at the column `first` into rows of L·D. `columns` are the rows from that one on.
#[inline(always)]
fn eliminate<const N: usize>(mut rows: [&mut [f64]; N], first: usize, columns: &[(usize, usize)], above: &[f64]) {
    for (column, &(other_first, other_start)) in (first..).zip(columns).skip(1) {
        let shared = first.max(other_first);
        let other = &above[other_start + shared - other_first..other_start + column - other_first];
        let sums = dots::<N>(std::array::from_fn(|side| &rows[side][shared - first..]), other);
        rows.iter_mut().zip(sums).for_each(|(row, sum)| row[column - first] -= sum);
    }
}

/// Turns that into a row of L, with 1/D after it.
#[inline(always)]
fn divide(row: &mut [f64], first: usize, columns: &[(usize, usize)], above: &[f64]) {
    let mut pivot = row[columns.len()];
    for ((column, &(other_first, other_start)), entry) in (first..).zip(columns).zip(&mut *row) {
        let factor = *entry * above[other_start + column - other_first];
        pivot -= factor * std::mem::replace(entry, factor);
    }
    row[columns.len()] = if pivot > 0.0 { 1.0 / pivot } else { 0.0 };
}

/// The dot product of each of `rows`, which may be longer, with `other`.
#[inline(always)]
fn dots<const N: usize>(rows: [&[f64]; N], other: &[f64]) -> [f64; N] {
    let rows: [&[f64]; N] = std::array::from_fn(|side| &rows[side][..other.len()]);
    let in_turn = |from: usize| {
        let mut sums = [-0.0; N];
        for index in from..other.len() {
            (0..N).for_each(|side| sums[side] += rows[side][index] * other[index]);
        }
        sums
    };
    if other.len() < WIDE {
        return in_turn(0);
    }
    let (fours, mut sums) = (other.as_chunks::<4>().0, [DVec4::ZERO; N]);
    for (index, four) in fours.iter().enumerate() {
        (0..N).for_each(|side| sums[side] += DVec4::from(rows[side].as_chunks().0[index]) * DVec4::from(*four));
    }
    let rests = in_turn(4 * fours.len());
    std::array::from_fn(|side| sums[side].element_sum() + rests[side])
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

    use super::*;

    #[test]
    fn it_solves_what_is_left_after_rows_are_removed_and_added() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(15);
        for size in 2..40 {
            let mut full = vec![vec![0.0; size]; size];
            for _ in 0..size {
                let a = random.random_range(0..size);
                let parts = [a, (a + random.random_range(1..9)) % size].map(|it| (it, random.random_range(-1.0..1.0)));
                parts.iter().for_each(|(i, x)| parts.iter().for_each(|(j, y)| full[*i][*j] += x * y));
            }
            (0..size).for_each(|row| full[row][row] += 1e-3);
            let (mut matrix, mut listed) = (Skyline::default(), Vec::new());
            for _ in 0..3 {
                let known = listed.len();
                for row in (0..size).filter(|row| !listed.contains(row)).collect::<Vec<_>>() {
                    listed.push(row);
                    let entries: Vec<f64> = listed.iter().map(|column| full[row][*column]).collect();
                    let first = entries.iter().position(|entry| *entry != 0.0).unwrap();
                    matrix.push(first, |into| into.copy_from_slice(&entries[first..]));
                }
                matrix.factor(known);
                while listed.len() > size / 2 {
                    let place = *(0..listed.len()).collect::<Vec<_>>().choose(&mut random).unwrap();
                    listed.remove(place);
                    matrix.remove(place);
                    let mut values = vec![1.0; listed.len()];
                    matrix.solve(&mut values);
                    for row in &listed {
                        let sum: f64 = listed.iter().zip(&values).map(|(column, it)| full[*row][*column] * it).sum();
                        assert!((sum - 1.0).abs() < 1e-10, "{size} rows: {sum}");
                    }
                }
                listed.pop();
                matrix.truncate(listed.len());
            }
        }
    }
}
