//! Gravity, air, walls and the solver.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{Button, Ui};

use crate::{
    edit::{
        self,
        bodies::{Surroundings, TheClock, TheSolver},
    },
    scene::{
        bodies::{
            rules, solver,
            world::{AIR, FIELDS, GRAVITY, GRAVITY_ON, GRAVITY_STRENGTH, WALL_MATERIAL, WALLS},
        },
        property::Value,
    },
    text::{amount, scaled, t},
    ui::{
        bodies::{actions, camera::extent},
        parameters::return_to_start,
        widgets::{self, Form, PLACES, checkbox, chosen},
    },
    view::View2d,
};

pub(super) fn gravity(ui: &mut Ui, world: &mut World) {
    let Some(form) = Form::of(world, Surroundings) else { return };
    ui.horizontal(|ui| {
        let mut is_on = form.item.gravity_on;
        if ui.checkbox(&mut is_on, t!("gravity-on")).on_hover_text(widgets::hint(&actions::GRAVITY)).changed() {
            actions::switch_gravity(world);
        }
        for (place, strength) in PLACES {
            let there = DVec2::new(0.0, -strength);
            let button = ui.add(Button::new(place).selected(is_on && form.item.gravity == there));
            if button.on_hover_text(amount(strength, "m/s²")).clicked() {
                form.set(world, GRAVITY, chosen(ui, Some(Value::Vector(there))));
                form.set(world, GRAVITY_ON, chosen(ui, Some(Value::Flag(true))));
            }
        }
    });
    form.row(ui, world, GRAVITY_STRENGTH);
}

pub(super) fn air_and_walls(ui: &mut Ui, world: &mut World) {
    let Some(form) = Form::of(world, Surroundings) else { return };
    ui.weak(t!("air-formula"));
    form.rows(ui, world, AIR);
    form.row(ui, world, GRAVITY);
    if let Some(change) = checkbox(ui, WALLS.label, form.item.walls.is_some()) {
        let corners = if change.value { around_everything(world).into() } else { Vec::new() };
        form.set(world, WALLS, Some(change.map(|_| Value::Points(corners))));
    }
    if form.item.walls.is_some() {
        form.points(ui, world, WALLS, [t!("walls-lower-left"), t!("walls-upper-right")]);
        form.row(ui, world, WALL_MATERIAL);
    }
}

/// With the step, which must suit the scale.
pub(super) fn fields(ui: &mut Ui, world: &mut World) {
    let Some((form, clock)) = Form::of(world, Surroundings).zip(Form::of(world, TheClock)) else { return };
    let [attraction, constant, friction, gravity] = FIELDS else { return };
    form.row(ui, world, *attraction);
    if form.item.gravitation != 0.0 {
        form.row(ui, world, *constant);
    }
    if clock.item.steps == 0 {
        clock.row(ui, world, solver::STEP);
    } else {
        let change = widgets::number(ui, solver::STEP.label, clock.item.step_seconds(), rules::STEP);
        change.inspect(|_| return_to_start(world));
        clock.set(world, solver::STEP, change.map(|change| change.map(Value::Number)));
    }
    widgets::note(ui, t!("step-note", time = scaled(clock.item.time_scale(), "s")));
    form.row(ui, world, *friction);
    if form.item.table_friction != 0.0 {
        form.row(ui, world, *gravity);
        widgets::note(ui, t!("table-note"));
    }
}

/// Corners on grid lines just inside the view, or further out where a body is, now or at the start.
fn around_everything(world: &mut World) -> [DVec2; 2] {
    let view = world.resource::<View2d>();
    let ((min, max), step) = (view.visible(), view.grid_step());
    let extents = [extent(&mut edit::as_built(world)), extent(world)].into_iter().flatten();
    let [min, max] = extents.fold([min + 2.0 * step, max - 2.0 * step], |[a, b], [min, max]| [a.min(min), b.max(max)]);
    [(min / step).floor() * step, (max / step).ceil() * step]
}

pub(super) fn solver(ui: &mut Ui, world: &mut World) {
    let Some(form) = Form::of(world, TheSolver) else { return };
    form.rows(ui, world, solver::PROPERTIES[0]);
}
