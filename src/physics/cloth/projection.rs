//! The inner loop: Gauss-Seidel passes that pull each link towards its rest length.
//!
//! For a link with C = |b − a| − rest, direction n and inverse masses w:
//!
//! ```text
//! Δλ = −(C + α̃·λ) / (w_a + w_b + α̃)        a −= w_a·Δλ·n        b += w_b·Δλ·n
//! ```

use fearless_simd::{f32x8, prelude::*};

use super::{
    lanes::{LANES, rotated},
    links::{Batch, Links},
    particles::Particles,
};

impl Links {
    /// One pass over all links. The first of a substep starts from λ = 0.
    #[inline(always)]
    pub(super) fn project<S: Simd>(&mut self, simd: S, particles: &mut Particles, is_first: bool) {
        if self.within_strips.elasticities.is_empty() {
            self.within_strips.project::<S, false, false>(simd, particles, is_first);
            self.across_seams.project::<S, false, true>(simd, particles, is_first);
        } else {
            self.within_strips.project::<S, true, false>(simd, particles, is_first);
            self.across_seams.project::<S, true, true>(simd, particles, is_first);
        }
    }
}

impl Batch {
    #[inline(always)]
    fn project<S: Simd, const ELASTIC: bool, const SEAM: bool>(
        &mut self,
        simd: S,
        particles: &mut Particles,
        is_first: bool,
    ) {
        let positions = &mut particles.position[..];
        let inverse_masses = &particles.inverse_mass[..positions.len()];
        let (gains, elasticities) = (&self.gains[..self.bundles.len()], &mut self.elasticities[..]);
        for (index, bundle) in self.bundles.iter().enumerate() {
            let (a, b) = (bundle.a as usize, bundle.b as usize);
            let (x_a, w_a) = (positions[a].load(simd), inverse_masses[a].load(simd));
            let (mut x_b, mut w_b) = (positions[b].load(simd), inverse_masses[b].load(simd));
            if SEAM {
                (x_b, w_b) = (x_b.rotated::<1>(), rotated::<S, 1>(w_b));
            }

            let span = x_b - x_a;
            let length = span.length();
            let shortfall = f32x8::splat(simd, bundle.rest_length) - length;
            let gain = gains[index].load(simd);
            let change = if ELASTIC {
                let link = &mut elasticities[index];
                let before = if is_first { f32x8::splat(simd, 0.0) } else { link.multiplier.load(simd) };
                let wanted = before + (shortfall - link.compliance.load(simd) * before) * gain;
                let multiplier = wanted.min(link.buckling.load(simd));
                link.multiplier.store(multiplier);
                multiplier - before
            } else {
                shortfall * gain
            };
            let push = span * (change / length);

            let x_b = x_b + push * w_b;
            positions[a].store(x_a - push * w_a);
            positions[b].store(if SEAM { x_b.rotated::<{ LANES - 1 }>() } else { x_b });
            if bundle.is_anchored {
                particles.load[a].accumulate(push * -1.0);
                particles.load[b].accumulate(if SEAM { push.rotated::<{ LANES - 1 }>() } else { push });
            }
        }
    }
}
