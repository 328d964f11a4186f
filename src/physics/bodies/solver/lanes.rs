//! Arithmetic on eight contacts or bodies at once.
//!
//! Only exactly rounded operations are used, so every instruction set gives the same bits.

use std::ops::{Add, Index, IndexMut, Mul, Neg, Sub};

use bevy::math::DVec2;
use fearless_simd::{f32x4, f32x8, mask32x8, prelude::*};

use super::solver_bodies::Quad;

pub const WIDTH: usize = 8;

/// Eight numbers in registers.
pub type Float<S> = f32x8<S>;
/// Eight truth values in registers.
pub type Mask<S> = mask32x8<S>;

/// Eight numbers in memory.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Lanes([f32; WIDTH]);

impl Lanes {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> Float<S> {
        Float::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, value: Float<S>) {
        value.store_array(&mut self.0);
    }

    /// Sets only some of the lanes.
    #[inline(always)]
    pub fn set_where<S: Simd>(&mut self, lanes: Mask<S>, value: Float<S>) {
        self.set(lanes.select(value, self.get(value.simd)));
    }

    #[inline(always)]
    pub fn swap_where<S: Simd>(&mut self, simd: S, lanes: Mask<S>, other: &mut Self) {
        let own = self.get(simd);
        self.set_where(lanes, other.get(simd));
        other.set_where(lanes, own);
    }
}

impl Index<usize> for Lanes {
    type Output = f32;

    fn index(&self, lane: usize) -> &f32 {
        &self.0[lane % WIDTH]
    }
}

impl IndexMut<usize> for Lanes {
    fn index_mut(&mut self, lane: usize) -> &mut f32 {
        &mut self.0[lane % WIDTH]
    }
}

/// Eight truth values in memory.
#[derive(Clone, Copy, Default)]
pub struct Flags(u8);

impl Flags {
    #[inline(always)]
    pub fn get<S: Simd>(self, simd: S) -> Mask<S> {
        Mask::from_bitmask(simd, self.0.into())
    }

    pub fn set_lane(&mut self, lane: usize, value: bool) {
        self.0 = self.0 & !(1 << (lane % WIDTH)) | u8::from(value) << (lane % WIDTH);
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0 != 0
    }
}

/// Eight vectors in memory.
#[derive(Clone, Copy, Default)]
pub struct VectorLanes([Lanes; 2]);

impl VectorLanes {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> Vector<S> {
        Vector { x: self.0[0].get(simd), y: self.0[1].get(simd) }
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, value: Vector<S>) {
        self.0[0].set(value.x);
        self.0[1].set(value.y);
    }

    #[inline(always)]
    pub fn set_where<S: Simd>(&mut self, lanes: Mask<S>, value: Vector<S>) {
        self.0[0].set_where(lanes, value.x);
        self.0[1].set_where(lanes, value.y);
    }

    #[inline(always)]
    pub fn swap_where<S: Simd>(&mut self, simd: S, lanes: Mask<S>, other: &mut Self) {
        self.0[0].swap_where(simd, lanes, &mut other.0[0]);
        self.0[1].swap_where(simd, lanes, &mut other.0[1]);
    }

    #[inline(always)]
    pub fn negate_where<S: Simd>(&mut self, simd: S, lanes: Mask<S>) {
        self.set_where(lanes, -self.get(simd));
    }

    pub fn set_lane(&mut self, lane: usize, value: DVec2) {
        (self.0[0][lane], self.0[1][lane]) = (value.x as f32, value.y as f32);
    }

    pub fn negate_lane(&mut self, lane: usize) {
        self.0.iter_mut().for_each(|lanes| lanes[lane] = -lanes[lane]);
    }
}

/// Eight vectors in registers.
#[derive(Clone, Copy)]
pub struct Vector<S: Simd> {
    pub x: Float<S>,
    pub y: Float<S>,
}

impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub fn dot(self, other: Self) -> Float<S> {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Float<S> {
        self.x * other.y - self.y * other.x
    }

    /// Turned a quarter turn counter-clockwise.
    #[inline(always)]
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    /// Turns `other` by this (cos, sin).
    #[inline(always)]
    pub fn rotate(self, other: Self) -> Self {
        Self { x: self.x * other.x - self.y * other.y, y: self.y * other.x + self.x * other.y }
    }

    /// Turns `other` back by this (cos, sin).
    #[inline(always)]
    pub fn unrotate(self, other: Self) -> Self {
        Self { x: self.dot(other), y: self.cross(other) }
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self { x: self.x.abs(), y: self.y.abs() }
    }

    /// This in some lanes, and `other` in the rest.
    #[inline(always)]
    pub fn or_else(self, lanes: Mask<S>, other: Self) -> Self {
        Self { x: lanes.select(self.x, other.x), y: lanes.select(self.y, other.y) }
    }

    /// At least the length, and cheaper.
    #[inline(always)]
    pub fn length_bound(self) -> Float<S> {
        self.x.abs() + self.y.abs()
    }
}

impl<S: Simd> Add for Vector<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl<S: Simd> Sub for Vector<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl<S: Simd> Neg for Vector<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

impl<S: Simd> Mul<Float<S>> for Vector<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Float<S>) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

/// The changes of eight bodies' velocities or positions.
#[derive(Clone, Copy)]
pub struct Twist<S: Simd> {
    pub linear: Vector<S>,
    pub angular: Float<S>,
}

impl<S: Simd> Twist<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        let zero = Float::splat(simd, 0.0);
        Self { linear: Vector { x: zero, y: zero }, angular: zero }
    }
}

/// Reads the quad of each lane, as their four columns.
#[inline(always)]
pub fn gather<S: Simd>(simd: S, quad: impl Fn(usize) -> Quad) -> [Float<S>; 4] {
    transpose(simd, rows(simd, quad))
}

/// The same before they are transposed: each row has the quads of two lanes.
#[inline(always)]
pub fn rows<S: Simd>(simd: S, quad: impl Fn(usize) -> Quad) -> [Float<S>; 4] {
    let mut rows = [Float::splat(simd, 0.0); 4];
    for (lane, row) in rows.iter_mut().enumerate() {
        let low = f32x4::load_array_ref(simd, &quad(lane).0);
        let high = f32x4::load_array_ref(simd, &quad(lane + 4).0);
        *row = simd.combine_f32x4(low, high);
    }
    rows
}

/// Hands four columns to `write`, as each lane and its quad.
#[inline(always)]
pub fn scatter<S: Simd>(simd: S, columns: [Float<S>; 4], mut write: impl FnMut(usize, Quad)) {
    for (lane, row) in transpose(simd, columns).into_iter().enumerate() {
        let (low, high) = simd.split_f32x8(row);
        write(lane, Quad(low.to_array()));
        write(lane + 4, Quad(high.to_array()));
    }
}

/// Transposes the two 4×4 matrices that lie side by side in four rows.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, [a, b, c, d]: [Float<S>; 4]) -> [Float<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (interleave_halves(simd, a, c), interleave_halves(simd, b, d));
    let ((x, y), (z, w)) = (interleave_halves(simd, ac_low, bd_low), interleave_halves(simd, ac_high, bd_high));
    [x, y, z, w]
}

/// Interleaves two rows within each half.
#[inline(always)]
fn interleave_halves<S: Simd>(simd: S, a: Float<S>, b: Float<S>) -> (Float<S>, Float<S>) {
    // AVX does both halves in one instruction, which the portable operations cannot ask for.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn unpack(_avx2: Avx2, a: [f32; 8], b: [f32; 8]) -> [[f32; 8]; 2] {
                use core::arch::x86_64::{_mm256_unpackhi_ps, _mm256_unpacklo_ps};
                let (a, b) = (bytemuck::cast(a), bytemuck::cast(b));
                bytemuck::cast([_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b)])
            }
        );
        let [low, high] = unpack(avx2, a.to_array(), b.to_array());
        return (Float::load_array(simd, low), Float::load_array(simd, high));
    }
    let ((a_low, a_high), (b_low, b_high)) = (simd.split_f32x8(a), simd.split_f32x8(b));
    let (low, high) = (a_low.interleave(b_low), a_high.interleave(b_high));
    (simd.combine_f32x4(low.0, high.0), simd.combine_f32x4(low.1, high.1))
}

/// The lanes in which a mask is set, given its bits.
pub fn set_lanes(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
