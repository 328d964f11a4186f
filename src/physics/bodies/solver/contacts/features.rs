//! The face and the points of a contact with a polygon, kept in the bodies' own frames so that they serve for as long
//! as the bodies barely move against each other.

use bevy::math::DVec2;
use fearless_simd::prelude::*;

use super::{
    batch::ContactContext,
    boxes::{BoxFeatures, BoxPairs},
};
use crate::physics::{
    bodies::{
        geometry::{Manifold, unrotate},
        solver::lanes::{Float, Lanes, Mask, Vector, VectorLanes},
        store::BodyProperties,
        tolerance::{GRAZE, SLOP},
    },
    prefetch::Ahead,
};

/// A face and its points are found anew after this much relative motion, as a fraction of the size.
const FACE_LIFE: f64 = 0.01;
/// The same in a crush.
const CRUSHED_LIFE: f64 = 0.05;
/// The same for a disc on a corner, whose normal turns as it goes.
const CORNER_LIFE: f64 = SLOP / 10.0;

/// The first body is the reference, which has the face; the second one has the points.
#[derive(Clone, Default)]
#[repr(C)]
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
    /// Zero unless both are moving rectangles.
    half_sizes: [VectorLanes; 2],
}

impl Features {
    /// Without what only finding them needs.
    #[inline(always)]
    pub fn fetch(&self, ahead: Ahead) {
        ahead.fetch_between(self, &self.half_sizes);
    }

    /// Finds the features of a pair halfway through the substep.
    pub fn find(&mut self, lane: usize, slots: [u32; 2], context: &ContactContext, is_crushed: bool) -> Manifold {
        let properties = context.properties_of(slots);
        let size = properties[0].size.min(properties[1].size);
        let halfway = |slot: usize, properties| {
            context.fat_aabbs[slot].placed(properties, &context.motion(slot).coasted(context.h / 2.0))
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
            Manifold { count: 0, .. } | Manifold { count: 1, radius: 0.0, .. } => GRAZE,
            Manifold { bend: 0.0, .. } => FACE_LIFE,
            _ => CORNER_LIFE,
        };
        self.life[lane] = (life * size).max(manifold.separation / 2.0) as f32;
        manifold
    }

    /// Leaves the features of two moving rectangles to be found with those of the other lanes. Returns whether they are such.
    pub fn defer_boxes(&mut self, lane: usize, slots: [u32; 2], context: &ContactContext) -> bool {
        let [a, b] = context.properties_of(slots);
        let half_size = |body: &BodyProperties| body.hull.as_ref().filter(|_| !body.is_static())?.half_size;
        let (Some(of_a), Some(of_b)) = (half_size(a), half_size(b)) else { return false };
        self.half_sizes[0].set_lane(lane, of_a);
        self.half_sizes[1].set_lane(lane, of_b);
        let [from, to] = context.origins_of(slots);
        self.origins.set_lane(lane, to - from);
        (self.swing[lane], self.life[lane]) = (a.swing.max(b.swing) as f32, -1.0);
        true
    }

    #[inline(always)]
    pub fn are_boxes<S: Simd>(&self, simd: S) -> Mask<S> {
        self.half_sizes[0].get(simd).x.simd_gt(0.0)
    }

    #[inline(always)]
    pub fn boxes<S: Simd>(&self, simd: S, moved: Vector<S>, [reference, incident]: [Vector<S>; 2]) -> BoxPairs<S> {
        BoxPairs {
            half_sizes: [self.half_sizes[0].get(simd), self.half_sizes[1].get(simd)],
            position: reference.unrotate(self.origins.get(simd) + moved),
            rotation: reference.unrotate(incident),
        }
    }

    /// Lets the two rectangles exchange their roles in some lanes.
    #[inline(always)]
    pub fn flip<S: Simd>(&mut self, simd: S, lanes: Mask<S>) {
        let [first, second] = &mut self.half_sizes;
        first.swap_where(simd, lanes, second);
        self.origins.negate_where(simd, lanes);
    }

    /// As [`Self::find`], for all the rectangles.
    #[inline(always)]
    pub fn find_of_boxes<S: Simd>(
        &mut self,
        simd: S,
        boxes: &BoxPairs<S>,
        size: Float<S>,
        is_crushed: Mask<S>,
    ) -> BoxFeatures<S> {
        let (lanes, found) = (self.are_boxes(simd), boxes.features(size));
        self.normal.set_where(lanes, found.normal);
        self.height.set_where(lanes, found.height);
        self.points[0].set_where(lanes, found.points[0]);
        self.points[1].set_where(lanes, found.points[1]);
        self.count.set_where(lanes, found.has_points.select(Float::splat(simd, 2.0), Float::splat(simd, 0.0)));
        self.separation.set_where(lanes, found.separation);
        self.position.set_where(lanes, boxes.position);
        self.rotation.set_where(lanes, boxes.rotation);
        let life = found.has_points.select(size * FACE_LIFE as f32, size * GRAZE as f32);
        self.life.set_where(lanes, is_crushed.select(size * CRUSHED_LIFE as f32, life).max(found.separation * 0.5));
        found
    }

    /// How far the outlines may have moved against each other since then.
    #[inline(always)]
    pub fn drift<S: Simd>(&self, simd: S, moved: Vector<S>, rotations: [Vector<S>; 2]) -> Float<S> {
        let now = self.boxes(simd, moved, rotations);
        let (moved, turned) = (now.position - self.position.get(simd), now.rotation - self.rotation.get(simd));
        moved.length_bound() + turned.length_bound() * self.swing.get(simd)
    }
}
