//! How closely an island is solved.

use super::island::Island;

/// A linkage is large from so many links on.
const MANY_LINKS: usize = 10;

pub struct Rigour {
    /// The rows are solved to this share of the island's speed.
    pub solved: f64,
    /// J depends on v̄, and is worked out anew until v̄ changes by less than this share of that speed.
    pub settled: f64,
    /// Once in a step, links are set right even if they are off by only this share of their length. A linkage with
    /// any slack in it would change to its other branch at a dead point.
    pub drift: f64,
    /// The most that the hinged bodies of a large linkage may sway in an interval, in rad. Their fastest sway is a
    /// zigzag with little energy, and not the motion itself.
    pub pinned_sway: f64,
    /// In a large linkage so many rounds of an interval are Newton's, which converge at any rate of sway.
    pub newton_rounds: usize,
}

impl Rigour {
    pub const STRICT: Self = Self { solved: 1e-10, settled: 1e-7, drift: 1e-12, pinned_sway: 1.5, newton_rounds: 1 };
    /// It damps a sway that is too fast for the step, instead of following it.
    const ROUGH: Self =
        Self { solved: 1e-7, settled: 1e-4, drift: 1e-9, pinned_sway: f64::INFINITY, newton_rounds: usize::MAX };
}

impl Island<'_> {
    pub fn is_large_linkage(&self) -> bool {
        self.joints.len() >= MANY_LINKS
    }

    pub fn rigour(&self) -> &'static Rigour {
        if self.settings.is_rough() && self.is_large_linkage() { &Rigour::ROUGH } else { &Rigour::STRICT }
    }
}
