//! The snapshots of the timeline. When memory runs short they thin out, the old ones first.

use std::{collections::VecDeque, sync::Arc};

use crate::physics::Snapshot;

/// The most seconds of play between two keyframes, which bounds the work of a seek. Where thinning would leave
/// more, the timeline loses its beginning instead.
const WIDEST_GAP: f64 = 4.0;
/// The most keyframes, however small they are: two hours at the widest gap.
const MOST: usize = 2000;

#[derive(Default)]
pub(super) struct Keyframes {
    /// In the order of time.
    snapshots: VecDeque<Arc<Snapshot>>,
    bytes: usize,
}

impl Keyframes {
    pub(super) fn first_step(&self) -> Option<u64> {
        self.snapshots.front().map(|snapshot| snapshot.clock().steps)
    }

    pub(super) fn at_or_before(&self, step: u64) -> Option<&Arc<Snapshot>> {
        let later = self.snapshots.partition_point(|snapshot| snapshot.clock().steps <= step);
        self.snapshots.get(later.checked_sub(1)?)
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn is_crowded(&self) -> bool {
        self.snapshots.len() > MOST
    }

    pub(super) fn push(&mut self, snapshot: Snapshot) {
        self.bytes += snapshot.bytes();
        self.snapshots.push_back(Arc::new(snapshot));
    }

    pub(super) fn cut_after(&mut self, step: u64) {
        while let Some(snapshot) = self.snapshots.pop_back_if(|snapshot| snapshot.clock().steps > step) {
            self.bytes -= snapshot.bytes();
        }
    }

    /// Drops the one that is missed least. False when only the newest is left.
    pub(super) fn drop_one(&mut self) -> bool {
        let Some(newest) = self.snapshots.len().checked_sub(1).filter(|newest| *newest > 0) else { return false };
        let seconds =
            |index: usize| self.snapshots[index].clock().seconds() / self.snapshots[index].clock().time_scale();
        let gap_without = |index: usize| seconds(index + 1) - seconds(index - 1);
        let loss = |index: usize| gap_without(index) / (seconds(newest) - seconds(index));
        let spare = (1..newest).filter(|index| gap_without(*index) <= WIDEST_GAP);
        let index = spare.min_by(|a, b| loss(*a).total_cmp(&loss(*b))).unwrap_or(0);
        self.bytes -= self.snapshots.remove(index).map_or(0, |snapshot| snapshot.bytes());
        true
    }
}
