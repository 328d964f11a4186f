//! A chain that is pulled exactly straight would need an endless tension to carry any load across it, and would ring
//! faster than any step could follow. Links that are loaded like that stretch a little instead, for good.

use super::joint::Joint;
use crate::physics::bodies::links::Row;

/// A link gives only beyond this many times the load of its linkage,
pub const ADVANTAGE: f64 = 20.0;
/// only if it would sway by more than this in a whole substep, in rad,
pub const SWAY: f64 = 0.5;
/// and by no more than this share of its length.
pub const MOST_GIVE: f64 = 1e-3;

/// Of a block.
#[derive(Clone, Default)]
pub struct Give {
    /// It has none unless it is pulled nearly straight.
    pub strength: Option<Strength>,
    pub has_begun: bool,
    /// Whether it gives in this substep.
    pub is_going_on: bool,
    /// For each row, the impulse under which it gives.
    pub loads: Vec<f64>,
}

#[derive(Clone, Copy)]
pub struct Strength {
    /// In N.
    pub tension: f64,
    /// While finer substeps can follow its sway, it also bears all that they can. This is the sway under a unit tension.
    pub followed_sway: Option<f64>,
}

impl Give {
    /// Whether the block must be solved row by row, and not in a batch.
    pub fn matters(&self) -> bool {
        self.has_begun || self.strength.is_some()
    }
}

impl Joint {
    /// Whether it is a slender link that is not elastic.
    pub fn is_strung(&self) -> bool {
        self.properties.is_slender && self.properties.stiffness.is_none()
    }

    pub fn most_give(&self) -> f64 {
        MOST_GIVE * self.scale
    }

    pub fn may_give(&self, row: &Row) -> bool {
        self.is_strung() && row.kind.is_stiff() && !row.is_held && self.give.abs().max_element() < self.most_give()
    }
}
