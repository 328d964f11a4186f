//! The runs of a sweep. Each builds its own world, so they can be made in any order.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    measurement::{Measurement, Outcome},
    workers::Task,
};
use crate::text::Text;

pub(crate) const MOST_RUNS: usize = 100_000;

/// Builds the start for a value of what is varied.
pub(crate) type Prepare<V> = Arc<dyn Fn(&V) -> Result<World, Text> + Send + Sync>;

/// What all runs have in common.
#[derive(Clone)]
pub(crate) struct Plan<V> {
    pub(crate) prepare: Prepare<V>,
    pub(crate) formulas: Arc<[String]>,
    pub(crate) seconds: f64,
    /// Statistics are taken from this time on, in s.
    pub(crate) from: f64,
}

impl<V: Clone> Plan<V> {
    pub(crate) fn run(&self, value: V) -> Run<V> {
        Run { plan: self.clone(), value, measurement: None }
    }

    /// Fails if no value gives a scene, or a formula has a mistake: then no run could succeed.
    pub(crate) fn check(&self, values: impl IntoIterator<Item = V>) -> Result<(), Text> {
        let mut starts = values.into_iter().map(|value| (self.prepare)(&value));
        let Some(first) = starts.next() else { return Ok(()) };
        let start = first.or_else(|cause| starts.flatten().next().ok_or(cause))?;
        Measurement::of_start(start, &self.formulas, self.seconds, self.from).map(drop)
    }
}

pub(crate) struct Run<V> {
    plan: Plan<V>,
    value: V,
    measurement: Option<Box<Measurement>>,
}

impl<V: Send + Sync + 'static> Task for Run<V> {
    type Output = Outcome;

    fn advance(&mut self) -> Option<Outcome> {
        if let Some(measurement) = &mut self.measurement {
            return measurement.advance();
        }
        let Plan { prepare, formulas, seconds, from } = &self.plan;
        match prepare(&self.value).and_then(|start| Measurement::of_start(start, formulas, *seconds, *from)) {
            Ok(measurement) => self.measurement = Some(Box::new(measurement)),
            Err(cause) => return Some(Outcome::failure(formulas.len(), cause)),
        }
        None
    }

    fn progress(&self) -> f32 {
        self.measurement.as_deref().map_or(0.0, Measurement::progress)
    }
}

/// With both ends, and rounded to what a person would type: 0.3, not 0.30000000000000004.
pub(crate) fn evenly([from, to]: [f64; 2], count: usize) -> impl Iterator<Item = f64> {
    let last = count.saturating_sub(1).max(1);
    (0..count).map(move |index| {
        let share = index as f64 / last as f64;
        let value = from * (1.0 - share) + to * share;
        match index {
            _ if index == 0 || index == last => value,
            _ if value.abs() < 1e-14 * from.abs().max(to.abs()) => 0.0,
            _ => format!("{value:.13e}").parse().unwrap_or(value),
        }
    })
}
