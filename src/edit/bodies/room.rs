//! Where copies have room.

use bevy::{math::DVec2, prelude::*};

use super::{
    geometry::{bounds, boxes_meet, overlap},
    group::Group,
};
use crate::physics::{
    bodies::{Body, Environment},
    census,
};

/// Room is looked for within so many of the group's widths.
const FARTHEST: i32 = 30;
/// Bodies that overlap by less than this share of the smaller one only touch.
const TOUCHING: f64 = 0.01;
const BISECTIONS: usize = 50;

impl Group {
    /// The shift nearest to the `wanted` one, in whole steps of a grid, at which a copy is inside the walls and on top of
    /// nothing.
    pub(crate) fn free_shift(&self, world: &World, wanted: DVec2, grid: f64) -> Option<DVec2> {
        let pitch = ((self.bounds[1] - self.bounds[0]) / grid + 0.5).ceil() * grid;
        let ways = [[1, 0], [-1, 0], [0, 1], [1, 1], [-1, 1], [0, -1]].map(IVec2::from);
        let shifts = (1..=FARTHEST).flat_map(|count| ways.map(|way| (way * count).as_dvec2() * pitch));
        // Tracks and labels are in nobody's way, but a copy should not hide its original.
        let first = Some(DVec2::ZERO).filter(|_| !self.bodies.is_empty() || wanted != DVec2::ZERO);
        first.into_iter().chain(shifts).map(|shift| wanted + shift).find(|shift| self.fits(world, *shift))
    }

    fn fits(&self, world: &World, shift: DVec2) -> bool {
        let [min, max] = self.bounds.map(|corner| corner + shift);
        let is_inside = |body: &Body| {
            let (walls, give) = (world.resource::<Environment>().walls, TOUCHING * body.shape.bounding_radius());
            walls.is_none_or(|walls| {
                bounds(body).iter().all(|corner| corner.clamp(walls.min, walls.max).distance(*corner) <= give)
            })
        };
        let others = census::each::<Body>(world).map(|(_, body)| (bounds(body), body));
        let others: Vec<_> = others.filter(|(corners, _)| boxes_meet(*corners, [min, max])).collect();
        self.bodies().all(|(_, parts)| {
            let copy = shifted(&parts.body, shift);
            let (corners, size) = (bounds(&copy), copy.shape.bounding_radius());
            let is_under = |(around, other): &([DVec2; 2], &Body)| {
                boxes_meet(corners, *around)
                    && overlap(&copy, other) > TOUCHING * size.min(other.shape.bounding_radius())
            };
            (parts.is_static || is_inside(&copy)) && !others.iter().any(is_under)
        })
    }

    /// How far along an axis a copy must go to just touch the group.
    pub(crate) fn pitch(&self, direction: DVec2) -> f64 {
        let width = (self.bounds[1] - self.bounds[0]).dot(direction).abs();
        let [(.., parts)] = &self.bodies[..] else { return width };
        let meets = |way: f64| overlap(&parts.body, &shifted(&parts.body, way * direction)) > 0.0;
        // A slanted body comes nearer to its copy than their boxes do.
        let (mut near, mut far) = (0.0, width);
        for _ in (0..BISECTIONS).take_while(|_| !meets(width * (1.0 - 1e-9))) {
            let middle = f64::midpoint(near, far);
            if meets(middle) { near = middle } else { far = middle }
        }
        far
    }
}

fn shifted(body: &Body, shift: DVec2) -> Body {
    Body { position: body.position + shift, ..body.clone() }
}
