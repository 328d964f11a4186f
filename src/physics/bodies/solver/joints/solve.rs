//! What the passes ask of some links that are solved together.

use fearless_simd::Level;

use super::{block::LinkBlock, convergence::Convergence, record::LinkRecord, substep::Substep, turn::Turn};
use crate::physics::bodies::{solver::solver_bodies::Quad, store::Store};

pub trait Solve: Send {
    /// Whether it takes part in the passes.
    fn is_iterated(&self) -> bool;

    /// Measures the links halfway through the substep. A whole linkage is then solved, and a link of a larger web starts
    /// from its last impulses.
    fn prepare(&mut self, store: &Store, velocity_changes: &[Quad], substep: Substep);

    /// Hands over its bodies' velocity changes.
    fn store(&self, velocity_changes: &mut [Quad]);

    /// Takes up what others have done to its bodies since it was solved, if anything.
    fn solve_again(&mut self, velocity_changes: &[Quad], substep: Substep, turn: Turn) -> Option<Strain>;

    /// The contacts have the last pass, and leave the links of a whole linkage with some *slip*. Taking that up in the next
    /// substep is the rest of the contacts' blow. Returns the heat that it makes, once all passes are over.
    fn note_slip(&mut self, velocity_changes: &[Quad]) -> f64;

    /// Whether a link is far enough from its length for the position passes.
    fn is_stretched(&self) -> bool;

    /// Finds moves of the bodies towards the lengths of the links, if it is stretched or the contacts' first pass has moved
    /// it. Returns the largest error that it found, as a fraction of the link's length.
    fn solve_positions(&mut self, simd: Level, corrections: &[Quad], is_first_pass: bool) -> Option<f64>;

    /// Hands over those moves, which give no velocity.
    fn add_corrections(&self, corrections: &mut [Quad]);

    /// The angular frequency at which its taut links vibrate sideways, after a step of `seconds` that ended with a
    /// substep of `h`.
    fn sway(&mut self, records: &[LinkRecord], seconds: f64, h: f64) -> f64;
}

/// What else is asked of a batch, whatever its number of lanes.
pub trait Batch: Solve + Sync {
    /// Leaves the linkages of small islands to the direct solver, and those that may give to their blocks.
    fn choose_lanes(&mut self, blocks: &[LinkBlock]);

    /// A lane's block passes on impacts, with the damping that has been found here to suit it.
    fn convergence(&mut self, lane: usize) -> &mut Convergence;

    /// Moves the impulses so far to the links' sums and their bodies' ledgers.
    fn book(&mut self, records: &mut [LinkRecord], store: &mut Store);

    fn bytes(&self) -> usize;

    fn boxed_clone(&self) -> Box<dyn Batch>;
}

impl Clone for Box<dyn Batch> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// What the others had done to some links.
#[derive(Clone, Copy, Default)]
pub struct Strain {
    /// The largest, in m/s.
    pub residual: f64,
    /// How far that would have opened a link of a whole linkage in the substep, as a fraction of its length or in rad.
    pub opening: f64,
}

impl Strain {
    /// For a whole linkage whose shortest link has this length.
    pub fn of_whole(residual: f64, least_scale: f64, h: f64) -> Self {
        Self { residual, opening: residual * h / least_scale }
    }

    pub fn merge(self, other: Self) -> Self {
        Self { residual: self.residual.max(other.residual), opening: self.opening.max(other.opening) }
    }
}
