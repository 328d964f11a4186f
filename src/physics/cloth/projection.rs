//! The inner loop: Gauss-Seidel passes that pull each link towards its rest length.
//!
//! For a link with C = |b − a| − rest, direction n and inverse masses w, XPBD takes
//!
//! ```text
//! Δλ = −(C + α̃·λ) / W        a −= w_a·Δλ·n        b += w_b·Δλ·n        W = w_a + w_b + α̃
//! ```
//!
//! The code works with the length u = W·λ, which leaves only the three ratios w_a/W, w_b/W and α̃/W.

use fearless_simd::{f32x8, prelude::*};

use super::{
    lanes::{Floats, LANES, Vectors, Wide},
    links::{Band, Batch, Bundle, Elasticity, Links},
    particles::Particles,
    triangles::Family,
};
use crate::physics::workers::{PerTile, Tiling, Workers};

impl Links {
    /// One pass over all links. The first of a substep starts from what the [`threads`](super::threads) found.
    #[inline(always)]
    pub(super) fn project<S: Simd>(&mut self, simd: S, particles: &mut Particles, is_first: bool, workers: Workers) {
        let Particles { position, load, pushes, .. } = particles;
        let project = |band: &mut Band, first: usize, position: &mut [Vectors], load: &mut [Vectors]| {
            let start = is_first.then(|| &pushes[first..]);
            simd.vectorize(
                #[inline(always)]
                || {
                    band.within_strips.project(Pass::<S, false> { simd, position, load }, start);
                    band.across_seams.project(Pass::<S, true> { simd, position, load }, start);
                },
            );
        };
        let bands = Tiling { workers, tiles: self.bands.len(), tile_size: self.blocks_per_band };
        bands
            .each((PerTile(&mut self.bands), (&mut position[..], &mut load[..])), |first, (band, (position, load))| {
                project(&mut band.0[0], first, position, load)
            });
        project(&mut self.borders, 0, position, load);
    }
}

/// In the first pass, the u of the structural links from each block.
type Start<'a> = Option<&'a [[Floats; 2]]>;

impl Batch {
    #[inline(always)]
    fn project<S: Simd, const SEAM: bool>(&mut self, pass: Pass<S, SEAM>, start: Start) {
        if self.elasticities.is_empty() {
            self.sweep::<S, SEAM, false>(pass, start);
        } else {
            self.sweep::<S, SEAM, true>(pass, start);
        }
    }

    /// Two bundles go through side by side, so that one works while the other waits for its division. A branch
    /// between them would let the compiler put one after the other again.
    #[inline(always)]
    fn sweep<S: Simd, const SEAM: bool, const ELASTIC: bool>(&mut self, mut pass: Pass<S, SEAM>, start: Start) {
        let simd = pass.simd;
        if let Some(pushes) = start {
            for (elasticity, bundle) in self.elasticities.iter_mut().zip(&self.bundles) {
                elasticity.push = match bundle.family {
                    Some(Family::AlongRow) => pushes[bundle.a as usize][0],
                    Some(Family::AlongColumn) => pushes[bundle.a as usize][1],
                    _ => Floats::default(),
                };
            }
        }
        // In a browser a bundle takes two registers for each axis, and there are too few for two bundles.
        if cfg!(target_family = "wasm") && !ELASTIC {
            for (bundle, shares) in self.bundles.iter().zip(&self.shares) {
                let ends = (bundle.a as usize, bundle.b as usize);
                let span = pass.span(ends);
                let part = shortfall_over_length(bundle, span);
                pass.correct(ends, shares, span, part);
                pass.record_load(bundle, span, part);
            }
            return;
        }
        let elasticities = self.elasticities.as_chunks_mut::<2>().0;
        for (pair, ([p, q], [shares_p, shares_q])) in
            self.bundles.as_chunks().0.iter().zip(self.shares.as_chunks().0).enumerate()
        {
            let (ends_p, ends_q) = ((p.a as usize, p.b as usize), (q.a as usize, q.b as usize));
            let (span_p, span_q) = (pass.span(ends_p), pass.span(ends_q));
            let (part_p, part_q) = if ELASTIC {
                let (length_p, length_q) = (span_p.length(), span_q.length());
                let [soft_p, soft_q] = &mut elasticities[pair];
                (soft_p.relax(simd, p, length_p) / length_p, soft_q.relax(simd, q, length_q) / length_q)
            } else {
                (shortfall_over_length(p, span_p), shortfall_over_length(q, span_q))
            };
            pass.correct(ends_p, shares_p, span_p, part_p);
            pass.correct(ends_q, shares_q, span_q, part_q);
            pass.record_load(p, span_p, part_p);
            pass.record_load(q, span_q, part_q);
        }
    }
}

/// −C/length without a square root. It is zero at the rest length and has the same slope there, which is all that a
/// link without compliance needs.
#[inline(always)]
fn shortfall_over_length<S: Simd>(bundle: &Bundle, span: Wide<S>) -> f32x8<S> {
    let (rest_squared, length_squared) = (bundle.rest_length * bundle.rest_length, span.dot(span));
    (rest_squared - length_squared) / (rest_squared + length_squared)
}

impl Elasticity {
    /// Δu = −C − (α̃/W)·u, as far as its bounds allow.
    #[inline(always)]
    fn relax<S: Simd>(&mut self, simd: S, bundle: &Bundle, length: f32x8<S>) -> f32x8<S> {
        let before = self.push.load(simd);
        let wanted = before + (bundle.rest_length - length) - self.softness.load(simd) * before;
        let after = wanted.max(bundle.bounds[0]).min(bundle.bounds[1]);
        self.push.store(after);
        after - before
    }
}

/// Across a seam, end `b` is one lane further than end `a`.
struct Pass<'a, S, const SEAM: bool> {
    simd: S,
    position: &'a mut [Vectors],
    load: &'a mut [Vectors],
}

impl<S: Simd, const SEAM: bool> Pass<'_, S, SEAM> {
    #[inline(always)]
    fn span(&self, (a, b): (usize, usize)) -> Wide<S> {
        let (a, b) = (self.position[a].load(self.simd), self.position[b].load(self.simd));
        (if SEAM { b.rotated::<1>() } else { b }) - a
    }

    /// Lengthens the links by `part` of their span, shared between their ends.
    #[inline(always)]
    fn correct(&mut self, (a, b): (usize, usize), shares: &[Floats; 2], span: Wide<S>, part: f32x8<S>) {
        self.position[a].accumulate(span * (part * shares[0].load(self.simd)));
        self.position[b].accumulate(Self::at_b(span * (part * shares[1].load(self.simd))));
    }

    #[inline(always)]
    fn record_load(&mut self, bundle: &Bundle, span: Wide<S>, part: f32x8<S>) {
        if let Some(gain) = &bundle.anchored_gain {
            let part = part * gain.load(self.simd);
            self.load[bundle.a as usize].accumulate(span * -part);
            self.load[bundle.b as usize].accumulate(Self::at_b(span * part));
        }
    }

    #[inline(always)]
    fn at_b(value: Wide<S>) -> Wide<S> {
        if SEAM { value.rotated::<{ LANES - 1 }>() } else { value }
    }
}
