//! Steers the rounds in which a linkage's velocities are solved: how its matrix is damped, and when they stop.

use super::{substep::Substep, turn::Turn};

/// The most rounds of one solve. Each takes the links' curvature into account anew.
pub const MOST_ROUNDS: usize = 32;
/// A residual below this, in m/s, is solved; the second is the rounding of `f32` velocity changes, as a share of them.
const SOLVED: [f64; 2] = [1e-8, 2e-7];
/// Rounds stop when the residual keeps more than this share. They give up on the curvature when it grows this much, or
/// stalls above the last, in m/s: a linkage that its stops have locked may have no velocities that suit it.
const STALLED: f64 = 0.9;
const DIVERGED: f64 = 1.5;
const UNSOLVED: f64 = 1e-3;
/// What the damping may leave in a slender truss, in m/s. That bends a thousand times as fast as its links stretch.
const SOLVED_IF_SLENDER: f64 = 1e-9;
/// The damping holds a solve back if it leaves more than this share of a residual.
const HELD_BACK: f64 = 0.01;
/// The diagonal is raised by this share of itself, since a hinge's stop, brake and motor can say the same thing without a loop.
const LEAST_DAMPING: f64 = 1e-9;
/// Where links form loops it is raised by between these shares of the whole block's mobility, so that links which say the
/// same thing twice split the load evenly. The rounds of a solve remove the error that it makes. More keeps a mechanism from
/// locking, and less lets a slender truss converge.
const LOOP_DAMPING: [f64; 2] = [1e-8, 1e-4];
/// It is cut by the first factor when it holds a solve back, and grows by the second in each substep.
const DAMPING_CHANGE: [f64; 2] = [0.1, 1.02];
/// Beside it, the diagonal is raised by only this share of itself. So are the rigid rows of a beam, which would otherwise bend.
pub const ROUNDING: f64 = 1e-13;
/// Links do say the same thing twice if a pivot is less than this many times what the diagonal was raised by.
const REDUNDANT: f64 = 1e3;

/// What a row is to its linkage.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It never gives way.
    Rigid,
    /// The first of a hinge's motor, spring, brake and stops to hold its angle. A chain of them is a beam.
    Lock,
    Other,
}

/// What a round is to do, once it has measured the residuals.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Step,
    /// Nothing: the next one measures them without the curvature.
    Straighten,
    Stop,
}

/// What a round's step did.
pub struct Step {
    /// The largest that it removed, in m/s.
    pub residual: f64,
    /// The fastest that a link or its arms turn, in rad/s.
    pub turning: f64,
    /// By how much the assumed velocity changes were off: in the speed of any point, and in any spin.
    pub moved: f64,
    pub turned: f64,
    pub largest_impulse: f64,
}

#[derive(Clone, Copy)]
pub struct Convergence {
    /// What the diagonal is raised by on account of loops.
    pub damping: f64,
    /// The least and the most of that.
    dampings: [f64; 2],
    /// Some links pass on a moment, as welds do.
    has_beams: bool,
    /// Where redundant links disagree by a hair, they would strain against each other or lock a mechanism. A second solve
    /// finds that part of the impulses, which is large only because the damping is small.
    pub is_redundant: bool,
    pub is_factored: bool,
    /// The curvature made the solve diverge in this substep.
    pub is_straight: bool,
    /// A [`Turn`] that was not full has left it a residual.
    pub is_behind: bool,
    last_residual: f64,
}

impl Convergence {
    pub fn new(mass: f64, has_loops: bool, has_beams: bool) -> Self {
        let dampings = LOOP_DAMPING.map(|share| if has_loops { share / mass } else { 0.0 });
        let (is_redundant, is_factored, is_straight) = (false, false, false);
        Self {
            damping: dampings[1],
            dampings,
            has_beams,
            is_redundant,
            is_factored,
            is_straight,
            is_behind: false,
            last_residual: 0.0,
        }
    }

    pub fn has_loops(&self) -> bool {
        self.damping > 0.0
    }

    pub fn limit_damping(&mut self, most: f64) {
        self.damping = self.damping.min(most.max(self.dampings[0]));
    }

    pub fn start_substep(&mut self) {
        self.adapt_damping(false);
        (self.is_factored, self.is_straight, self.is_behind) = (false, false, false);
    }

    pub fn must_catch_up(&self, turn: Turn) -> bool {
        self.is_behind && turn == Turn::Full
    }

    /// The diagonal is raised by this share of itself, if that is more than the damping.
    pub fn least_share(&self, role: Role) -> f64 {
        let is_exact = self.has_loops() || role == Role::Lock || (role == Role::Rigid && self.has_beams);
        if is_exact { ROUNDING } else { LEAST_DAMPING }
    }

    /// Takes the largest 1/D of the new factors.
    pub fn note_factors(&mut self, largest_inverse: impl FnOnce() -> f64) {
        self.is_redundant = self.has_loops() && largest_inverse() * self.damping * REDUNDANT > 1.0;
        self.is_factored = true;
    }

    /// The residual that counts as none, beside velocity changes up to this size.
    pub fn tolerance(largest_change: f64) -> f64 {
        SOLVED[0] + SOLVED[1] * largest_change
    }

    /// Links that give keep a residual.
    pub fn judge(&mut self, round: usize, residual: f64, tolerance: f64, is_giving: bool) -> Verdict {
        // The first residual tells nothing of the curvature's error, since the assumed change was only a guess.
        let last = if self.is_factored && round > 1 { self.last_residual } else { f64::INFINITY };
        let has_stalled = residual > STALLED * last;
        if (residual > DIVERGED * last || has_stalled && residual > UNSOLVED && !is_giving) && !self.is_straight {
            (self.is_straight, self.last_residual) = (true, f64::INFINITY);
            return Verdict::Straighten;
        }
        self.last_residual = residual;
        if round > 0 && (residual <= tolerance || has_stalled) { Verdict::Stop } else { Verdict::Step }
    }

    /// Whether a step should have left so little that it need not be checked. `has_held` says that some rows sat out.
    pub fn is_enough(&mut self, step: Step, has_held: bool, Substep { h, good_enough, .. }: Substep) -> bool {
        // The matrix is that of this instant, and the residual that of a substep in which the links turn.
        let of_curvature = step.moved * (step.turning + step.turned) * h;
        let of_damping = 2.0 * self.damping * step.largest_impulse;
        if of_damping > HELD_BACK * step.residual && !has_held {
            self.adapt_damping(true);
        }
        let is_slender = self.damping < self.dampings[1];
        of_curvature <= good_enough && of_damping <= if is_slender { SOLVED_IF_SLENDER } else { good_enough }
    }

    fn adapt_damping(&mut self, holds_back: bool) {
        let damping =
            (self.damping * DAMPING_CHANGE[usize::from(!holds_back)]).clamp(self.dampings[0], self.dampings[1]);
        self.is_factored &= std::mem::replace(&mut self.damping, damping) == damping;
    }
}
