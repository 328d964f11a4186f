//! Air: seeded gusts, and their force on each triangle.

use bevy::prelude::*;
use fearless_simd::{f32x8, prelude::*};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    ClothSettings, Triangles, Wind,
    lanes::{Floats, LANES, Slots, Vectors, Wide},
    particles::Particles,
};

/// At sea level, in kg/m³.
const AIR_DENSITY: f32 = 1.225;
/// The drag coefficient of a flat plate that faces the flow.
const PRESSURE_COEFFICIENT: f32 = 1.2;
/// The same along a rough surface, both sides together. It makes a flag stream.
const SKIN_COEFFICIENT: f32 = 0.05;
/// The length in m and the weight of each size of gust. The lengths share no multiple, so nothing repeats.
const EDDIES: [(f64, f32); 2] = [(7.3, 0.5), (0.9, 0.5)];
/// How far the gusts' fronts lean from the vertical, so that they ripple a flag from corner to corner.
const FRONT_LEAN: f64 = 0.4;
const GUST_SAMPLES: usize = 256;

#[derive(Default)]
pub(super) struct Air {
    /// Random vectors, and the seed that they came from.
    gusts: Option<(u64, Vec<Vec3>)>,
    /// The wind at each vertex during this step.
    velocity: Vec<Vectors>,
    /// For the cell whose first vertex is in that lane, 1 or 0 for each of its two triangles.
    triangles: Vec<[Floats; 2]>,
    /// What each vertex receives in this substep, in kg·m/s.
    impulse: Vec<Vectors>,
}

impl Air {
    /// To be called whenever the triangles change.
    pub(super) fn fit(&mut self, particles: &Particles, triangles: &Triangles) {
        let (blocks, strip) = (particles.position.len(), particles.strip);
        let exists = |block: usize, half| {
            Floats(std::array::from_fn(|lane| {
                triangles.has((block / strip, lane * strip + block % strip), half).into()
            }))
        };
        self.triangles.clear();
        self.triangles.extend((0..blocks - strip).map(|block| [exists(block, 0), exists(block, 1)]));
        self.velocity.resize(blocks, Vectors::default());
        self.impulse.resize(blocks, Vectors::default());
    }

    /// The gusts are a frozen pattern that the mean wind carries past the cloth.
    pub(super) fn sample(&mut self, wind: &Wind, particles: &Particles, seconds: f64) {
        self.gusts.take_if(|(seed, _)| *seed != wind.seed);
        let (_, gusts) = self.gusts.get_or_insert_with(|| (wind.seed, draw_gusts(wind.seed)));
        let (mut direction, speed) = (wind.velocity.normalize_or_zero(), wind.velocity.length());
        direction.z += FRONT_LEAN;
        for &slot in &particles.slots {
            let upwind = speed * seconds - particles.position.at(slot).as_dvec3().dot(direction);
            let gust: Vec3 = EDDIES.iter().map(|&(length, weight)| smooth_noise(gusts, upwind / length) * weight).sum();
            self.velocity.set(slot, wind.velocity.as_vec3() + gust * (wind.gusts * speed) as f32);
        }
    }

    #[inline(always)]
    pub(super) fn blow<S: Simd>(&mut self, simd: S, particles: &mut Particles, settings: &ClothSettings, h: f32) {
        let mass = (settings.fabric.density * settings.layout.spacing().powi(2) / 2.0) as f32;
        let strip = particles.strip;
        self.impulse.fill(Vectors::default());
        for block in 0..self.triangles.len() {
            let is_seam = (block + 1) % strip == 0;
            let right = if is_seam { block + 1 - strip } else { block + 1 };
            let first = self.corner(simd, particles, block, false);
            let along = self.corner(simd, particles, right, is_seam);
            let across = self.corner(simd, particles, right + strip, is_seam);
            let above = self.corner(simd, particles, block + strip, false);
            let even = third_of_impulse([first, along, across], mass, h) * self.triangles[block][0].load(simd);
            let odd = third_of_impulse([first, across, above], mass, h) * self.triangles[block][1].load(simd);
            let both = even + odd;
            self.impulse[block].accumulate(both);
            self.impulse[block + strip].accumulate(odd);
            self.impulse[right].accumulate(if is_seam { even.rotated::<{ LANES - 1 }>() } else { even });
            self.impulse[right + strip].accumulate(if is_seam { both.rotated::<{ LANES - 1 }>() } else { both });
        }
        for (block, impulse) in self.impulse.iter().enumerate() {
            particles.velocity[block].accumulate(impulse.load(simd) * particles.inverse_mass[block].load(simd));
            particles.load[block].accumulate(impulse.load(simd) * h);
        }
    }

    #[inline(always)]
    fn corner<S: Simd>(&self, simd: S, particles: &Particles, block: usize, is_seam: bool) -> Corner<S> {
        let position = particles.position[block].load(simd);
        let flow = self.velocity[block].load(simd) - particles.velocity[block].load(simd);
        if is_seam {
            Corner { position: position.rotated::<1>(), flow: flow.rotated::<1>() }
        } else {
            Corner { position, flow }
        }
    }
}

#[derive(Clone, Copy)]
struct Corner<S: Simd> {
    position: Wide<S>,
    /// The air's velocity as the vertex feels it.
    flow: Wide<S>,
}

/// F = ½·ρ·A·|u|·(C_pressure·u_normal + C_skin·u_tangent), over one substep and shared between three corners.
#[inline(always)]
fn third_of_impulse<S: Simd>([a, b, c]: [Corner<S>; 3], mass: f32, h: f32) -> Wide<S> {
    let doubled_area = (b.position - a.position).cross(c.position - a.position);
    let size = doubled_area.length();
    let normal = doubled_area * size.recip();
    let flow = (a.flow + b.flow + c.flow) * (1.0 / 3.0);
    let through = normal * flow.dot(normal);
    let air_met = size * flow.length() * (AIR_DENSITY * h / 4.0);
    through * entrained(air_met * PRESSURE_COEFFICIENT, mass)
        + (flow - through) * entrained(air_met * SKIN_COEFFICIENT, mass)
}

/// A third of the reduced mass of the air met and the triangle. As in an inelastic collision, even a gale can then
/// only bring the lightest cloth up to its own speed.
#[inline(always)]
fn entrained<S: Simd>(air: f32x8<S>, mass: f32) -> f32x8<S> {
    air * (mass / 3.0) / (air + mass)
}

fn draw_gusts(seed: u64) -> Vec<Vec3> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..GUST_SAMPLES).map(|_| Vec3::from_array(std::array::from_fn(|_| random.random::<f32>() * 2.0 - 1.0))).collect()
}

fn smooth_noise(samples: &[Vec3], at: f64) -> Vec3 {
    let whole = at.floor();
    let (index, t) = (whole as i64 as usize % GUST_SAMPLES, (at - whole) as f32);
    samples[index].lerp(samples[(index + 1) % GUST_SAMPLES], t * t * (3.0 - 2.0 * t))
}
