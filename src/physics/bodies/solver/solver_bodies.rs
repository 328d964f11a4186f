//! The awake bodies in `f32`, laid out for the kernels. Each tile's part starts with *spare* entries. The first is always at
//! rest: it stands for every static body, and for both bodies of an unused lane. The others are copies of the driven bodies.

use bevy::math::{DVec2, DVec3};
use bytemuck::{Pod, Zeroable};

use crate::physics::{
    bodies::{
        scratch::Scratch,
        store::{BodyProperties, Store},
    },
    workers::Tiled,
};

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
    /// In each tile.
    pub spares: usize,
}

impl SolverBodies {
    pub fn resize(&mut self, awake: usize, tiles: usize, spares: usize) {
        self.spares = spares;
        self.velocity_changes.resize(awake + tiles * spares, Quad::default());
        self.corrections.resize(awake + tiles * spares, Quad::default());
        self.off_course.resize_with(tiles, Vec::new);
    }

    /// What is to be cut into tiles.
    pub fn parts(&mut self) -> (BodyArrays<'_>, &mut [Vec<u32>]) {
        let Self { velocity_changes, corrections, off_course, spares, .. } = self;
        (BodyArrays { velocity_changes, corrections, spares: *spares }, off_course)
    }
}

/// One tile's part of the [`SolverBodies`], or the whole.
pub struct BodyArrays<'a> {
    pub velocity_changes: &'a mut [Quad],
    pub corrections: &'a mut [Quad],
    pub spares: usize,
}

impl BodyArrays<'_> {
    /// The Δv and the position correction of each body of a tile.
    #[inline(always)]
    pub fn results(&mut self) -> impl Iterator<Item = (&mut Quad, &mut Quad)> {
        self.velocity_changes[self.spares..].iter_mut().zip(&mut self.corrections[self.spares..])
    }
}

impl Tiled for BodyArrays<'_> {
    fn cut(self, tiles: usize, slots: usize) -> (Self, Self) {
        let Self { velocity_changes, corrections, spares } = self;
        let [changes, corrections] = [velocity_changes, corrections].map(|it| it.split_at_mut(tiles * spares + slots));
        (
            Self { velocity_changes: changes.0, corrections: corrections.0, spares },
            Self { velocity_changes: changes.1, corrections: corrections.1, spares },
        )
    }
}

/// Where bodies are in the part of the arrays that starts with a tile.
#[derive(Clone, Copy)]
pub struct Indexing {
    pub first_slot: usize,
    pub tile_size: usize,
    pub spares: usize,
}

impl Indexing {
    pub fn whole(store: &Store) -> Self {
        Self { first_slot: 0, tile_size: store.tile_size, spares: 1 + store.driven }
    }

    pub fn index(self, slot: usize) -> usize {
        let offset = slot - self.first_slot;
        // Most are in the first tile, and division is slow.
        self.spares + offset + if offset < self.tile_size { 0 } else { offset / self.tile_size * self.spares }
    }

    /// The entry that a contact reads for a body.
    #[inline]
    pub fn of_contact(self, slot: usize, body: &BodyProperties) -> usize {
        if body.is_immovable() { body.drive.map_or(0, |number| number.get() as usize) } else { self.index(slot) }
    }

    /// Where a spare entry is in each of so many tiles.
    pub fn copies(self, spare: usize, tiles: usize) -> impl Iterator<Item = usize> {
        (0..tiles).map(move |tile| spare + tile * (self.spares + self.tile_size))
    }
}
