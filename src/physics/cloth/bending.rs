//! Resistance to curvature. A bend link hardly shortens at a gentle curve, so a fabric with a bend compliance has
//! a second constraint on the same three vertices: C = a − 2·m + b, whose length is the curvature × s².

use fearless_simd::{f32x8, prelude::*};

use super::{
    ClothSettings, Triangles,
    lanes::{Floats, LANES, Slots, Wide},
    particles::Particles,
    triangles::Family,
};

/// ∇C for the three vertices.
const GRADIENT: [f32; 3] = [1.0, -2.0, 1.0];

/// Eight bends along rows or along columns.
struct Bends {
    /// Each block, and whether it lies across a seam, one lane further.
    blocks: [(usize, bool); 3],
    /// 1/(w_a + 4·w_m + w_b + α̃), in kg. Zero where there is no bend.
    gain: Floats,
}

#[derive(Default)]
pub(super) struct Bending(Vec<Bends>);

/// Of one bend that stands for a strip `width` cells wide, in m/N. It stores |C|²/2α, as a bent plate does.
pub(super) fn compliance(settings: &ClothSettings, width: f64) -> f64 {
    settings.fabric.bend_compliance * settings.layout.spacing().powi(2) / width
}

impl Bending {
    /// To be called whenever a mass, the fabric, the substep `h` or the triangles change.
    pub(super) fn tune(&mut self, particles: &Particles, triangles: &Triangles, settings: &ClothSettings, h: f64) {
        self.0.clear();
        if settings.fabric.bend_compliance == 0.0 {
            return;
        }
        let strip = particles.strip;
        for (block, family) in (0..particles.position.len()).flat_map(|block| Family::BENDS.map(|it| (block, it))) {
            let (row, column) = (block / strip, block % strip);
            let gain = Floats(std::array::from_fn(|lane| {
                let width = triangles.width(family, row, lane * strip + column);
                if width == 0.0 {
                    return 0.0;
                }
                let vertices = family
                    .with_middle()
                    .map(|(down, right)| settings.layout.index(row + down, lane * strip + column + right));
                let [w_a, w_m, w_b] = vertices.map(|index| particles.inverse_mass.at(particles.slots[index]));
                let yielding = w_a + 4.0 * w_m + w_b;
                if yielding > 0.0 { (yielding + (compliance(settings, width) / (h * h)) as f32).recip() } else { 0.0 }
            }));
            if gain.0 != [0.0; LANES] {
                let block_at = |(down, right): (usize, usize)| {
                    ((row + down) * strip + (column + right) % strip, column + right >= strip)
                };
                self.0.push(Bends { blocks: family.with_middle().map(block_at), gain });
            }
        }
    }

    /// One XPBD pass from λ = 0. Cloth bends so easily that more would change nothing.
    #[inline(always)]
    pub(super) fn project<S: Simd>(&self, simd: S, particles: &mut Particles) {
        for Bends { blocks: [a, m, b], gain } in &self.0 {
            let (x_a, x_m, x_b) = (read(simd, particles, *a), read(simd, particles, *m), read(simd, particles, *b));
            let push = ((x_m - x_a) - (x_b - x_m)) * gain.load(simd);
            shift(simd, particles, *a, push * GRADIENT[0]);
            shift(simd, particles, *m, push * GRADIENT[1]);
            shift(simd, particles, *b, push * GRADIENT[2]);
        }
    }
}

#[inline(always)]
fn read<S: Simd>(simd: S, particles: &Particles, (block, is_seam): (usize, bool)) -> Wide<S> {
    let position = particles.position[block].load(simd);
    if is_seam { position.rotated::<1>() } else { position }
}

#[inline(always)]
fn shift<S: Simd>(simd: S, particles: &mut Particles, (block, is_seam): (usize, bool), push: Wide<S>) {
    let push = if is_seam { push.rotated::<{ LANES - 1 }>() } else { push };
    let inverse_mass: f32x8<S> = particles.inverse_mass[block].load(simd);
    particles.position[block].accumulate(push * inverse_mass);
    particles.load[block].accumulate(push);
}
