//! The links in bundles of eight: their order and their coefficients.

use super::{
    ClothSettings, Triangles,
    lanes::{Floats, LANES},
    particles::Particles,
    spring::Spring,
    triangles::Family,
};

/// Eight links of one family, from the lanes of block `a` to those of block `b`.
#[derive(Clone, Copy)]
pub(super) struct Bundle {
    pub(super) a: u32,
    pub(super) b: u32,
    pub(super) rest_length: f32,
    /// Whether it pulls on a pin, whose load is then recorded.
    pub(super) is_anchored: bool,
    family: Family,
}

/// What a bundle needs beyond plain PBD.
#[derive(Clone, Copy, Default)]
pub(super) struct Elasticity {
    /// α̃ = α/h², in 1/kg.
    pub(super) compliance: Floats,
    /// The λ at which a compressed link buckles.
    pub(super) buckling: Floats,
    /// λ: the link's push so far in this substep, as force × h².
    pub(super) multiplier: Floats,
}

/// Bundles in the order in which they are solved.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) bundles: Vec<Bundle>,
    /// 1/(w_a + w_b + α̃) for each bundle, in kg. Zero where there is no link.
    pub(super) gains: Vec<Floats>,
    /// Empty if the fabric has no compliance.
    pub(super) elasticities: Vec<Elasticity>,
}

#[derive(Default)]
pub(super) struct Links {
    /// Both ends are in the same lane.
    pub(super) within_strips: Batch,
    /// End `b` is one lane further.
    pub(super) across_seams: Batch,
}

impl Links {
    /// The order depends on the grid's size alone, so that a restored run repeats itself.
    pub(super) fn new(side: usize, strip: usize) -> Self {
        let mut links = Self::default();
        for row in 0..side {
            for column in 0..strip {
                for family in Family::ALL {
                    let [(down_a, _), (down_b, right)] = family.ends();
                    if row + down_a.max(down_b) >= side {
                        continue;
                    }
                    let a = ((row + down_a) * strip + column) as u32;
                    let b = ((row + down_b) * strip + (column + right) % strip) as u32;
                    let batch = if column + right < strip { &mut links.within_strips } else { &mut links.across_seams };
                    batch.bundles.push(Bundle { a, b, rest_length: 0.0, is_anchored: false, family });
                }
            }
        }
        links.within_strips.interleave(side * strip);
        links.across_seams.interleave(side * strip);
        links
    }

    /// To be called whenever a mass, the fabric, the substep `h` or the triangles change.
    pub(super) fn tune(&mut self, particles: &Particles, triangles: &Triangles, settings: &ClothSettings, h: f64) {
        self.within_strips.tune(0, particles, triangles, settings, h);
        self.across_seams.tune(1, particles, triangles, settings, h);
    }
}

impl Batch {
    /// Sorts the bundles into waves that share no block, so that the processor never waits for the bundle before.
    /// Each block still meets its bundles in the same order, so the result is that of the plain sweep.
    fn interleave(&mut self, blocks: usize) {
        let mut last_wave = vec![0; blocks];
        let mut waves: Vec<(u32, Bundle)> = Vec::with_capacity(self.bundles.len());
        for &bundle in &self.bundles {
            let (a, b) = (bundle.a as usize, bundle.b as usize);
            let wave = last_wave[a].max(last_wave[b]) + 1;
            (last_wave[a], last_wave[b]) = (wave, wave);
            waves.push((wave, bundle));
        }
        waves.sort_by_key(|&(wave, _)| wave);
        self.bundles = waves.into_iter().map(|(_, bundle)| bundle).collect();
    }

    fn tune(&mut self, shift: usize, particles: &Particles, triangles: &Triangles, settings: &ClothSettings, h: f64) {
        let (layout, strip) = (&settings.layout, particles.strip);
        self.gains.clear();
        self.elasticities.clear();
        for bundle in &mut self.bundles {
            let (a, b, family) = (bundle.a as usize, bundle.b as usize, bundle.family);
            let row = a / strip - family.ends()[0].0;
            let (mut gain, mut elasticity) = (Floats::default(), Elasticity::default());
            bundle.rest_length = (family.span() * layout.spacing()) as f32;
            bundle.is_anchored = false;
            for lane in 0..LANES - shift {
                let column = lane * strip + a % strip;
                let width = triangles.width(family, row, column);
                let (w_a, w_b) = (particles.inverse_mass[a].0[lane], particles.inverse_mass[b].0[lane + shift]);
                if width == 0.0 || w_a + w_b == 0.0 {
                    continue;
                }
                let spring = Spring::new(&settings.fabric, layout, family, (row, column), width);
                let compliance = (spring.compliance / (h * h)) as f32;
                gain.0[lane] = (w_a + w_b + compliance).recip();
                elasticity.compliance.0[lane] = compliance;
                elasticity.buckling.0[lane] = (spring.buckling_force * h * h) as f32;
                bundle.is_anchored |= w_a == 0.0 || w_b == 0.0;
            }
            self.gains.push(gain);
            if !settings.fabric.is_rigid() {
                self.elasticities.push(elasticity);
            }
        }
    }
}
