//! The tolerances that several parts of the solver must agree on.
//!
//! Lengths are fractions of a pair's *size*: the radius of the largest disc inside the smaller moving body.
//! Metres and seconds, here and throughout the solver, are those of the scene's [`Units`](super::units::Units).

/// Overlap that is left alone, as a fraction of the size, so that resting contacts stay touching.
pub const SLOP: f64 = 1e-3;
/// Once an overlap exceeds the slop, it is corrected to this share of the slop.
pub const LEFT_OVER: f64 = 0.25;
/// Surfaces closer than this fraction of the size touch.
pub const TOUCH: f64 = SLOP / 100.0;
/// A corner that would cut no deeper than this fraction of the size is passed by. That hides the seam between two
/// level platforms from a body that has sunk in by the slop.
pub const GRAZE: f64 = 2.0 * SLOP;
/// The second shape's face is taken only if it separates better by this fraction of the size, or two parallel faces
/// would trade places on rounding errors.
pub const FACE_PREFERENCE: f64 = SLOP / 10.0;
/// Closing slower than this, in m/s, is never an impact: it is the noise of `f32` velocities.
pub const SLOWEST_IMPACT: f64 = 1e-4;
/// A touch is an impact when it closes faster than this many substeps of the acceleration that presses it together.
/// Slower, the rebound would be over within a substep or two.
pub const IMPACT_SUBSTEPS: f64 = 2.0;
/// Whatever presses a pair together, closing by this fraction of the size in a substep is an impact.
pub const SURELY_AN_IMPACT: f64 = 0.25;
/// The contact solver takes closing speeds up to this multiple of the impact threshold, so that no touch falls
/// between the two.
pub const RESTING_OVERLAP: f64 = 1.5;
/// Velocity passes stop once no correction exceeds this, in m/s.
pub const VELOCITY_CONVERGED: f32 = 1e-6;
/// Overlap is removed by at most this fraction of the size in a substep, so that bodies part gently.
pub const FASTEST_PUSH: f64 = 0.04;
