//! Burns: thrust by the clock.

use std::sync::Arc;

use bevy::prelude::*;

use super::Thrust;

/// The most burns that a plan may hold.
pub const MAX_BURNS: usize = 20_000;

/// Constant thrust over `from <= t < to`, whether or not those times fall on a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Burn {
    /// In s.
    pub from: f64,
    /// In s.
    pub to: f64,
    /// What it adds to each engine.
    pub thrust: Thrust,
}

impl Burn {
    /// Times in seconds and forces in newtons.
    pub fn new(from: f64, to: f64, left: f64, right: f64) -> Self {
        Self { from, to, thrust: Thrust::new(left, right) }
    }
}

/// The burns of a flight, in any order. Those that overlap add up.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct FlightPlan {
    burns: Arc<[Burn]>,
    /// Each time at which a burn starts or ends, in order, with the thrust from then on.
    changes: Arc<[(f64, Thrust)]>,
}

impl FlightPlan {
    /// A plan of these burns.
    pub fn new(burns: impl Into<Arc<[Burn]>>) -> Self {
        let burns: Arc<[Burn]> = burns.into();
        let acting = burns.iter().enumerate().filter(|(_, burn)| burn.from < burn.to && burn.thrust != Thrust::OFF);
        let mut edges: Vec<_> = acting.flat_map(|(index, burn)| [(burn.from, index), (burn.to, index)]).collect();
        edges.sort_by(|a, b| a.0.total_cmp(&b.0));
        // A tree in which each node is the sum of its two children. Subtracting a burn that ends from one running sum would
        // leave a rounding error burning for ever.
        let mut sums = vec![Thrust::OFF; 2 * burns.len()];
        let changes = edges.chunk_by(|a, b| a.0 == b.0).map(|together| {
            for (_, index) in together {
                let mut node = burns.len() + index;
                sums[node] = if sums[node] == Thrust::OFF { burns[*index].thrust } else { Thrust::OFF };
                while node > 1 {
                    node /= 2;
                    let (one, other) = (sums[2 * node], sums[2 * node + 1]);
                    sums[node] = Thrust::new(one.left + other.left, one.right + other.right);
                }
            }
            (together[0].0, sums[1])
        });
        Self { changes: changes.collect(), burns }
    }

    /// The burns as they were given.
    pub fn burns(&self) -> &[Burn] {
        &self.burns
    }

    /// When the last burn ends, in s.
    pub fn end(&self) -> f64 {
        self.changes.last().map_or(0.0, |(time, _)| *time)
    }

    /// The thrust at a time, and the later time until which it lasts.
    pub(super) fn at(&self, time: f64) -> (Thrust, f64) {
        let (past, future) = self.changes.split_at(self.changes.partition_point(|(from, _)| *from <= time));
        (past.last().map_or(Thrust::OFF, |(_, thrust)| *thrust), future.first().map_or(f64::INFINITY, |(at, _)| *at))
    }
}

/// All that the engines have done since the start, by hand, by plan or by the assist. As a plan it flies the same
/// flight, bit for bit.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub(crate) struct FlightLog {
    burns: Vec<Burn>,
    is_cut_short: bool,
}

impl FlightLog {
    pub(crate) fn burns(&self) -> &[Burn] {
        &self.burns
    }

    /// Whether the flight had more burns than a plan can hold.
    pub(crate) fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// Burns are joined only where a step starts: inside a step, the replay has to stop where the flight did.
    pub(super) fn note(&mut self, burn: Burn, starts_step: bool) {
        let is_full = self.burns.len() == MAX_BURNS;
        match self.burns.last_mut() {
            _ if burn.thrust == Thrust::OFF => {}
            Some(last) if starts_step && last.to == burn.from && last.thrust == burn.thrust => last.to = burn.to,
            _ if is_full => self.is_cut_short = true,
            _ => self.burns.push(burn),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlapping_burns_add_up_and_leave_nothing_burning() {
        for count in [1, 2, 7, 1000] {
            let burn = |index: u32| {
                Burn::new(f64::from(index * 7 % 13), f64::from(13 + index % 5), 0.1 * f64::from(index + 1), 0.0)
            };
            let plan = FlightPlan::new(Vec::from_iter((0..count).map(burn)));
            for time in (0..20).map(f64::from) {
                let acting = plan.burns().iter().filter(|burn| (burn.from..burn.to).contains(&time));
                let sum: f64 = acting.map(|burn| burn.thrust.left).sum();
                assert!((plan.at(time).0.left - sum).abs() <= 1e-13 * sum, "{count} burns at {time} s");
            }
        }
    }
}
