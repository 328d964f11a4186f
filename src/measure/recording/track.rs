//! The course of one subject's quantities, step by step.

use std::{
    collections::{BTreeMap, VecDeque},
    ops::Range,
};

use crate::{measure::quantity::Quantity, physics::Clock, scene::prediction::Subject};

/// A full table grows by this part of itself. Doubling would leave up to half of the budget unused.
const GROWTH_DIVISOR: usize = 8;
const SAMPLES: usize = 256;

pub(crate) type Tracks = BTreeMap<Subject, Track>;

/// A table with a row for each step and a column for each quantity. NaN stands where the subject did not exist.
#[derive(Clone)]
pub(crate) struct Track {
    quantities: Vec<Quantity>,
    /// The clock at the first row.
    first: Clock,
    values: VecDeque<f64>,
    /// Cleared when there is nothing earlier to fill in, or no room for it.
    pub(super) lacks_past: bool,
}

impl Track {
    pub(super) fn new(quantities: Vec<Quantity>, first: Clock) -> Self {
        Self { quantities, first, values: VecDeque::new(), lacks_past: true }
    }

    pub(crate) fn quantities(&self) -> &[Quantity] {
        &self.quantities
    }

    pub(crate) fn column(&self, key: &str) -> Option<usize> {
        self.quantities.iter().position(|quantity| quantity.key == key)
    }

    pub(crate) fn quantity(&self, key: &str) -> Option<Quantity> {
        Some(self.quantities[self.column(key)?])
    }

    pub(crate) fn steps(&self) -> Range<u64> {
        self.first.steps..self.first.steps + (self.values.len() / self.quantities.len()) as u64
    }

    pub(crate) fn seconds(&self, step: u64) -> f64 {
        self.first.at(step).seconds()
    }

    /// Whether its values may be far from those on a bench, so that no fixed amount can be called rounding.
    pub(crate) fn is_scaled(&self) -> bool {
        self.first.time_scale() != 1.0
    }

    pub(crate) fn value(&self, column: usize, step: u64) -> Option<f64> {
        let row = step.checked_sub(self.first.steps)? as usize;
        let is_known = step > 0 || !self.quantities[column].is_step_mean;
        self.values.get(row * self.quantities.len() + column).copied().filter(|value| is_known && value.is_finite())
    }

    /// The least and the greatest of a few hundred values from all over the run.
    pub(crate) fn extremes(&self, column: usize) -> Option<[f64; 2]> {
        let stride = (self.steps().count() / SAMPLES).next_power_of_two();
        let values = self.steps().step_by(stride).filter_map(|step| self.value(column, step));
        values.map(|value| [value; 2]).reduce(|[low, high], [value, _]| [low.min(value), high.max(value)])
    }

    /// A value with the time in seconds to which it belongs.
    pub(crate) fn point(&self, column: usize, step: u64) -> Option<[f64; 2]> {
        let lag = if self.quantities[column].is_step_mean { self.first.step_seconds() / 2.0 } else { 0.0 };
        Some([self.seconds(step) - lag, self.value(column, step)?])
    }

    /// The steps whose whole length lies within a range of seconds, as far as they were recorded.
    pub(crate) fn steps_within(&self, column: usize, from: f64, to: f64) -> Range<u64> {
        // Lets a time such as 0.1 s, which no binary number is, count as on its step.
        const ROUNDING: f64 = 1e-6;
        let rate = self.first.kind.steps_per_second() / self.first.time_scale();
        let lead = u64::from(self.quantities[column].is_step_mean);
        let first = ((from * rate - ROUNDING).ceil() as u64).saturating_add(lead);
        first.max(self.steps().start)..((to * rate + ROUNDING + 1.0) as u64).min(self.steps().end)
    }

    pub(super) fn bytes(&self) -> usize {
        self.values.capacity() * size_of::<f64>()
    }

    /// Adds a row; an empty one says that the subject does not exist.
    pub(super) fn push(&mut self, row: &[f64]) {
        let width = self.quantities.len();
        if self.values.len() + width > self.values.capacity() {
            self.values.reserve_exact(width + self.values.len() / GROWTH_DIVISOR);
        }
        self.values.extend((0..width).map(|column| row.get(column).copied().unwrap_or(f64::NAN)));
    }

    /// Puts a track in front that ends where this one begins.
    pub(super) fn prepend(&mut self, earlier: &Self) {
        if earlier.values.len() + self.values.len() > self.values.capacity() {
            self.values.reserve_exact(earlier.values.len() + self.values.len() / GROWTH_DIVISOR);
        }
        earlier.values.iter().rev().for_each(|value| self.values.push_front(*value));
        self.first = earlier.first;
    }

    pub(super) fn cut_from(&mut self, step: u64) {
        self.values.truncate(step.saturating_sub(self.first.steps) as usize * self.quantities.len());
    }

    /// Forgets the oldest quarter.
    pub(super) fn shorten(&mut self) {
        let rows = (self.steps().end - self.steps().start).div_ceil(4);
        self.values.drain(..rows as usize * self.quantities.len());
        self.values.shrink_to_fit();
        self.first.steps += rows;
        self.lacks_past = false;
    }
}
