//! Keeps the cloth out of obstacles, with Coulomb friction.
//!
//! A point must stay on its side of the plane that touches the obstacle nearest to where the point began the
//! substep. Every obstacle is convex, so nothing passes through one at any speed.

use bevy::prelude::*;

use super::{
    ClothSettings, Obstacle, Solid, Triangles,
    guard::{Guard, NEAREST},
    lanes::Slots,
    obstacle::Separation,
    particles::Particles,
};

/// How fast cloth that finds itself inside something comes out, in m/s.
pub(super) const PARTING_SPEED: f32 = 1.0;
/// Halvings in the search for a mesh edge's nearest point to a box: to a five-hundredth of the edge.
const BISECTIONS: usize = 8;
/// Triangles further than this from a solid, in cells, are not searched. It allows for stretch.
const SEARCH_REACH: f32 = 3.0;

#[derive(Default)]
pub(super) struct Contacts {
    /// Of each vertex from the obstacle in hand, by index.
    separations: Vec<Separation>,
    guard: Guard,
}

/// One obstacle during one substep.
struct Barrier<'a> {
    obstacle: &'a Obstacle,
    clearance: f32,
    h: f32,
}

impl Contacts {
    pub(super) fn resolve(
        &mut self,
        particles: &mut Particles,
        triangles: &Triangles,
        settings: &ClothSettings,
        h: f32,
    ) {
        self.separations.resize(particles.slots.len(), Separation::default());
        for obstacle in &settings.obstacles {
            let barrier = Barrier { obstacle, clearance: clearance(obstacle, settings) as f32, h };
            for (index, separation) in self.separations.iter_mut().enumerate() {
                let slot = particles.slots[index];
                *separation = obstacle.solid.separation(particles.previous.at(slot));
                barrier.push_out(particles, [(slot, 1.0)], *separation);
            }
            if !matches!(obstacle.solid, Solid::Floor { .. }) {
                self.resolve_triangles(particles, triangles, settings, &barrier);
            }
        }
        self.guard.enforce(particles);
    }

    /// What the vertices miss: an edge or a corner between them, or a solid that is thinner than a cell.
    fn resolve_triangles(
        &mut self,
        particles: &mut Particles,
        triangles: &Triangles,
        settings: &ClothSettings,
        barrier: &Barrier,
    ) {
        let (solid, clearance) = (&barrier.obstacle.solid, settings.clearance as f32);
        let fastest = particles.slots.iter().map(|slot| particles.travel(*slot).length_squared()).fold(0.0, f32::max);
        let reach = barrier.clearance + SEARCH_REACH * settings.layout.spacing() as f32 + fastest.sqrt();
        if self.separations.iter().all(|separation| separation.distance >= reach) {
            return;
        }
        // A sphere's larger clearance does the contacts' work, and leaves only the guard's.
        let margin = if matches!(solid, Solid::Sphere { .. }) { NEAREST[0] * clearance } else { clearance };
        let is_near = |[a, b, c]: [usize; 3]| {
            let distance = |index: usize| self.separations[index].distance;
            distance(a).min(distance(b)).min(distance(c)) < reach
        };
        for (_, corners) in triangles.iter().filter(|(_, corners)| is_near(*corners)) {
            let (slots, normals) =
                (corners.map(|it| particles.slots[it]), corners.map(|it| self.separations[it].normal));
            if normals[0] == normals[1] && normals[1] == normals[2] {
                continue;
            }
            let normal = (normals[0] + normals[1] + normals[2]).normalize_or(normals[0]);
            let lowest =
                |slot: usize| normal.dot(particles.previous.at(slot)).min(normal.dot(particles.position.at(slot)));
            let lowest = lowest(slots[0]).min(lowest(slots[1])).min(lowest(slots[2]));
            if solid.height_above(normal, normal * lowest) > margin {
                continue;
            }
            self.guard.watch(particles, slots, normals, solid, clearance);
            if let Solid::Box { centre, size } = solid {
                barrier.lift_off_edges(particles, slots, normals);
                barrier.lift_off_corner(particles, slots, centre.as_vec3(), size.as_vec3());
            }
        }
    }
}

/// A flat triangle cuts into a sphere between its corners, so they stay that much further out.
fn clearance(obstacle: &Obstacle, settings: &ClothSettings) -> f64 {
    let Solid::Sphere { radius, .. } = obstacle.solid else { return settings.clearance };
    ((radius + settings.clearance).powi(2) + settings.layout.spacing().powi(2) / 2.0).sqrt() - radius
}

/// The shift that undoes the sliding in `travel`, but no more of it than `grip`: μ times the push along the normal.
#[inline(always)]
pub(super) fn friction(normal: Vec3A, travel: Vec3A, grip: f32) -> Vec3A {
    let slide = travel.reject_from_normalized(normal);
    let slid = slide.length();
    if slid <= grip { -slide } else { slide * (-grip / slid) }
}

impl Barrier<'_> {
    /// Resolves the contact of the point that is this weighted mean of vertices.
    #[inline(always)]
    fn push_out<const N: usize>(&self, particles: &mut Particles, point: [(usize, f32); N], start: Separation) {
        let travel: Vec3 = point.iter().map(|&(slot, weight)| particles.travel(slot) * weight).sum();
        let gap = (start.distance - self.clearance).max(-PARTING_SPEED * self.h);
        let depth = -travel.dot(start.normal) - gap;
        if depth <= 0.0 {
            return;
        }
        // A point next to a pin would lever its free end far away, so the pin counts as yielding too.
        let lightest = point.iter().map(|&(slot, _)| particles.inverse_mass.at(slot)).fold(0.0, f32::max);
        if lightest > 0.0 {
            let yielding = lightest * point.iter().map(|(_, weight)| weight * weight).sum::<f32>();
            let grip = self.obstacle.friction as f32 * depth;
            let push =
                (start.normal * depth + Vec3::from(friction(start.normal.into(), travel.into(), grip))) / yielding;
            for (slot, weight) in point {
                particles.push(slot, push * weight);
            }
        }
    }

    /// A box's edge can cut a triangle's edge between two vertices that are both clear of it.
    fn lift_off_edges(&self, particles: &mut Particles, slots: [usize; 3], normals: [Vec3; 3]) {
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            let start = particles.previous.at(slots[from]);
            let span = particles.previous.at(slots[to]) - start;
            if normals[from].dot(span) >= 0.0 || normals[to].dot(span) <= 0.0 {
                continue;
            }
            // The distance to a convex solid has one minimum along a line.
            let separation_at = |t: f32| self.obstacle.solid.separation(start + span * t);
            let (mut t, mut stride) = (0.5, 0.25);
            for _ in 0..BISECTIONS {
                t -= f32::copysign(stride, separation_at(t).normal.dot(span));
                stride /= 2.0;
            }
            let nearest = separation_at(t);
            let normal = nearest.normal.reject_from(span).normalize_or(nearest.normal);
            self.push_out(particles, [(slots[from], 1.0 - t), (slots[to], t)], Separation { normal, ..nearest });
        }
    }

    /// A box's corner can pierce the middle of a triangle.
    fn lift_off_corner(&self, particles: &mut Particles, slots: [usize; 3], centre: Vec3, size: Vec3) {
        let [a, b, c] = slots.map(|slot| particles.previous.at(slot));
        let normal = (b - a).cross(c - a);
        let corner = centre + (size / 2.0).copysign(normal * normal.dot(a - centre));
        let weight = |from: Vec3, to: Vec3| (from - corner).cross(to - corner).dot(normal) / normal.length_squared();
        let weights = [weight(b, c), weight(c, a), weight(a, b)];
        if weights.iter().all(|&weight| weight >= 0.0) {
            let nearest = self.obstacle.solid.separation(a * weights[0] + b * weights[1] + c * weights[2]);
            self.push_out(particles, [0, 1, 2].map(|corner| (slots[corner], weights[corner])), nearest);
        }
    }
}
