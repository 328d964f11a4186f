//! The last word on obstacles: no triangle passes into one, however thin that is and however hard the cloth pulls.
//!
//! A triangle that is clear of a convex solid has a plane between them. While all three corners stay on their side of
//! it, so does the whole triangle. Contacts normally see to that, and then the guard does nothing.

use bevy::prelude::*;

use super::{Solid, lanes::Slots, particles::Particles};

/// A corner that comes nearer to the plane than the first share of the clearance is lifted. If other planes then still
/// push it within the second, it is held back on its way.
pub(super) const NEAREST: [f32; 2] = [0.5, 0.25];

#[derive(Default)]
pub(super) struct Guard(Vec<Limit>);

/// How far a vertex may travel against a normal: before it is lifted, and at most.
struct Limit {
    slot: usize,
    normal: Vec3,
    room: [f32; 2],
}

impl Guard {
    /// For a triangle near a solid. `normals` lead from the solid to its corners.
    pub(super) fn watch(
        &mut self,
        particles: &Particles,
        slots: [usize; 3],
        normals: [Vec3; 3],
        solid: &Solid,
        clearance: f32,
    ) {
        let corners = slots.map(|slot| particles.previous.at(slot));
        let (normal, gap) = widest_gap(solid, corners, normals);
        if gap <= 0.0 {
            return;
        }
        for (slot, corner) in slots.into_iter().zip(corners).filter(|(slot, _)| particles.inverse_mass.at(*slot) > 0.0)
        {
            let height = solid.height_above(normal, corner);
            self.0.push(Limit { slot, normal, room: NEAREST.map(|share| height - gap.min(share * clearance)) });
        }
    }

    pub(super) fn enforce(&mut self, particles: &mut Particles) {
        for &Limit { slot, normal, room } in &self.0 {
            let depth = -particles.travel(slot).dot(normal) - room[0];
            if depth > 0.0 {
                particles.shift(slot, normal * depth);
            }
        }
        // Its start keeps to every limit, so shortening its way breaks none.
        for Limit { slot, normal, room } in self.0.drain(..) {
            let travel = particles.travel(slot);
            if -travel.dot(normal) > room[1] {
                particles.position.set(slot, particles.previous.at(slot) + travel * (room[1] / -travel.dot(normal)));
            }
        }
    }
}

/// The best of the separating axes, and the gap along it. That is positive unless the two overlap.
fn widest_gap(solid: &Solid, corners: [Vec3; 3], normals: [Vec3; 3]) -> (Vec3, f32) {
    let mut best = (Vec3::Z, f32::MIN);
    let mut try_axis = |axis: Vec3| {
        for normal in axis.try_normalize().into_iter().flat_map(|normal| [normal, -normal]) {
            let gap = corners.into_iter().map(|corner| solid.height_above(normal, corner)).fold(f32::MAX, f32::min);
            best = if gap > best.1 { (normal, gap) } else { best };
        }
    };
    let [a, b, c] = corners;
    try_axis((b - a).cross(c - a));
    normals.into_iter().for_each(&mut try_axis);
    for ((start, edge), axis) in [(a, b - a), (b, c - b), (c, a - c)].into_iter().zip(Vec3::AXES) {
        if let Solid::Sphere { centre, .. } = solid {
            try_axis((start - centre.as_vec3()).reject_from(edge));
        } else {
            [axis, edge.cross(Vec3::X), edge.cross(Vec3::Y), edge.cross(Vec3::Z)].into_iter().for_each(&mut try_axis);
        }
    }
    best
}
