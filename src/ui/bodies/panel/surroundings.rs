//! Gravity, air, walls and the solver.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{Button, Ui};

use super::controls::{checkbox, chosen, edit, material_choice};
use crate::{
    edit::bodies::{SetSolver, SetWorld, WorldField},
    physics::bodies::{Environment, Preset, SolverSettings, Walls},
    scene::rules::{self, Rule},
    ui::{
        bodies::{actions, camera::extent},
        widgets::{self, Change},
    },
    view::View2d,
};

/// Gravity at the surface, in m/s².
const PLACES: [(&str, f64); 3] = [("Earth", 9.81), ("Moon", 1.62), ("Mars", 3.71)];

fn set<T>(world: &mut World, change: Option<Change<T>>, field: impl FnOnce(T) -> WorldField) {
    edit(world, change, |value| SetWorld(field(value)));
}

pub(super) fn gravity(ui: &mut Ui, world: &mut World) {
    let Environment { gravity, mut gravity_on, .. } = *world.resource::<Environment>();
    ui.horizontal(|ui| {
        if ui.checkbox(&mut gravity_on, "On").on_hover_text(widgets::hint(&actions::GRAVITY)).changed() {
            actions::switch_gravity(world);
        }
        for (place, strength) in PLACES {
            let there = DVec2::new(0.0, -strength);
            let button = ui.add(Button::new(place).selected(gravity_on && gravity == there));
            let clicked = button.on_hover_text(format!("{strength} m/s²")).clicked();
            set(world, chosen(ui, clicked.then_some(there)), WorldField::Gravity);
        }
    });
    let change = widgets::slider(ui, "Strength", gravity.length(), 0.0..=30.0, Rule { min: 0.0, ..rules::GRAVITY });
    let direction = if gravity == DVec2::ZERO { DVec2::NEG_Y } else { gravity / gravity.length() };
    set(world, change, |strength| WorldField::Gravity(strength * direction));
}

pub(super) fn air_and_walls(ui: &mut Ui, world: &mut World) {
    let environment = world.resource::<Environment>().clone();
    ui.weak("Air drag is F = −b·v − c·|v|·v.");
    set(world, widgets::number(ui, "Linear drag b", environment.linear_drag, rules::DAMPING), WorldField::LinearDrag);
    let change = widgets::number(ui, "Quadratic c", environment.quadratic_drag, rules::QUADRATIC_DRAG);
    set(world, change, WorldField::QuadraticDrag);
    set(world, widgets::vector(ui, "Gravity x, y", environment.gravity, rules::GRAVITY), WorldField::Gravity);

    let change = checkbox(ui, "Walls", environment.walls.is_some());
    let change = change.map(|change| change.map(|on| on.then(|| walls_around_everything(world))));
    set(world, change, WorldField::Walls);
    let Some(walls) = environment.walls else { return };
    let change = widgets::vector(ui, "Lower left", walls.min, rules::POSITION);
    set(world, change, |min| WorldField::Walls(Some(Walls::new(min, walls.max))));
    let change = widgets::vector(ui, "Upper right", walls.max, rules::POSITION);
    set(world, change, |max| WorldField::Walls(Some(Walls::new(walls.min, max))));
    let change = material_choice(ui, world, "Wall material", environment.wall_material);
    set(world, change, WorldField::WallMaterial);
}

/// On grid lines just inside the view, or further out where a body is.
fn walls_around_everything(world: &mut World) -> Walls {
    let view = world.resource::<View2d>();
    let ((min, max), step) = (view.visible(), view.grid_step());
    let inside = [min + 2.0 * step, max - 2.0 * step];
    let [min, max] = extent(world).map_or(inside, |[min, max]| [min.min(inside[0]), max.max(inside[1])]);
    Walls::new((min / step).floor() * step, (max / step).ceil() * step)
}

pub(super) fn solver(ui: &mut Ui, world: &mut World) {
    let settings = *world.resource::<SolverSettings>();
    widgets::row(ui, "Preset", |ui| {
        for (name, preset) in [("Accurate", Preset::Accurate), ("Fast", Preset::Fast)] {
            let preset = SolverSettings { sleep: settings.sleep, ..preset.into() };
            let clicked = ui.add(Button::new(name).selected(preset == settings)).clicked();
            edit(world, chosen(ui, clicked.then_some(preset)), SetSolver);
        }
    });
    let mut count = |label, value, rule: Rule| widgets::count(ui, label, value, rule.min as u32..=rule.max as u32);
    let change = count("Substeps", settings.substeps, rules::SUBSTEPS);
    edit(world, change, |substeps| SetSolver(SolverSettings { substeps, ..settings }));
    let change = count("Velocity passes", settings.velocity_passes, rules::VELOCITY_PASSES);
    edit(world, change, |velocity_passes| SetSolver(SolverSettings { velocity_passes, ..settings }));
    let change = count("Position passes", settings.position_passes, rules::POSITION_PASSES);
    edit(world, change, |position_passes| SetSolver(SolverSettings { position_passes, ..settings }));
    let change = checkbox(ui, "Let resting bodies sleep", settings.sleep);
    edit(world, change, |sleep| SetSolver(SolverSettings { sleep, ..settings }));
}
