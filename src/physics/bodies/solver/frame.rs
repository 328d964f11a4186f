//! The awake bodies in `f32`, laid out for the kernels. Each tile's part starts with a spare entry that is always at
//! rest: it stands for every static body, and for both bodies of an unused lane.

use bevy::math::{DVec2, DVec3};

use super::workers::Tiled;

/// The index of the spare entry.
pub(super) const NOBODY: u32 = 0;

/// Four numbers about one body, laid out for a single load.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(16))]
pub(super) struct Quad(pub [f32; 4]);

impl Quad {
    pub fn new(first: DVec2, second: DVec2) -> Self {
        Self([first.x as f32, first.y as f32, second.x as f32, second.y as f32])
    }

    pub fn narrowed(value: DVec3) -> Self {
        Self([value.x as f32, value.y as f32, value.z as f32, 0.0])
    }

    /// The first three numbers.
    pub fn widened(self) -> DVec3 {
        DVec3::new(self.0[0].into(), self.0[1].into(), self.0[2].into())
    }
}

#[derive(Default)]
pub(super) struct Frame {
    /// See [`Start`].
    pub paths: Vec<Quad>,
    pub trends: Vec<Quad>,
    pub turns: Vec<Quad>,
    /// The changes of velocity and spin in this substep.
    pub kicks: Vec<Quad>,
    /// The moves of the position passes, which add no velocity. All zero between substeps.
    pub shifts: Vec<Quad>,
}

/// The bodies at the start of a substep.
#[derive(Clone, Copy)]
pub(super) struct Start<'a> {
    pub indexing: Indexing,
    /// The move from the leash's origin to halfway through the substep, and the velocity.
    pub paths: &'a [Quad],
    /// The last substep's smooth change of velocity, the spin, and the `History`.
    pub trends: &'a [Quad],
    /// The rotation halfway through as cos and sin, and the last substep's smooth change of spin.
    pub turns: &'a [Quad],
}

/// Where bodies are in some part of the frame.
#[derive(Clone, Copy)]
pub(super) enum Indexing {
    /// The part of the tile that starts at this slot.
    Tile(usize),
    /// The whole, for tiles of this size.
    Whole(usize),
}

impl Indexing {
    pub fn index(self, slot: usize) -> usize {
        match self {
            Self::Tile(first) => 1 + slot - first,
            Self::Whole(tile_size) => 1 + slot + slot / tile_size,
        }
    }
}

/// One of the frame's arrays, to be cut into the tiles' parts.
pub(super) struct Padded<'a>(pub &'a mut [Quad]);

impl Tiled for Padded<'_> {
    fn cut(self, tiles: usize, slots: usize) -> (Self, Self) {
        let (low, high) = self.0.split_at_mut(tiles + slots);
        (Self(low), Self(high))
    }
}
