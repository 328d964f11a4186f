//! The square handles that resize a selection.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::Pos2;

use super::{adjust, gesture::Gesture, pointer::CanvasPointer};
use crate::{
    edit::bodies::{Mapping, Reshape, enclose},
    physics::bodies::Shape,
    text::{digits, scaled, t},
    ui::bodies::actions,
    view::View2d,
};

/// In points: how far a handle is outside the box, the least side that has room for the corners' handles, and the
/// smallest size.
const OFFSET: f64 = 6.0;
const ROOMY: f64 = 26.0;
const SMALLEST: f64 = 4.0;

/// The box around the selection. A single box or polygon has it along its own sides, and can be stretched.
struct Cage {
    middle: DVec2,
    size: DVec2,
    angle: f64,
    keeps_proportions: bool,
}

impl Cage {
    fn of(world: &World) -> Option<Self> {
        let mut bodies = actions::selected_bodies(world).map(|(.., body)| body);
        let single = bodies.next().filter(|_| bodies.next().is_none());
        if let Some((body, [min, max])) =
            single.and_then(|body| Some((body, enclose(body.shape.corners().into_iter())?)))
        {
            return Some(Self {
                middle: body.to_world(min.midpoint(max)),
                size: max - min,
                angle: body.angle,
                keeps_proportions: false,
            });
        }
        let [min, max] = actions::selection_bounds(world)?;
        Some(Self { middle: min.midpoint(max), size: max - min, angle: 0.0, keeps_proportions: true })
    }

    fn point(&self, local: DVec2) -> DVec2 {
        self.middle + DVec2::from_angle(self.angle).rotate(local)
    }
}

/// Each handle's place, and the side or corner that it is on, such as (1, 0) for the right side.
pub(super) fn grips(world: &World) -> Vec<(Pos2, DVec2)> {
    let (Some(cage), view) = (Cage::of(world), world.resource::<View2d>()) else { return Vec::new() };
    let has_corners = cage.keeps_proportions || cage.size.min_element() * view.scale() > ROOMY;
    let sides = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
    let corners = sides.map(|side| side + side.perp()).into_iter().filter(|_| has_corners);
    let all = sides.into_iter().filter(|_| !cage.keeps_proportions).chain(corners);
    all.map(|side| (view.to_screen(cage.point(side * (cage.size / 2.0 + OFFSET / view.scale()))), side)).collect()
}

/// The opposite side stays where it is. A ball that is linked to something keeps its centre instead.
pub(super) fn begin(pointer: &mut CanvasPointer, side: DVec2) -> Option<Box<dyn Gesture>> {
    let (cage, group, pressed_at) = (Cage::of(pointer.world)?, actions::bare_selection(pointer.world)?, pointer.point);
    let ball = group.lone_body().map(|(_, body)| body).filter(|body| matches!(body.shape, Shape::Circle(_))).cloned();
    let keeps_centre = ball.is_some() && group.has_links();
    let pivot = if keeps_centre { cage.middle } else { cage.point(-side * cage.size / 2.0) };
    Some(adjust::begin(pointer, move |pointer| {
        let growth = DVec2::from_angle(-cage.angle).rotate(pointer.point - pressed_at)
            * side
            * if keeps_centre { 2.0 } else { 1.0 };
        let allowed = |size: DVec2| pointer.snap(size).max(cage.size.min(DVec2::splat(pointer.metres(SMALLEST))));
        let scale = match cage.keeps_proportions {
            true => DVec2::splat(
                allowed(cage.size * (1.0 + growth.dot(cage.size) / cage.size.length_squared())).max_element()
                    / cage.size.max_element(),
            ),
            false => DVec2::select(side.cmpeq(DVec2::ZERO), DVec2::ONE, allowed(cage.size + growth) / cage.size),
        };
        pointer.push(Reshape(group.clone(), Mapping::scaling(pivot, scale, cage.angle)));
        let size = cage.size * scale;
        match ball {
            Some(_) => t!("drag-radius", radius = scaled(size.x / 2.0, "m")),
            None => t!("drag-box-size", width = digits(size.x, 4), height = digits(size.y, 4)),
        }
    }))
}
