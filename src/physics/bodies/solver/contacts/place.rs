//! Where a list keeps a pair.

pub const KINDS: usize = 4;
/// The number of the list of those pairs that are in no batch.
pub const UNBATCHED: usize = KINDS;
const LIST_BITS: u32 = 3;

#[derive(Clone, Copy, Default)]
pub struct PairKind {
    /// Or against a driven body.
    pub against_static: bool,
    pub has_face: bool,
}

impl PairKind {
    pub fn index(self) -> usize {
        2 * usize::from(self.against_static) + usize::from(self.has_face)
    }
}

/// A kind, and a position in the list of that kind: the batch times the width of a batch, plus the lane.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Place(u32);

impl Place {
    /// It is in no batch.
    pub const NONE: Self = Self(UNBATCHED as u32);

    pub fn new(kind: PairKind, position: usize) -> Self {
        Self((position as u32) << LIST_BITS | kind.index() as u32)
    }

    /// The index of its kind, or [`UNBATCHED`].
    pub fn list(self) -> usize {
        self.0 as usize % (1 << LIST_BITS)
    }

    pub fn position(self) -> usize {
        (self.0 >> LIST_BITS) as usize
    }

    pub fn kind(self) -> PairKind {
        PairKind { against_static: self.0 & 2 != 0, has_face: self.0 & 1 != 0 }
    }

    /// Unless it is [`Self::NONE`].
    pub fn batched(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}
