//! The ship's panel, keys and camera.

mod design;
mod goal;
mod instruments;
mod pilot;
mod plan;
#[cfg(test)]
mod tests;

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{PointerButton, Response, Ui};

use super::{
    keys::Shortcut,
    navigate,
    widgets::{self, Change, section},
};
use crate::{
    edit::{Edits, ship::ShipEdit},
    physics::ship::{Flight, Goal},
    text::t,
    view::{self, Canvas, View2d, ship::Shown},
};

const FOLLOW: Shortcut = Shortcut::new(KeyCode::KeyC, t!("Camera follows the ship"));

pub(super) const SHORTCUTS: &[Shortcut] = &[
    pilot::LEFT[0],
    pilot::LEFT[1],
    pilot::RIGHT[0],
    pilot::RIGHT[1],
    pilot::BOTH[0],
    pilot::BOTH[1],
    pilot::STOP_SPIN,
    pilot::HOLD_HEADING,
    FOLLOW,
];
pub(super) const POINTER: &[(&str, &str)] = &[("Wheel", "Zoom"), ("Drag", "Look around; the camera stops following")];

/// A ship that has no course is shown with this many bases around it.
const ROOM_AROUND_SHIP: f64 = 2.4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<pilot::Hands>();
}

/// A part of the panel reads the flight and asks for edits through this.
struct Desk<'a> {
    flight: &'a Flight,
    world: &'a mut World,
}

impl Desk<'_> {
    fn push(&mut self, edit: ShipEdit) {
        self.world.resource_mut::<Edits>().push(edit);
    }

    /// Makes an edit of what a control gives, if it gives anything.
    fn offer<T>(&mut self, change: Option<Change<T>>, edit: impl FnOnce(T) -> ShipEdit) {
        if let Some(Change { value, gesture }) = change {
            self.world.resource_mut::<Edits>().push_in_gesture(edit(value), gesture);
        }
    }
}

pub(super) fn panel(ui: &mut Ui, world: &mut World) {
    let Some(flight) = &Flight::gather(world) else { return };
    let desk = &mut Desk { flight, world };
    section(ui, "Engines", true, |ui| pilot::controls(ui, desk));
    section(ui, "Ship", true, |ui| design::ship(ui, desk));
    section(ui, "Flight plan", true, |ui| plan::table(ui, desk));
    section(ui, "Gravity", false, |ui| design::gravity(ui, desk));
    section(ui, "Goal", false, |ui| goal::editor(ui, desk));
    section(ui, "Position and motion", false, |ui| design::motion(ui, desk));
    section(ui, "Show", false, |ui| {
        let shown = world.resource_mut::<Shown>().into_inner();
        ui.checkbox(&mut shown.follow, FOLLOW.action).on_hover_text(widgets::hint(&FOLLOW));
        ui.checkbox(&mut shown.forces, "Forces and lever arm");
        ui.checkbox(&mut shown.trail, "Trail");
        ui.checkbox(&mut shown.forecast, "Predicted path");
    });
}

pub(super) fn canvas(ui: &mut Ui, response: &Response, world: &mut World) {
    let Some(flight) = &Flight::gather(world) else { return };
    pilot::follow_keys(ui.ctx(), &mut Desk { flight, world });
    move_camera(response, world);
    view::ship::paint(ui.painter(), world, flight);
    instruments::paint(ui.painter(), flight);
    goal::banner(ui.painter(), flight);
}

fn move_camera(response: &Response, world: &mut World) {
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
pub(super) fn fit(world: &mut World) {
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
        max.x += (max.x - min.x) * share(instruments::WIDTH, canvas.width());
        min.y -= (max.y - min.y) * share(goal::BANNER_HEIGHT, canvas.height());
    }
    world.resource_mut::<View2d>().fit(min, max);
}

pub(super) fn status(ui: &mut Ui, world: &mut World) {
    let Some(Flight { ship, plan, .. }) = Flight::gather(world) else { return };
    let [x, y] = ship.position.to_array().map(instruments::reading);
    ui.label(format!("At ({x}, {y}) m"));
    ui.label(format!("Burns in the plan: {}", plan.burns().len()));
}
