//! The links in bundles of eight: their order and their coefficients.

use super::{
    ClothSettings, Triangles,
    lanes::{Floats, LANES},
    particles::Particles,
    spring,
    triangles::Family,
};

/// Eight links of one family, from the lanes of block `a` to those of block `b`.
#[derive(Clone)]
pub(super) struct Bundle {
    pub(super) a: u32,
    pub(super) b: u32,
    /// Never zero, even where there is no link: it keeps a divisor from being so.
    pub(super) rest_length: f32,
    /// The least and the greatest u. A link that only pulls or only pushes has zero for one of them.
    pub(super) bounds: [f32; 2],
    /// A bundle without a family only makes up a pair.
    pub(super) family: Option<Family>,
    /// 1/W in kg, if the bundle pulls on a pin, whose load is then recorded.
    pub(super) anchored_gain: Option<Box<Floats>>,
}

/// What a bundle needs beyond plain PBD, in the terms of [`projection`](super::projection).
#[derive(Clone, Copy, Default)]
pub(super) struct Elasticity {
    /// α̃/W.
    pub(super) softness: Floats,
    /// u so far in this substep, in m.
    pub(super) push: Floats,
}

/// Bundles in the order in which they are solved, in pairs that share no vertex.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) bundles: Vec<Bundle>,
    /// −w_a/W and w_b/W: how far each end moves when the link pushes. Zero where there is no link.
    pub(super) shares: Vec<[Floats; 2]>,
    /// Empty if the fabric has no compliance.
    pub(super) elasticities: Vec<Elasticity>,
}

#[derive(Default)]
pub(super) struct Links {
    /// Each has the links within its rows, and counts its blocks from its own first.
    pub(super) bands: Vec<Band>,
    pub(super) blocks_per_band: usize,
    /// The links from one band to the next.
    pub(super) borders: Band,
    families: Vec<Family>,
}

#[derive(Default)]
pub(super) struct Band {
    /// Both ends are in the same lane.
    pub(super) within_strips: Batch,
    /// End `b` is one lane further.
    pub(super) across_seams: Batch,
}

impl Links {
    /// The order depends on the grid's size alone, so that a restored run repeats itself.
    fn new(side: usize, particles: &Particles, families: Vec<Family>) -> Self {
        let (strip, rows_per_band) = (particles.strip, side.div_ceil(particles.bands));
        let (mut bands, mut borders) = (Vec::from_iter((0..particles.bands).map(|_| Band::default())), Band::default());
        for (row, column) in (0..side).flat_map(|row| (0..strip).map(move |column| (row, column))) {
            for &family in &families {
                let [(down_a, _), (down_b, right)] = family.ends();
                let (last_row, band) = (row + down_a.max(down_b), row / rows_per_band);
                if last_row >= side {
                    continue;
                }
                let (band, row) = if last_row / rows_per_band == band {
                    (&mut bands[band], row % rows_per_band)
                } else {
                    (&mut borders, row)
                };
                let a = ((row + down_a) * strip + column) as u32;
                let b = ((row + down_b) * strip + (column + right) % strip) as u32;
                let batch = if column + right < strip { &mut band.within_strips } else { &mut band.across_seams };
                batch.bundles.push(Bundle {
                    a,
                    b,
                    rest_length: 1.0,
                    bounds: [0.0; 2],
                    family: Some(family),
                    anchored_gain: None,
                });
            }
        }
        for band in bands.iter_mut().chain([&mut borders]) {
            band.within_strips.interleave(side * strip);
            band.across_seams.interleave(side * strip);
        }
        Self { bands, blocks_per_band: rows_per_band * strip, borders, families }
    }

    /// To be called whenever a mass, the fabric, the substep `h` or the triangles change.
    pub(super) fn tune(&mut self, particles: &Particles, triangles: &Triangles, settings: &ClothSettings, h: f64) {
        let families =
            Vec::from_iter(Family::ALL.into_iter().filter(|family| spring::acts(settings, *family) != [false; 2]));
        if families != self.families {
            *self = Self::new(settings.layout.side(), particles, families);
        }
        for (band, first) in
            self.bands.iter_mut().zip((0..).step_by(self.blocks_per_band)).chain([(&mut self.borders, 0)])
        {
            band.within_strips.tune((first, 0), particles, triangles, settings, h);
            band.across_seams.tune((first, 1), particles, triangles, settings, h);
        }
    }
}

impl Batch {
    /// Sorts the bundles into waves that share no block, so that the processor never waits for the bundle before.
    /// Each block still meets its bundles in the same order, so the result is that of the plain sweep.
    fn interleave(&mut self, blocks: usize) {
        let mut last_wave = vec![0; blocks];
        let mut waves: Vec<(u32, Bundle)> = Vec::with_capacity(self.bundles.len());
        for bundle in self.bundles.drain(..) {
            let (a, b) = (bundle.a as usize, bundle.b as usize);
            let wave = last_wave[a].max(last_wave[b]) + 1;
            (last_wave[a], last_wave[b]) = (wave, wave);
            waves.push((wave, bundle));
        }
        waves.sort_by_cached_key(|&(wave, _)| wave);
        for pair in waves.chunk_by(|a, b| a.0 == b.0).flat_map(|wave| wave.chunks(2)) {
            let filler = Bundle { family: None, ..pair[0].1.clone() };
            self.bundles.extend([pair[0].1.clone(), pair.get(1).map_or(filler, |(_, second)| second.clone())]);
        }
    }

    fn tune(
        &mut self,
        (first, shift): (usize, usize),
        particles: &Particles,
        triangles: &Triangles,
        settings: &ClothSettings,
        h: f64,
    ) {
        let (layout, strip) = (&settings.layout, particles.strip);
        self.shares.clear();
        self.shares.resize(self.bundles.len(), Default::default());
        self.elasticities.clear();
        self.elasticities
            .resize(if settings.fabric.is_rigid() { 0 } else { self.bundles.len() }, Elasticity::default());
        for (index, bundle) in self.bundles.iter_mut().enumerate() {
            let (a, b, Some(family)) = (first + bundle.a as usize, first + bundle.b as usize, bundle.family) else {
                continue;
            };
            let row = a / strip - family.ends()[0].0;
            let (mut gain, mut is_anchored) = (Floats::default(), false);
            for lane in 0..LANES - shift {
                let column = lane * strip + a % strip;
                let width = triangles.width(family, row, column);
                let (w_a, w_b) = (particles.inverse_mass[a].0[lane], particles.inverse_mass[b].0[lane + shift]);
                if width == 0.0 || w_a + w_b == 0.0 {
                    continue;
                }
                let compliance = (spring::compliance(settings, family, (row, column), width) / (h * h)) as f32;
                let total = w_a + w_b + compliance;
                self.shares[index][0].0[lane] = -w_a / total;
                self.shares[index][1].0[lane] = w_b / total;
                if let Some(elasticity) = self.elasticities.get_mut(index) {
                    elasticity.softness.0[lane] = compliance / total;
                }
                gain.0[lane] = total.recip();
                is_anchored |= w_a == 0.0 || w_b == 0.0;
            }
            bundle.rest_length = (family.span() * layout.spacing()) as f32;
            let [pulls, pushes] = spring::acts(settings, family).map(|acts| if acts { f32::INFINITY } else { 0.0 });
            bundle.bounds = [-pulls, pushes];
            bundle.anchored_gain = is_anchored.then(|| Box::new(gain));
        }
    }
}
