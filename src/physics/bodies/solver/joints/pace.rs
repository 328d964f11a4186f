//! Learns from the tensions of the last step how finely to cut the next, and how to solve the linkages with loops.

use super::{Joints, iterated, refinement::Refinement, solve::Solve};
use crate::physics::bodies::store::Store;

/// The tension of a taut linkage comes in bursts. So much of its sway is remembered from one step to the next.
const REMEMBERED_SWAY: f64 = 0.9;

impl Joints {
    /// Starts a step of `seconds`. Returns into how many each of its `substeps` must be cut, given the last step's
    /// tensions.
    pub fn start_step(&mut self, seconds: f64, substeps: u32, store: &Store) -> u32 {
        let (load, h) = (store.awake + self.records.len(), seconds / f64::from(substeps));
        let links = iterated(&mut self.batches, &mut self.blocks[..self.awake]);
        let sway = links.map(|links| links.sway(&self.records, seconds, self.last_h)).fold(0.0, f64::max);
        self.sway_of_spans = self.review_loops(store, seconds, h).max(REMEMBERED_SWAY * self.sway_of_spans);
        self.cuts_for_spans = Refinement::for_stability(self.sway_of_spans * h);
        let blocks = self.blocks[..self.awake].iter().take_while(|_| Refinement::affordable(load) > 1);
        let vibrations =
            blocks.filter(|block| block.is_iterated()).map(|block| block.vibration(&self.records, store, seconds));
        let vibration = vibrations.fold(0.0, f64::max);
        if !self.any_iterated() {
            (self.refinement, self.sway_of_spans, self.cuts_for_spans) = (Refinement::default(), 0.0, 1);
        }
        self.refinement.update(sway.max(self.sway_of_spans) * h, vibration * h, load)
    }

    /// Suits the linkages with loops to their [`Loading`](super::loading::Loading). Returns their fastest sway.
    fn review_loops(&mut self, store: &Store, seconds: f64, h: f64) -> f64 {
        let mut sway = 0.0_f64;
        for block in
            self.blocks[..self.whole].iter_mut().filter(|block| !block.is_direct && block.convergence.has_loops())
        {
            let loading = block.loading(&self.records, store, seconds);
            block.find_strength(&loading, store, h);
            block.convergence.limit_damping(loading.most_damping);
            if let Some((batch, lane)) = block.lane {
                self.batches[batch].convergence(lane).limit_damping(loading.most_damping);
            }
            sway = sway.max(loading.sway);
        }
        self.batches.iter_mut().for_each(|batch| batch.choose_lanes(&self.blocks));
        sway
    }
}
