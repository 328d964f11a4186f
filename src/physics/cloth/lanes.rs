//! Numbers and vectors for eight vertices at once.
//!
//! The width is the same on every processor (a narrower one takes two halves), and only correctly rounded
//! operations are used, so results are identical to the bit.

use std::ops::{Add, Mul, Sub};

use bevy::math::Vec3;
use fearless_simd::{f32x8, prelude::*};

pub(super) const LANES: usize = 8;

/// Eight numbers in memory.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Floats(pub(super) [f32; LANES]);

/// Eight vectors in memory, axis by axis.
#[derive(Clone, Copy, Default)]
pub(super) struct Vectors([Floats; 3]);

/// Eight vectors in registers.
#[derive(Clone, Copy)]
pub(super) struct Wide<S: Simd> {
    x: f32x8<S>,
    y: f32x8<S>,
    z: f32x8<S>,
}

impl Floats {
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> f32x8<S> {
        f32x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, value: f32x8<S>) {
        value.store_array(&mut self.0);
    }
}

impl Vectors {
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> Wide<S> {
        Wide { x: self.0[0].load(simd), y: self.0[1].load(simd), z: self.0[2].load(simd) }
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, value: Wide<S>) {
        self.0[0].store(value.x);
        self.0[1].store(value.y);
        self.0[2].store(value.z);
    }

    /// See [`transposed`].
    #[inline(always)]
    pub(super) fn transposed<S: Simd>(simd: S, rows: [&Self; LANES]) -> [Wide<S>; LANES] {
        let x = transposed(simd, rows.map(|row| &row.0[0]));
        let y = transposed(simd, rows.map(|row| &row.0[1]));
        let z = transposed(simd, rows.map(|row| &row.0[2]));
        let mut columns = [Wide::zero(simd); LANES];
        for (lane, column) in columns.iter_mut().enumerate() {
            *column = Wide { x: x[lane], y: y[lane], z: z[lane] };
        }
        columns
    }

    #[inline(always)]
    pub(super) fn accumulate<S: Simd>(&mut self, value: Wide<S>) {
        self.store(self.load(value.x.simd) + value);
    }
}

/// Result i holds lane i of all eight.
#[inline(always)]
pub(super) fn transposed<S: Simd>(simd: S, rows: [&Floats; LANES]) -> [f32x8<S>; LANES] {
    let mut values = [f32x8::splat(simd, 0.0); LANES];
    for (value, row) in values.iter_mut().zip(rows) {
        *value = row.load(simd);
    }
    // Three perfect shuffles of 64 numbers turn rows into columns.
    for _ in 0..3 {
        let before = values;
        for pair in 0..LANES / 2 {
            (values[2 * pair], values[2 * pair + 1]) = before[pair].interleave(before[pair + LANES / 2]);
        }
    }
    values
}

/// Reaches one vertex in an array of blocks. Its slot counts lanes from the start of the array.
pub(super) trait Slots {
    type Value;

    fn at(&self, slot: usize) -> Self::Value;

    fn set(&mut self, slot: usize, value: Self::Value);
}

impl Slots for [Floats] {
    type Value = f32;

    #[inline(always)]
    fn at(&self, slot: usize) -> f32 {
        self[slot / LANES].0[slot % LANES]
    }

    #[inline(always)]
    fn set(&mut self, slot: usize, value: f32) {
        self[slot / LANES].0[slot % LANES] = value;
    }
}

impl Slots for [Vectors] {
    type Value = Vec3;

    #[inline(always)]
    fn at(&self, slot: usize) -> Vec3 {
        let ([x, y, z], lane) = (&self[slot / LANES].0, slot % LANES);
        Vec3::new(x.0[lane], y.0[lane], z.0[lane])
    }

    #[inline(always)]
    fn set(&mut self, slot: usize, value: Vec3) {
        let ([x, y, z], lane) = (&mut self[slot / LANES].0, slot % LANES);
        (x.0[lane], y.0[lane], z.0[lane]) = (value.x, value.y, value.z);
    }
}

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub(super) fn splat(simd: S, value: Vec3) -> Self {
        Self { x: f32x8::splat(simd, value.x), y: f32x8::splat(simd, value.y), z: f32x8::splat(simd, value.z) }
    }

    #[inline(always)]
    pub(super) fn zero(simd: S) -> Self {
        Self::splat(simd, Vec3::ZERO)
    }

    #[inline(always)]
    pub(super) fn dot(self, other: Self) -> f32x8<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub(super) fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    /// Never quite zero, so that it can be divided by.
    #[inline(always)]
    pub(super) fn length(self) -> f32x8<S> {
        const SHORTEST_SQUARED: f32 = 1e-30;
        (self.dot(self) + SHORTEST_SQUARED).sqrt()
    }

    /// Moves lane `N` to lane 0, and the others round with it.
    #[inline(always)]
    pub(super) fn rotated<const N: usize>(self) -> Self {
        Self { x: self.x.slide::<N>(self.x), y: self.y.slide::<N>(self.y), z: self.z.slide::<N>(self.z) }
    }
}

impl<S: Simd> Add for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<S: Simd> Sub for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<S: Simd, T: Copy> Mul<T> for Wide<S>
where
    f32x8<S>: Mul<T, Output = f32x8<S>>,
{
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}
