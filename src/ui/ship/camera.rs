//! What the view shows: the whole course, or the ship that it follows.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{PointerButton, Response};

use super::{banner, instruments};
use crate::{
    physics::ship::{Flight, Goal},
    text::t,
    ui::{keys::Shortcut, navigate},
    view::{Canvas, View2d, ship::Shown},
};

pub(super) const FOLLOW: Shortcut = Shortcut::new(KeyCode::KeyC, t!("ship-follow"));

/// A ship that has no course is shown with this many bases around it.
const ROOM_AROUND_SHIP: f64 = 2.4;

pub(super) fn follow_input(response: &Response, world: &mut World) {
    let is_dragged = response.dragged() && response.drag_delta().length() > 0.0;
    let mut shown = world.resource_mut::<Shown>();
    shown.follow = (shown.follow ^ FOLLOW.pressed(&response.ctx)) && !is_dragged;
    let anchor = response.hover_pos().filter(|_| !shown.follow).unwrap_or(response.rect.center());
    let mut view = world.resource_mut::<View2d>();
    // The frame itself pans for the middle button.
    if is_dragged && !response.dragged_by(PointerButton::Middle) {
        view.pan(response.drag_delta());
    }
    let notches = navigate::wheel(response);
    if notches != 0.0 {
        view.zoom_at(anchor, navigate::ZOOM_PER_NOTCH.powf(notches));
    }
}

/// Shows the whole course if there is one, and otherwise follows the ship.
pub(in crate::ui) fn fit(world: &mut World) {
    let Some(Flight { ship, goal, space, .. }) = Flight::gather(world) else { return };
    let around = |centre: DVec2, reach: f64| [centre - reach, centre + reach];
    let mut points = around(ship.position, ROOM_AROUND_SHIP * ship.base).to_vec();
    match &goal {
        Goal::Gates(gates) => {
            points.extend(gates.iter().flat_map(|gate| gate.posts).flat_map(|post| around(post, ship.base)))
        }
        Goal::Land(pad) => points.extend(around(pad.position, 0.6 * pad.width)),
        _ => {}
    }
    if let Some(planet) = space.planet {
        let band = if let Goal::Orbit { highest, .. } = goal { highest } else { planet.radius };
        let farthest = planet.orbit_of(&ship).apoapsis.unwrap_or(0.0).max(band);
        points.extend(around(planet.position, 1.05 * farthest));
    }
    let follow = goal == Goal::None && space.planet.is_none();
    world.resource_mut::<Shown>().follow = follow;
    let corner = |pick: fn(DVec2, DVec2) -> DVec2| points.iter().copied().fold(ship.position, pick);
    let (mut min, mut max) = (corner(DVec2::min), corner(DVec2::max));
    if !follow {
        // The course keeps clear of the instruments at the right and of the goal's banner below.
        let canvas = world.resource::<Canvas>().rect;
        let share = |covered: f32, room: f32| f64::from(covered / (room - covered).max(covered));
        max.x += (max.x - min.x) * share(instruments::ROOM, canvas.width());
        min.y -= (max.y - min.y) * share(banner::HEIGHT, canvas.height());
    }
    world.resource_mut::<View2d>().fit(min, max);
}
