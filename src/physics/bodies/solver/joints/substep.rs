//! What solving the links needs to know of a substep.

use fearless_simd::Level;

use crate::physics::bodies::{settings::SolverSettings, tolerance::VELOCITY_CONVERGED};

/// At rough settings the links are solved to this residual, in m/s.
const ROUGHLY_SOLVED: f64 = 1e-3;

#[derive(Clone, Copy)]
pub struct Substep {
    pub simd: Level,
    pub h: f64,
    /// A round that should leave a smaller residual than this, in m/s, is not checked by another.
    pub good_enough: f64,
}

impl Substep {
    pub fn new(simd: Level, h: f64, settings: &SolverSettings) -> Self {
        // With AVX-512 the compiler gathers the lanes by instructions that some processors take a hundred cycles for.
        #[cfg(target_arch = "x86_64")]
        let simd = simd.as_avx2().map_or(simd, Level::Avx2);
        Self { simd, h, good_enough: if settings.is_rough() { ROUGHLY_SOLVED } else { VELOCITY_CONVERGED.into() } }
    }
}
