//! Links and contacts take turns. Only the links' last turn must be exact, since the contacts undo some of each.

/// The contacts *tear* at a link if they would open it by this fraction of its length in a substep, or by so many radians.
pub const TEAR: f64 = 0.005;
/// A spare turn passes over a linkage until they have pushed its bodies by this share of that.
const HEEDED: f64 = 0.25;
/// Springs that hardly answer a push take one quick turn in so many.
const TURNS_OF_WEAK: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    /// It may be the last, and solves all links in full.
    Full,
    /// It is not, and leaves their curvature for later. They count from one.
    Quick(u32),
    /// The same beyond the usual passes, while the contacts tear at some link.
    Spare,
}

impl Turn {
    /// The push, in m/s, up to which a linkage sits it out. `scale` is the length of its shortest link.
    #[inline(always)]
    pub fn negligible(self, scale: f64, h: f64) -> f64 {
        if self == Self::Spare { HEEDED * TEAR * scale / h } else { 0.0 }
    }

    /// Whether a linkage is solved in full, if the contacts would open it by so much.
    #[inline(always)]
    pub fn is_full_for(self, opening: f64) -> bool {
        self == Self::Full || opening > TEAR
    }

    pub fn is_for_weak_springs(self) -> bool {
        !matches!(self, Self::Quick(number) if number % TURNS_OF_WEAK != 0)
    }
}
