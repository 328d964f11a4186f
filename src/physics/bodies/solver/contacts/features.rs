//! The face and the points of a contact with a polygon, kept in the bodies' own frames so that they serve for as long
//! as the bodies barely move against each other.

use bevy::math::DVec2;
use fearless_simd::prelude::*;

use super::{
    batch::ContactContext,
    lanes::{Float, Lanes, Vector, VectorLanes},
};
use crate::physics::bodies::{
    geometry::{Manifold, unrotate},
    tolerance::{GRAZE, SLOP},
};

/// A face and its points are found anew after this much relative motion, as a fraction of the size.
const FACE_LIFE: f64 = 0.01;
/// The same in a crush.
const CRUSHED_LIFE: f64 = 0.05;
/// The same for a disc on a corner, whose normal turns as it goes.
const CORNER_LIFE: f64 = SLOP / 10.0;

/// The first body is the reference, which has the face; the second one has the points.
#[derive(Clone, Default)]
pub struct Features {
    /// From the first body's origin to the second one's.
    pub origins: VectorLanes,
    /// In the first body's frame, with the face's distance from its centre.
    pub normal: VectorLanes,
    pub height: Lanes,
    /// In the second body's frame.
    pub points: [VectorLanes; 2],
    pub count: Lanes,
    pub radius: Lanes,
    pub bend: Lanes,
    pub separation: Lanes,
    /// How far the outlines move against each other for each radian of relative turning.
    pub swing: Lanes,
    /// The second body's pose in the first one's frame when these were found.
    position: VectorLanes,
    rotation: VectorLanes,
    pub life: Lanes,
}

impl Features {
    /// Finds the features of a pair halfway through the substep.
    pub fn find(&mut self, lane: usize, slots: [u32; 2], context: &ContactContext, is_crushed: bool) -> Manifold {
        let properties = context.properties_of(slots);
        let size = properties[0].size.min(properties[1].size);
        let halfway = |slot: usize, properties| {
            context.fat_aabbs[slot].placed(properties, &context.motions[slot].coasted(context.h / 2.0))
        };
        let mut shapes = [halfway(slots[0] as usize, properties[0]), halfway(slots[1] as usize, properties[1])];
        let manifold = Manifold::between(shapes[0], shapes[1], size);

        // A platform's centre may be too far away for `f32`, and any fixed point serves as well.
        let mut origins = context.origins_of(slots);
        if properties[0].is_static() {
            (origins[0], shapes[0].position) = (origins[1], origins[1]);
        }
        let ([from, to], [reference, incident]) = (manifold.roles(origins), manifold.roles(shapes));
        self.origins.set_lane(lane, to - from);
        self.normal.set_lane(lane, unrotate(reference.rotation, manifold.normal));
        self.height[lane] = manifold.normal.dot(manifold.plane - reference.position) as f32;
        for (points, point) in self.points.iter_mut().zip(manifold.points) {
            points.set_lane(lane, if manifold.count > 0 { incident.to_local(point) } else { DVec2::ZERO });
        }
        self.count[lane] = manifold.count as f32;
        self.radius[lane] = manifold.radius as f32;
        self.bend[lane] = manifold.bend as f32;
        self.separation[lane] = manifold.separation as f32;
        self.swing[lane] = properties[0].swing.max(properties[1].swing) as f32;
        self.position.set_lane(lane, reference.to_local(incident.position));
        self.rotation.set_lane(lane, unrotate(reference.rotation, incident.rotation));
        let life = match manifold {
            Manifold { bend: 0.0, .. } if is_crushed => CRUSHED_LIFE,
            Manifold { count: 0, .. } => GRAZE,
            Manifold { bend: 0.0, .. } => FACE_LIFE,
            _ => CORNER_LIFE,
        };
        self.life[lane] = (life * size).max(manifold.separation / 2.0) as f32;
        manifold
    }

    /// How far the outlines may have moved against each other since then.
    #[inline(always)]
    pub fn drift<S: Simd>(&self, simd: S, moved: Vector<S>, [reference, incident]: [Vector<S>; 2]) -> Float<S> {
        let moved = reference.unrotate(self.origins.get(simd) + moved) - self.position.get(simd);
        let turned = reference.unrotate(incident) - self.rotation.get(simd);
        moved.length_bound() + turned.length_bound() * self.swing.get(simd)
    }
}
