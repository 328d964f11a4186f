//! Solves every thread of the weave from end to end: all rows, and then all columns.
//!
//! A Gauss-Seidel pass carries a load only a few cells, so a fine mesh would stretch like rubber. But along one thread the
//! links' equations are tridiagonal, and Thomas's algorithm solves those exactly in one sweep each way. With the pull P
//! and the direction n of each link, and C as in [`projection`](super::projection):
//!
//! ```text
//! (w_a + w_b + α̃)·P − w_a·(n·n₋)·P₋ − w_b·(n·n₊)·P₊ = C
//! ```
//!
//! A taut thread also resists being moved sideways, with a stiffness P/length. A second such system takes that in
//! implicitly; without it a hard pull would flip the thread from one zigzag to the other.

use fearless_simd::{f32x8, prelude::*};

use super::{
    ClothSettings, Triangles,
    lanes::{Floats, LANES, Slots, Vectors, Wide, transposed},
    particles::Particles,
    spring,
    triangles::Family,
};
use crate::physics::workers::{PerTile, Tiling, Workers};

/// α̃ is at least this share of w_a + w_b. A rigid thread that is straight between two pins would have no solution.
const LEAST_COMPLIANCE: f32 = 1e-4;

/// The rows and the columns.
#[derive(Default)]
pub(super) struct Threads([Vec<Part>; 2]);

/// What one worker solves.
struct Part {
    ribbons: Vec<Ribbon>,
    sweep: Vec<Link>,
}

/// Eight threads side by side: eight rows from this one on, or the columns of this block of each row.
struct Ribbon {
    first: usize,
    nodes: Vec<Node>,
}

/// A vertex of each, and the link to the next.
#[derive(Clone, Copy, Default)]
struct Node {
    inverse_mass: Floats,
    /// w_a + w_b + α̃, or zero where there is no link.
    yielding: Floats,
    /// What the threads give the vertex: force × h².
    impulse: Vectors,
    /// The link's u, as the passes count it.
    push: Floats,
}

/// Working memory for a [`Node`].
#[derive(Clone, Copy, Default)]
struct Link {
    start: Vectors,
    /// How far the vertex moves in this substep.
    travel: Vectors,
    direction: Vectors,
    per_length: Floats,
    /// The entry that couples it to the link before, and one over its own pivot.
    coupling: Floats,
    per_pivot: Floats,
    pull: Floats,
    /// The impulse across it.
    sideways: Vectors,
}

impl Threads {
    /// To be called whenever a mass, the fabric, the substep `h` or the triangles change.
    pub(super) fn tune(&mut self, particles: &Particles, triangles: &Triangles, settings: &ClothSettings, h: f64) {
        let (side, strip) = (settings.layout.side(), particles.strip);
        let inverse_mass = |(row, column): (usize, usize)| match row.max(column) < side {
            true => particles.inverse_mass.at(particles.slots[settings.layout.index(row, column)]),
            false => 0.0,
        };
        let ribbon = |family: Family, first: usize| {
            let origin = |along, lane| {
                if family == Family::AlongRow { (first + lane, along) } else { (along, lane * strip + first) }
            };
            let yielding = |along: usize, lane: usize| {
                let (at, ends) =
                    (origin(along, lane), inverse_mass(origin(along, lane)) + inverse_mass(origin(along + 1, lane)));
                let width = triangles.width(family, at.0, at.1);
                let compliance = || (spring::compliance(settings, family, at, width) / (h * h)) as f32;
                if width == 0.0 || ends == 0.0 { 0.0 } else { ends + compliance().max(LEAST_COMPLIANCE * ends) }
            };
            let node = |along| Node {
                inverse_mass: Floats(std::array::from_fn(|lane| inverse_mass(origin(along, lane)))),
                yielding: Floats(std::array::from_fn(|lane| yielding(along, lane))),
                ..Node::default()
            };
            // One more without a mass or a link ends the sweeps.
            Ribbon { first, nodes: (0..=side).map(node).collect() }
        };
        self.0 = [(Family::AlongRow, LANES, side), (Family::AlongColumn, 1, strip)].map(|(family, stride, end)| {
            let firsts: Vec<usize> = (0..end).step_by(stride).filter(|_| !settings.is_solved_classically()).collect();
            let part = |firsts: &[usize]| Part {
                ribbons: firsts.iter().map(|first| ribbon(family, *first)).collect(),
                sweep: vec![Link::default(); (LANES * strip).max(side) + 1],
            };
            firsts.chunks(firsts.len().div_ceil(particles.bands).max(1)).map(part).collect()
        });
    }

    /// Leaves each structural link's u in the particles, for the passes to go on from.
    #[inline(always)]
    pub(super) fn project<S: Simd>(&mut self, simd: S, particles: &mut Particles, rest_length: f32, workers: Workers) {
        for (family, parts) in self.0.iter_mut().enumerate() {
            let (is_row, bodies) = (family == 0, &*particles);
            Tiling { workers, tiles: parts.len(), tile_size: 0 }.each(PerTile(parts), |_, PerTile(part)| {
                let Part { ribbons, sweep } = &mut part[0];
                simd.vectorize(
                    #[inline(always)]
                    || {
                        for ribbon in ribbons {
                            ribbon.read(simd, bodies, is_row, sweep);
                            find_pulls(simd, &mut ribbon.nodes, sweep, rest_length);
                            find_impulses(simd, &mut ribbon.nodes, sweep);
                        }
                    },
                );
            });
            for ribbon in parts.iter().flat_map(|part| &part.ribbons) {
                ribbon.write(simd, particles, is_row);
            }
        }
    }
}

impl Ribbon {
    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, particles: &Particles, is_row: bool, sweep: &mut [Link]) {
        let (strip, side) = (particles.strip, self.nodes.len() - 1);
        if is_row {
            for block in 0..strip {
                let of_row = |lane: usize| (self.first + lane).min(side - 1) * strip + block;
                let starts = Vectors::transposed(simd, std::array::from_fn(|lane| &particles.previous[of_row(lane)]));
                let ends = Vectors::transposed(simd, std::array::from_fn(|lane| &particles.position[of_row(lane)]));
                for lane in 0..LANES {
                    let link = &mut sweep[lane * strip + block];
                    link.start.store(starts[lane]);
                    link.travel.store(ends[lane] - starts[lane]);
                }
            }
        } else {
            for (link, block) in sweep[..side].iter_mut().zip((self.first..).step_by(strip)) {
                link.start = particles.previous[block];
                link.travel.store(particles.position[block].load(simd) - link.start.load(simd));
            }
        }
    }

    #[inline(always)]
    fn write<S: Simd>(&self, simd: S, particles: &mut Particles, is_row: bool) {
        let (strip, side) = (particles.strip, self.nodes.len() - 1);
        if is_row {
            for block in 0..strip {
                let nodes: [&Node; LANES] = std::array::from_fn(|lane| &self.nodes[(lane * strip + block).min(side)]);
                let impulses = Vectors::transposed(simd, nodes.map(|node| &node.impulse));
                let pushes = transposed(simd, nodes.map(|node| &node.push));
                for lane in 0..LANES.min(side - self.first) {
                    particles.pull_on((self.first + lane) * strip + block, impulses[lane], 0, pushes[lane]);
                }
            }
        } else {
            for (node, block) in self.nodes[..side].iter().zip((self.first..).step_by(strip)) {
                particles.pull_on(block, node.impulse.load(simd), 1, node.push.load(simd));
            }
        }
    }
}

/// The links keep the directions that they had when the substep began. None pushes: a thread would buckle.
#[inline(always)]
fn find_pulls<S: Simd>(simd: S, nodes: &mut [Node], sweep: &mut [Link], rest_length: f32) {
    let (zero, links) = (f32x8::splat(simd, 0.0), nodes.len() - 1);
    let sweep = &mut sweep[..=links];
    let (mut direction_before, mut per_pivot, mut excess) = (Wide::zero(simd), zero, zero);
    for index in 0..links {
        let (node, next) = (&nodes[index], &sweep[index + 1]);
        let span = next.start.load(simd) - sweep[index].start.load(simd);
        let spread = next.travel.load(simd) - sweep[index].travel.load(simd);
        let (length, yielding, link) = (span.length(), node.yielding.load(simd), &mut sweep[index]);
        let per_length = 1.0 / length;
        let direction = span * per_length;
        let coupling = node.inverse_mass.load(simd) * direction.dot(direction_before);
        let factor = coupling * per_pivot;
        per_pivot = yielding.simd_gt(zero).select(1.0 / (yielding - factor * coupling), zero);
        excess = (length - rest_length) + direction.dot(spread) + factor * excess;
        link.direction.store(direction);
        link.per_length.store(per_length);
        link.coupling.store(coupling);
        link.per_pivot.store(per_pivot);
        link.pull.store(excess);
        direction_before = direction;
    }
    let mut from_next = zero;
    for (link, node) in sweep[..links].iter_mut().zip(nodes).rev() {
        let pull = ((link.pull.load(simd) + from_next) * link.per_pivot.load(simd)).max(zero);
        from_next = link.coupling.load(simd) * pull;
        link.pull.store(pull);
        node.push.store(-pull * node.yielding.load(simd));
    }
}

/// The impulse V across a link is its stiffness G = P/length times the sideways move between its ends, V included:
/// (w_a + w_b + 1/G)·V − w_a·V₋ − w_b·V₊ = that move without V.
#[inline(always)]
fn find_impulses<S: Simd>(simd: S, nodes: &mut [Node], sweep: &mut [Link]) {
    let (zero, links) = (f32x8::splat(simd, 0.0), nodes.len() - 1);
    let sweep = &mut sweep[..=links];
    sweep[links].pull.store(zero);
    let mut along = sweep[0].direction.load(simd) * sweep[0].pull.load(simd);
    let mut travel = sweep[0].travel.load(simd) + along * nodes[0].inverse_mass.load(simd);
    let (mut per_pivot, mut excess) = (zero, Wide::zero(simd));
    for index in 0..links {
        let (own, other, next) =
            (nodes[index].inverse_mass.load(simd), nodes[index + 1].inverse_mass.load(simd), &sweep[index + 1]);
        let next_along = next.direction.load(simd) * next.pull.load(simd);
        let next_travel = next.travel.load(simd) + (next_along - along) * other;
        let (link, spread, factor) = (&mut sweep[index], next_travel - travel, own * per_pivot);
        let (direction, stiffness) = (link.direction.load(simd), link.pull.load(simd) * link.per_length.load(simd));
        per_pivot = stiffness / (1.0 + stiffness * (own + other - factor * own));
        excess = spread - direction * direction.dot(spread) + excess * factor;
        link.per_pivot.store(per_pivot);
        link.sideways.store(excess);
        (along, travel) = (next_along, next_travel);
    }
    let (mut sideways, mut on_next) = (Wide::zero(simd), Wide::zero(simd));
    for index in (0..links).rev() {
        let (link, next) = (&sweep[index], &mut nodes[index + 1]);
        sideways = (link.sideways.load(simd) + sideways * next.inverse_mass.load(simd)) * link.per_pivot.load(simd);
        let impulse = sideways + link.direction.load(simd) * link.pull.load(simd);
        next.impulse.store(on_next - impulse);
        on_next = impulse;
    }
    nodes[0].impulse.store(on_next);
}
