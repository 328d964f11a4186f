//! The awake bodies in `f32`, laid out for the kernels. Each tile's part starts with a spare entry that is always at
//! rest: it stands for every static body, and for both bodies of an unused lane.

use bevy::math::{DVec2, DVec3};
use bytemuck::{Pod, Zeroable};

use crate::physics::{bodies::scratch::Scratch, workers::Tiled};

/// The index of the spare entry.
pub const NOBODY: usize = 0;

/// Four numbers about one body, laid out for a single load.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(16))]
pub struct Quad(pub [f32; 4]);

impl Quad {
    #[inline(always)]
    pub fn new(first: DVec2, second: DVec2) -> Self {
        Self([first.x as f32, first.y as f32, second.x as f32, second.y as f32])
    }

    #[inline(always)]
    pub fn narrowed(value: DVec3) -> Self {
        Self([value.x as f32, value.y as f32, value.z as f32, 0.0])
    }

    /// The first three numbers.
    #[inline(always)]
    pub fn widened(self) -> DVec3 {
        DVec3::new(self.0[0].into(), self.0[1].into(), self.0[2].into())
    }

    /// At most by how much it has been changed since it was this `twist`, for the points of a body within `radius`.
    #[inline(always)]
    pub fn push(self, twist: DVec3, radius: f64) -> f64 {
        let Self(before) = Self::narrowed(twist);
        let [x, y, turn] = [0, 1, 2].map(|axis| (self.0[axis] - before[axis]).abs());
        f64::from(x + y) + f64::from(turn) * radius
    }
}

#[derive(Clone, Default)]
pub struct SolverBodies {
    /// The changes of velocity and spin in this substep.
    pub velocity_changes: Vec<Quad>,
    /// The length of the last substep, if they are carried over from it and so still hold its contacts' impulses.
    pub carried_from: Option<f64>,
    /// The position corrections, which add no velocity. All zero between substeps.
    pub corrections: Scratch<Vec<Quad>>,
    /// For each tile, the slots of the bodies that must search for what they may hit in this substep.
    pub off_course: Scratch<Vec<Vec<u32>>>,
}

impl SolverBodies {
    pub fn resize(&mut self, awake: usize, tiles: usize) {
        self.velocity_changes.resize(awake + tiles, Quad::default());
        self.corrections.resize(awake + tiles, Quad::default());
        self.off_course.resize_with(tiles, Vec::new);
    }

    /// What is to be cut into tiles.
    pub fn parts(&mut self) -> (BodyArrays<'_>, &mut [Vec<u32>]) {
        let Self { velocity_changes, corrections, off_course, .. } = self;
        (BodyArrays { velocity_changes, corrections }, off_course)
    }
}

/// One tile's part of the [`SolverBodies`], or the whole.
pub struct BodyArrays<'a> {
    pub velocity_changes: &'a mut [Quad],
    pub corrections: &'a mut [Quad],
}

impl BodyArrays<'_> {
    /// The Δv and the position correction of each body of a tile.
    #[inline(always)]
    pub fn results(&mut self) -> impl Iterator<Item = (&mut Quad, &mut Quad)> {
        self.velocity_changes[1..].iter_mut().zip(&mut self.corrections[1..])
    }
}

impl Tiled for BodyArrays<'_> {
    fn cut(self, tiles: usize, slots: usize) -> (Self, Self) {
        let [changes, corrections] = [self.velocity_changes, self.corrections].map(|it| it.split_at_mut(tiles + slots));
        (
            Self { velocity_changes: changes.0, corrections: corrections.0 },
            Self { velocity_changes: changes.1, corrections: corrections.1 },
        )
    }
}

/// Where bodies are in the part of the arrays that starts with a tile.
#[derive(Clone, Copy)]
pub struct Indexing {
    pub first_slot: usize,
    pub tile_size: usize,
}

impl Indexing {
    pub fn whole(tile_size: usize) -> Self {
        Self { first_slot: 0, tile_size }
    }

    pub fn index(self, slot: usize) -> usize {
        let offset = slot - self.first_slot;
        // Most are in the first tile, and division is slow.
        1 + offset + if offset < self.tile_size { 0 } else { offset / self.tile_size }
    }
}
