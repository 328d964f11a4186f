//! The awake bodies at the start of a substep, in `f32` and relative to their fat AABBs. They are written as the last substep
//! moves each body, and so need no loop of their own unless the pairs were listed anew.

use bevy::math::{DVec2, Vec2};
use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    courses::{Courses, Moves, SMALL_TURN},
    lanes::{Float, Vector, WIDTH, gather, scatter, set_lanes},
    solver_bodies::{Indexing, Quad},
};
use crate::{
    math,
    physics::{
        bodies::store::{BodyProperties, FatAabb, Motion, Store},
        prefetch::{Ahead, prefetch_later},
        workers::Tiled,
    },
};

/// What the kernels read. Each list is laid out as the solver bodies are.
#[derive(Clone, Copy)]
pub struct SubstepStart<'a> {
    pub indexing: Indexing,
    /// The move from the fat AABB's origin to halfway through the substep, and the velocity.
    pub paths: &'a [Quad],
    /// The last substep's smooth change of velocity, the spin, and the `LastChange`.
    pub trends: &'a [Quad],
    /// The rotation halfway through as cos and sin, the last substep's smooth change of spin, and the turn from the fat AABB's angle.
    pub turns: &'a [Quad],
}

impl SubstepStart<'_> {
    /// The same, with lengths that the compiler knows to be `count`. One check of a place then serves all lists.
    #[inline(always)]
    pub fn evened(&self, count: usize) -> Self {
        Self { paths: &self.paths[..count], trends: &self.trends[..count], turns: &self.turns[..count], ..*self }
    }
}

const UNTURNED: Quad = Quad([1.0, 0.0, 0.0, 0.0]);

/// One body's entries in those lists.
pub struct Start<'a> {
    path: &'a mut Quad,
    trend: &'a mut Quad,
    turn: &'a mut Quad,
}

impl Start<'_> {
    /// All but a polygon's rotation, for a substep of length `h`.
    #[inline(always)]
    pub fn set(self, motion: &Motion, datum: &Datum, h: f64) {
        let middle = motion.coasted(h / 2.0);
        *self.path = Quad::new(middle.position - datum.position, motion.velocity);
        *self.trend = Quad::new(motion.acceleration * h, DVec2::new(motion.spin, f64::from(motion.last_change as u8)));
        if datum.is_polygon {
            *self.turn = Quad::new(DVec2::X, DVec2::new(motion.angular_acceleration * h, middle.angle - datum.angle));
        }
    }
}

/// The little that moving a body needs of its fat AABB and its properties.
#[derive(Clone, Copy, Default)]
pub struct Datum {
    position: DVec2,
    angle: f64,
    /// The Δv that the steady forces make in a substep, and what `f32` rounds off it.
    steady_change: Vec2,
    pub rounding: DVec2,
    pub is_direct: bool,
    is_polygon: bool,
}

impl Datum {
    #[inline(always)]
    pub fn steady_change(&self) -> Quad {
        Quad([self.steady_change.x, self.steady_change.y, 0.0, 0.0])
    }
}

#[derive(Default)]
pub struct Starts {
    paths: Vec<Quad>,
    trends: Vec<Quad>,
    turns: Vec<Quad>,
    datums: Vec<Datum>,
    courses: Vec<Courses>,
    spares: usize,
    /// The bodies that were struck or have escaped since they were written.
    pub outdated: Vec<u32>,
    /// The length of the substep that they are for, unless they are out of date.
    pub made_for: Option<f64>,
}

impl Starts {
    pub fn resize(&mut self, awake: usize, tiles: usize, spares: usize) {
        let count = awake.next_multiple_of(WIDTH) + tiles * spares;
        self.spares = spares;
        self.paths.resize(count, Quad::default());
        self.trends.resize(count, Quad::default());
        self.turns.resize(count, UNTURNED);
        self.datums.resize(awake, Datum::default());
        self.courses.resize(awake.div_ceil(WIDTH), Courses::default());
    }

    /// What is to be cut into tiles.
    pub fn parts(&mut self) -> StartArrays<'_> {
        let Self { paths, trends, turns, datums, courses, spares, .. } = self;
        StartArrays { paths, trends, turns, datums, courses, spares: *spares }
    }

    /// From one entry to another.
    pub fn copy(&mut self, from: usize, to: usize) {
        for quads in [&mut self.paths, &mut self.trends, &mut self.turns] {
            quads[to] = quads[from];
        }
    }

    /// Writes the outdated ones anew.
    pub fn renew(&mut self, level: Level, store: &Store, h: f64) {
        let (indexing, slots) = (Indexing::whole(store), self.outdated.drain(..));
        dispatch!(level, simd => for slot in slots.map(|slot| slot as usize).filter(|slot| *slot < store.awake) {
            let (index, lane, courses) = (indexing.index(slot), slot % WIDTH, &mut self.courses[slot / WIDTH]);
            let (path, trend, turn) = (&mut self.paths[index], &mut self.trends[index], &mut self.turns[index]);
            Start { path, trend, turn }.set(&store.motions[slot], &self.datums[slot], h);
            if store.fat_aabbs[slot].has_escaped {
                courses.note_escape(lane);
            }
            rotate(simd, courses, &mut self.turns[index - lane..][..WIDTH], &store.motions[slot - lane..], h);
        });
    }
}

/// One tile's part of the [`Starts`], or the whole.
pub struct StartArrays<'a> {
    paths: &'a mut [Quad],
    trends: &'a mut [Quad],
    turns: &'a mut [Quad],
    pub datums: &'a mut [Datum],
    courses: &'a mut [Courses],
    spares: usize,
}

impl StartArrays<'_> {
    pub fn read(&self, indexing: Indexing) -> SubstepStart<'_> {
        SubstepStart { indexing, paths: self.paths, trends: self.trends, turns: self.turns }
    }

    /// Writes a tile afresh. `is_paired` takes a place in the tile.
    pub fn fill(
        &mut self,
        level: Level,
        motions: &[Motion],
        properties: &[BodyProperties],
        fat_aabbs: &[FatAabb],
        is_paired: impl Fn(usize) -> bool,
        h: f64,
    ) {
        self.courses.fill(Courses::default());
        for (index, (datum, (body, fat_aabb))) in
            self.datums.iter_mut().zip(properties.iter().zip(fat_aabbs)).enumerate()
        {
            prefetch_later(datum);
            prefetch_later(body);
            prefetch_later(fat_aabb);
            prefetch_later(&motions[index]);
            let steady = body.steady_acceleration * h;
            *datum = Datum {
                position: fat_aabb.origin,
                angle: fat_aabb.angle,
                steady_change: steady.as_vec2(),
                rounding: steady - steady.as_vec2().as_dvec2(),
                is_direct: body.is_direct,
                is_polygon: body.hull.is_some(),
            };
            self.courses[index / WIDTH].set(index % WIDTH, fat_aabb, body, || is_paired(index));
        }
        (self.paths[0], self.trends[0]) = Default::default();
        self.turns.fill(UNTURNED);
        self.bodies().zip(motions).for_each(|((start, datum), motion)| start.set(motion, datum, h));
        let groups = self.courses.iter().zip(self.turns[self.spares..].chunks_exact_mut(WIDTH));
        dispatch!(level, simd => for ((courses, turns), motions) in groups.zip(motions.chunks(WIDTH)) {
            rotate(simd, courses, turns, motions, h);
        });
    }

    /// Each body of a tile. Once they are set, [`Self::finish`] must follow.
    #[inline(always)]
    pub fn bodies(&mut self) -> impl Iterator<Item = (Start<'_>, &Datum)> {
        let quads = self.paths[self.spares..]
            .iter_mut()
            .zip(&mut self.trends[self.spares..])
            .zip(&mut self.turns[self.spares..]);
        quads.map(|((path, trend), turn)| Start { path, trend, turn }).zip(&*self.datums)
    }

    /// Gives a tile's polygons their rotations, and replaces `strays` with the slots of its bodies that the list of pairs does not
    /// cover at this `course_time`.
    pub fn finish(
        &mut self,
        level: Level,
        (first, motions): (usize, &[Motion]),
        (h, course_time): (f64, f32),
        strays: &mut Vec<u32>,
    ) {
        let [paths, trends] = [&self.paths, &self.trends].map(|quads| quads[self.spares..].as_chunks::<WIDTH>().0);
        let groups =
            self.courses.iter().zip(paths).zip(trends.iter().zip(self.turns[self.spares..].as_chunks_mut::<WIDTH>().0));
        strays.clear();
        dispatch!(level, simd => for (group, ((courses, paths), (trends, turns))) in groups.enumerate() {
            Ahead::by::<Courses>(12).fetch(courses);
            let [x, y, speed_x, speed_y] = gather(simd, |lane| paths[lane]);
            let [change_x, change_y, spin, _] = gather(simd, |lane| trends[lane]);
            let [_, _, spin_change, turn] = match courses.any_polygon {
                true => gather(simd, |lane| turns[lane]),
                false => [Float::splat(simd, 0.0); 4],
            };
            rotate(simd, courses, turns, &motions[group * WIDTH..], h);
            let h = h as f32;
            let moves = Moves {
                moved: Vector { x, y } - Vector { x: speed_x, y: speed_y } * Float::splat(simd, h / 2.0),
                turned: turn - spin * (h / 2.0),
                jolt: (Vector { x: change_x * h, y: change_y * h }, spin_change * h),
            };
            for lane in set_lanes(courses.strays(simd, moves, course_time)) {
                strays.push((first + group * WIDTH + lane) as u32);
            }
        });
    }
}

impl Tiled for StartArrays<'_> {
    fn cut(self, tiles: usize, slots: usize) -> (Self, Self) {
        let (spares, lists) = (self.spares, [self.paths, self.trends, self.turns]);
        let [paths, trends, turns] = lists.map(|it| it.split_at_mut(tiles * spares + slots));
        let (datums, courses) = (self.datums.split_at_mut(slots), self.courses.split_at_mut(slots / WIDTH));
        (
            Self { paths: paths.0, trends: trends.0, turns: turns.0, datums: datums.0, courses: courses.0, spares },
            Self { paths: paths.1, trends: trends.1, turns: turns.1, datums: datums.1, courses: courses.1, spares },
        )
    }
}

/// Gives the paired polygons among eight bodies their rotations.
#[inline(always)]
fn rotate<S: Simd>(simd: S, courses: &Courses, turns: &mut [Quad], motions: &[Motion], h: f64) {
    if courses.polygons == 0 {
        return;
    }
    let [_, _, spin_change, turn] = gather(simd, |lane| turns[lane]);
    let rotation = courses.rotations(simd, turn);
    scatter(simd, [rotation.x, rotation.y, spin_change, turn], |lane, quad| turns[lane] = quad);
    for lane in set_lanes(turn.abs().simd_gt(SMALL_TURN).to_bitmask() & u64::from(courses.polygons)) {
        let rotation = math::unit_vector(motions[lane].coasted(h / 2.0).angle).as_vec2();
        turns[lane].0[..2].copy_from_slice(&rotation.to_array());
    }
}
