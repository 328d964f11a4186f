//! The awake bodies in `f32`, laid out for the kernels. Each tile's part starts with a spare entry that is always at
//! rest: it stands for every static body, and for both bodies of an unused lane.

use bevy::math::{DVec2, DVec3, Vec2};

use crate::physics::{
    bodies::store::{BodyProperties, FatAabb, Motion},
    workers::Tiled,
};

/// The index of the spare entry.
pub const NOBODY: u32 = 0;

/// Four numbers about one body, laid out for a single load.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(16))]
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

    /// The same for a Δv, with what `f32` rounded off its `steady` part given back. That keeps free flight exact.
    #[inline(always)]
    pub fn widened_around(self, steady: DVec2) -> DVec3 {
        let rounded = self.widened();
        ((rounded.truncate() - steady.as_vec2().as_dvec2()) + steady).extend(rounded.z)
    }
}

#[derive(Default)]
pub struct SolverBodies {
    /// See [`SubstepStart`].
    paths: Vec<Quad>,
    trends: Vec<Quad>,
    turns: Vec<Quad>,
    /// The changes of velocity and spin in this substep.
    pub velocity_changes: Vec<Quad>,
    /// The position corrections, which add no velocity. All zero between substeps.
    pub corrections: Vec<Quad>,
    /// For each tile, the slots of the bodies that must search for what they may hit in this substep.
    pub off_course: Vec<Vec<u32>>,
}

impl SolverBodies {
    pub fn resize(&mut self, awake: usize, tiles: usize) {
        let Self { paths, trends, turns, velocity_changes, corrections, off_course } = self;
        for quads in [paths, trends, turns, velocity_changes, corrections] {
            quads.resize(awake + tiles, Quad::default());
        }
        off_course.resize_with(tiles, Vec::new);
    }

    /// All tiles as one.
    pub fn whole(&mut self, tile_size: usize) -> BodyArrays<'_> {
        self.parts().0.indexed(Indexing::Whole(tile_size))
    }

    /// What is to be cut into tiles.
    pub fn parts(&mut self) -> (BodyArrays<'_>, &mut [Vec<u32>]) {
        let Self { paths, trends, turns, velocity_changes, corrections, off_course } = self;
        (BodyArrays { indexing: Indexing::Tile(0), paths, trends, turns, velocity_changes, corrections }, off_course)
    }
}

/// One tile's part of the [`SolverBodies`], or the whole.
pub struct BodyArrays<'a> {
    indexing: Indexing,
    paths: &'a mut [Quad],
    trends: &'a mut [Quad],
    turns: &'a mut [Quad],
    pub velocity_changes: &'a mut [Quad],
    pub corrections: &'a mut [Quad],
}

impl<'a> BodyArrays<'a> {
    pub fn indexed(self, indexing: Indexing) -> Self {
        Self { indexing, ..self }
    }

    /// Puts the spare entry at rest.
    pub fn clear_spare(&mut self) {
        (self.paths[0], self.trends[0], self.velocity_changes[0]) = Default::default();
        self.turns[0] = Quad([1.0, 0.0, 0.0, 0.0]);
    }

    /// Writes the [`SubstepStart`] of these slots.
    pub fn set_starts(
        &mut self,
        slots: &[u32],
        motions: &[Motion],
        properties: &[BodyProperties],
        fat_aabbs: &[FatAabb],
        h: f64,
    ) {
        let (indexing, paths) = (self.indexing, &mut *self.paths);
        let (trends, turns) = (&mut self.trends[..paths.len()], &mut self.turns[..paths.len()]);
        for slot in slots.iter().map(|slot| *slot as usize) {
            let (index, motion, fat_aabb) = (indexing.index(slot), &motions[slot], &fat_aabbs[slot]);
            let middle = motion.coasted(h / 2.0);
            let rotation = if properties[slot].hull.is_some() { fat_aabb.rotation_at(middle.angle) } else { Vec2::X };
            paths[index] = Quad::new(middle.position - fat_aabb.origin, motion.velocity);
            trends[index] =
                Quad::new(motion.acceleration * h, DVec2::new(motion.spin, f64::from(motion.last_change as u8)));
            turns[index] = Quad([rotation.x, rotation.y, (motion.angular_acceleration * h) as f32, 0.0]);
        }
    }

    pub fn into_start_and_changes(self) -> (SubstepStart<'a>, &'a mut [Quad]) {
        let Self { indexing, paths, trends, turns, velocity_changes, .. } = self;
        (SubstepStart { indexing, paths, trends, turns }, velocity_changes)
    }

    /// The Δv and the position correction of each body of a tile.
    #[inline(always)]
    pub fn results(&mut self) -> impl Iterator<Item = (&Quad, &mut Quad)> {
        self.velocity_changes[1..].iter().zip(&mut self.corrections[1..])
    }
}

impl Tiled for BodyArrays<'_> {
    fn cut(self, tiles: usize, slots: usize) -> (Self, Self) {
        let arrays = [self.paths, self.trends, self.turns, self.velocity_changes, self.corrections];
        let [paths, trends, turns, changes, corrections] = arrays.map(|quads| quads.split_at_mut(tiles + slots));
        let indexing = self.indexing;
        (
            Self {
                indexing,
                paths: paths.0,
                trends: trends.0,
                turns: turns.0,
                velocity_changes: changes.0,
                corrections: corrections.0,
            },
            Self {
                indexing,
                paths: paths.1,
                trends: trends.1,
                turns: turns.1,
                velocity_changes: changes.1,
                corrections: corrections.1,
            },
        )
    }
}

/// The bodies at the start of a substep.
#[derive(Clone, Copy)]
pub struct SubstepStart<'a> {
    pub indexing: Indexing,
    /// The move from the fat AABB's origin to halfway through the substep, and the velocity.
    pub paths: &'a [Quad],
    /// The last substep's smooth change of velocity, the spin, and the `LastChange`.
    pub trends: &'a [Quad],
    /// The rotation halfway through as cos and sin, and the last substep's smooth change of spin.
    pub turns: &'a [Quad],
}

/// Where bodies are in some part of the arrays.
#[derive(Clone, Copy)]
pub enum Indexing {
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
