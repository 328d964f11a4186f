//! Where the bodies of a batch are in a list of quads, and moving their quads to and from registers.

use fearless_simd::prelude::*;

use crate::physics::bodies::solver::{
    lanes::{Float, WIDTH, rows, scatter, transpose},
    solver_bodies::Quad,
};

const QUAD: usize = size_of::<Quad>();

/// One body for each lane. They are kept in bytes, which spares the kernels a multiplication for every load and store.
#[derive(Clone, Copy, Default)]
pub struct Offsets([u32; WIDTH]);

impl Offsets {
    pub fn set(&mut self, lane: usize, index: usize) {
        self.0[lane % WIDTH] = (index * QUAD) as u32;
    }

    pub fn swap(&mut self, lane: usize, other: &mut Self) {
        std::mem::swap(&mut self.0[lane % WIDTH], &mut other.0[lane % WIDTH]);
    }

    /// The bodies' quads, as four columns.
    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, quads: &[Quad]) -> [Float<S>; 4] {
        transpose(simd, self.rows(simd, quads))
    }

    /// The second bodies' less the first ones'.
    #[inline(always)]
    pub fn gather_difference<S: Simd>(simd: S, [first, second]: &[Self; 2], quads: &[Quad]) -> [Float<S>; 4] {
        let (a, b) = (first.rows(simd, quads), second.rows(simd, quads));
        transpose(simd, [b[0] - a[0], b[1] - a[1], b[2] - a[2], b[3] - a[3]])
    }

    #[inline(always)]
    fn rows<S: Simd>(&self, simd: S, quads: &[Quad]) -> [Float<S>; 4] {
        let (starts, bytes) = (self.within(quads), bytemuck::cast_slice::<Quad, u8>(quads));
        rows(simd, |lane| bytemuck::pod_read_unaligned(&bytes[starts[lane]..][..QUAD]))
    }

    #[inline(always)]
    pub fn scatter<S: Simd>(&self, simd: S, columns: [Float<S>; 4], quads: &mut [Quad]) {
        let (starts, bytes) = (self.within(quads), bytemuck::cast_slice_mut::<Quad, u8>(quads));
        scatter(simd, columns, |lane, quad| bytes[starts[lane]..][..QUAD].copy_from_slice(bytemuck::bytes_of(&quad)));
    }

    /// Checked like this, they need no check where they are used.
    #[inline(always)]
    fn within(&self, quads: &[Quad]) -> [usize; WIDTH] {
        let last = size_of_val(quads).checked_sub(QUAD).expect("a list begins with its spare entry");
        let mut starts = [0; WIDTH];
        for (start, offset) in starts.iter_mut().zip(self.0) {
            *start = offset as usize;
            assert!(*start <= last);
        }
        starts
    }
}
