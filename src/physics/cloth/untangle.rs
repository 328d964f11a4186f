//! Parts layers that have passed through each other. They meet along a line, and moving them so that this line gets
//! shorter ends with none. See Volino and Magnenat-Thalmann, *Resolving Surface Collisions through Intersection Contour
//! Minimization* (2006).

use bevy::prelude::*;

use super::{Layout, Triangles, lanes::Slots, neighbours::Neighbours, particles::Particles};
use crate::physics::union_find::UnionFind;

/// Two cells can cross only if their middles are within so many cells, with some stretch allowed for.
const REACH: f32 = 1.6;
/// Cells that are nearer than this in the weave may graze each other in a crumple, and their links part them again.
const NEAREST_IN_WEAVE: usize = 3;
/// How far a crossing is moved in a step, in cells.
const PACE: f32 = 0.25;
/// A straight line from edge to edge cannot get shorter, so every line also drifts outwards with this weight.
const OUTWARDS: f32 = 0.1;

#[derive(Default)]
pub(super) struct Untangler {
    /// By vertex index: it is at a crossing or next to one. Such vertices must not collide, or they could not come back.
    pub(super) is_tangled: Vec<bool>,
    neighbours: Neighbours,
    middles: Vec<Vec3A>,
    cells: Vec<Cell>,
    crossings: Vec<Crossing>,
    /// A *patch* is one layer's vertices along one line.
    groups: UnionFind,
    /// By vertex index.
    patches: Vec<Patch>,
}

/// Where a cell is in the weave, and the box round it in space.
struct Cell {
    place: (usize, usize),
    least: Vec3A,
    most: Vec3A,
}

impl Cell {
    #[inline(always)]
    fn may_cross(&self, other: &Self) -> bool {
        let in_weave = self.place.0.abs_diff(other.place.0).max(self.place.1.abs_diff(other.place.1));
        in_weave >= NEAREST_IN_WEAVE && (self.least.cmple(other.most) & other.least.cmple(self.most)).all()
    }
}

/// An edge of the first triangle passes through the second.
struct Crossing {
    triangles: [[usize; 3]; 2],
    /// Moving the first this way, and the second the other, shortens the line.
    way_out: Vec3,
}

#[derive(Clone, Copy, Default)]
struct Patch {
    /// The sums of the ways out: the vertex's own, and in a root the whole patch's.
    own: Vec3,
    whole: Vec3,
    /// Both layers are in it, as at a fold. Their sum then means nothing.
    is_fold: bool,
}

impl Untangler {
    /// Moves the vertices without giving them velocity.
    pub(super) fn part_layers(&mut self, particles: &mut Particles, triangles: &Triangles, layout: &Layout) {
        self.find_crossings(particles, triangles, layout);
        self.is_tangled.clear();
        self.is_tangled.resize(particles.slots.len(), false);
        if self.crossings.is_empty() {
            return;
        }
        self.sum_over_patches(particles.slots.len());
        for index in (0..particles.slots.len()).filter(|index| self.patches[*index].own != Vec3::ZERO) {
            let (patch, slot) = (self.patches[self.groups.root(index)], particles.slots[index]);
            let way = if patch.is_fold { self.patches[index].own } else { patch.whole }.normalize_or_zero();
            if particles.inverse_mass.at(slot) > 0.0 {
                particles.shift(slot, way * PACE * layout.spacing() as f32);
            }
            let (row, column) = layout.row_and_column(index);
            let around = |line: usize| line.saturating_sub(1)..=(line + 1).min(layout.cells);
            around(row)
                .for_each(|row| around(column).for_each(|column| self.is_tangled[layout.index(row, column)] = true));
        }
    }

    fn find_crossings(&mut self, particles: &Particles, triangles: &Triangles, layout: &Layout) {
        let (cells, side) = (layout.cells, layout.side());
        let at = |index: usize| particles.position.at(particles.slots[index]);
        let halves = |place: (usize, usize)| triangles.of_cell(place);
        let from_middle =
            |index: usize| (Vec2::new((index / side) as f32, (index % side) as f32) - cells as f32 / 2.0).length();
        self.middles.clear();
        self.cells.clear();
        for place in (0..cells).flat_map(|row| (0..cells).map(move |column| (row, column))) {
            let first = layout.index(place.0, place.1);
            let [a, b, c, d] = [first, first + 1, first + side, first + side + 1].map(|index| Vec3A::from(at(index)));
            self.middles.push(a.midpoint(d));
            self.cells.push(Cell { place, least: a.min(b).min(c).min(d), most: a.max(b).max(c).max(d) });
        }
        self.crossings.clear();
        self.neighbours.for_each_pair(&self.middles, REACH * layout.spacing() as f32, |one, other| {
            let (one, other) = (&self.cells[one as usize], &self.cells[other as usize]);
            if !one.may_cross(other) {
                return;
            }
            for triangles in halves(one.place).flat_map(|a| halves(other.place).flat_map(move |b| [[a, b], [b, a]])) {
                let way_out = way_out(triangles[0].map(at), triangles[0].map(from_middle), triangles[1].map(at));
                self.crossings.extend(way_out.map(|way_out| Crossing { triangles, way_out }));
            }
        });
    }

    fn sum_over_patches(&mut self, vertices: usize) {
        let Self { groups, patches, .. } = self;
        groups.reset(vertices);
        patches.clear();
        patches.resize(vertices, Patch::default());
        for [a, b, c] in self.crossings.iter().flat_map(|crossing| crossing.triangles) {
            groups.unite(a, b);
            groups.unite(a, c);
        }
        for &Crossing { triangles, way_out } in &self.crossings {
            let roots = triangles.map(|corners| groups.root(corners[0]));
            for (layer, way) in [way_out, -way_out].into_iter().enumerate() {
                triangles[layer].into_iter().for_each(|corner| patches[corner].own += way);
                patches[roots[layer]].whole += way;
                patches[roots[layer]].is_fold |= roots[0] == roots[1];
            }
        }
    }
}

/// If edges of the first triangle pass through the second: the way for the first that shortens the line where they meet.
/// `radii` say how far its corners are from the middle of the weave, in cells.
fn way_out(own: [Vec3; 3], radii: [f32; 3], [a, b, c]: [Vec3; 3]) -> Option<Vec3> {
    let normal = (b - a).cross(c - a);
    let heights = own.map(|corner| normal.dot(corner - a));
    let of_edge = |(from, to, third): (usize, usize, usize)| {
        if heights[from] * heights[to] >= 0.0 {
            return None;
        }
        let edge = own[to] - own[from];
        let point = own[from] + edge * (heights[from] / (heights[from] - heights[to]));
        let is_inside = [(a, b), (b, c), (c, a)]
            .into_iter()
            .all(|(start, end)| (end - start).cross(point - start).dot(normal) >= 0.0);
        let inwards = (own[third] - own[from]).reject_from(edge);
        let line = normal.cross(edge.cross(inwards)).try_normalize().filter(|_| is_inside)?;
        let line = line * line.dot(inwards).signum();
        // The point slides along the edge as that moves. An edge that lies almost in the plane counts no more than others.
        let gradient = line - normal * (edge.dot(line) / edge.dot(normal));
        let outwards = normal.normalize() * (edge.dot(normal).signum() * (radii[from] - radii[to]));
        Some(gradient / (1.0 + gradient.length_squared()).sqrt() + outwards * OUTWARDS).filter(|it| it.is_finite())
    };
    [(0, 1, 2), (1, 2, 0), (2, 0, 1)].into_iter().filter_map(of_edge).reduce(|one, other| one + other)
}
