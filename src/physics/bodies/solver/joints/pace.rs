//! Learns from the tensions of the last step how finely to cut the next, and how to solve the linkages with loops.

use super::{block::LinkBlock, record::LinkRecord, refinement::Refinement, solve::Batch};
use crate::physics::bodies::store::Store;

/// The tension of a taut linkage comes in bursts. So much of its sway is remembered from one step to the next.
const REMEMBERED_SWAY: f64 = 0.9;

/// Its sways and vibrations are ω·h for a whole substep.
#[derive(Clone, Copy, Default)]
pub struct Pace {
    refinement: Refinement,
    /// The fastest of the taut linkages of late.
    sway_of_spans: f64,
}

impl Pace {
    /// As [`Refinement::update`], given the sway of all links and that of the taut linkages.
    pub fn update(&mut self, [sway, of_spans]: [f64; 2], vibration: f64, load: usize) -> u32 {
        self.sway_of_spans = of_spans.max(REMEMBERED_SWAY * self.sway_of_spans);
        self.refinement.update(sway.max(self.sway_of_spans), vibration, load)
    }

    /// Into how many the taut linkages alone would cut a substep.
    pub fn cuts_for_spans(&self) -> u32 {
        Refinement::for_stability(self.sway_of_spans)
    }
}

/// Suits the linkages with loops among the whole `blocks` to their [`Loading`](super::loading::Loading), for a step of `seconds`
/// with whole substeps of `h`. Returns their fastest sway, in rad/s.
pub fn review_loops(
    blocks: &mut [LinkBlock],
    batches: &mut [Box<dyn Batch>],
    records: &[LinkRecord],
    store: &Store,
    [seconds, h]: [f64; 2],
) -> f64 {
    let mut sway = 0.0_f64;
    for block in blocks.iter_mut().filter(|block| !block.is_direct && block.convergence.has_loops()) {
        let loading = block.loading(records, store, seconds);
        block.find_strength(&loading, store, h);
        block.convergence.limit_damping(loading.most_damping);
        if let Some((batch, lane)) = block.lane {
            batches[batch].convergence(lane).limit_damping(loading.most_damping);
        }
        sway = sway.max(loading.sway);
    }
    batches.iter_mut().for_each(|batch| batch.choose_lanes(blocks));
    sway
}
