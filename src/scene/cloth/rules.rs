//! The ranges that several of a cloth's tables share.

use crate::scene::rules::Rule;

/// Vertices have single precision, which resolves a hundredth of a millimetre this far out.
pub(crate) const PLACE: Rule = Rule::new(-100.0, 100.0, "m");
pub(super) const AMPLITUDE: Rule = Rule::new(0.0, 10.0, "m");

/// Whatever a vertex can come to in a run.
pub(super) const fn single(unit: &'static str) -> Rule {
    Rule::new(f32::MIN as f64, f32::MAX as f64, unit)
}
