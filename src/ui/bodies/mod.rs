//! What a user does in a rigid-body scene: the tools on the canvas, and the panel beside it.

mod actions;
mod balance;
mod bench;
mod camera;
mod clipboard;
mod drawer;
mod floor;
mod forces;
mod icons;
mod labels;
mod menu;
mod panel;
mod repeat;
mod scene_keys;
mod stopwatch;
#[cfg(test)]
mod tests;
mod tool;
mod toolbar;
mod tools;
mod vectors;

use bevy::prelude::*;
use bevy_egui::egui::{Response, Ui};

use bench::Bench;
pub(super) use camera::{fit, frame_new_scene};
pub(super) use menu::entries as menu_entries;
pub(super) use panel::{aids, panel};
pub(super) use scene_keys::follow_scene_keys;
use stopwatch::Stopwatch;
use tool::Tool;
pub(super) use toolbar::{toolbar, toolbar_width};
use tools::Ruler;

use crate::{
    edit::{Document, Restrictions, SceneOpened},
    measure::live::Constants,
    physics::{
        Clock, SceneKind,
        bodies::{Body, Environment, Material, Materials, Solver},
    },
    scene::lesson::Instrument,
    text::{Phrase, t},
    ui::{embedded::Embedded, keys::Shortcut},
    view::{Posing, bodies::Aids},
};

pub(super) const SHORTCUTS: &[Shortcut] = &[
    actions::MATERIALS[0].0,
    actions::MATERIALS[1].0,
    actions::MATERIALS[2].0,
    actions::MATERIALS[3].0,
    actions::STATIC_BALL,
    actions::GRAVITY,
    actions::CLEAR,
    actions::SELECT_TOOL,
    actions::BALL_TOOL,
    actions::SNAP,
    actions::SELECT_ALL,
    clipboard::CUT,
    clipboard::COPY,
    clipboard::PASTE,
    clipboard::DUPLICATE,
    actions::DELETE,
    actions::TURN_LEFT,
    actions::TURN_RIGHT,
    actions::MIRROR,
    actions::NUDGES[0].0,
    actions::NUDGES[1].0,
    actions::NUDGES[2].0,
    actions::NUDGES[3].0,
];

pub(super) const POINTER: &[(Phrase, Phrase)] = &[
    (t!("mouse-left-button"), t!("bodies-use-tool")),
    (t!("mouse-right-click"), t!("bodies-menu")),
    (t!("mouse-right-drag"), t!("bodies-grab")),
    (t!("mouse-middle-click"), t!("bodies-delete-under-cursor")),
    (t!("mouse-wheel"), t!("bodies-size-next-ball")),
    (t!("mouse-shift-click"), t!("bodies-add-to-selection")),
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Bench>()
        .init_resource::<Stopwatch>()
        .init_resource::<menu::ContextMenu>()
        .init_resource::<repeat::Repetition>()
        .init_resource::<scene_keys::LastHeld>()
        .add_plugins((tools::plugin, panel::plugin, balance::plugin))
        .add_systems(FixedFirst, stopwatch::follow_restart)
        .add_observer(|_: On<SceneOpened>, mut commands: Commands| commands.queue(clear_the_bench));
}

/// Puts away what belonged to the scene before.
fn clear_the_bench(world: &mut World) {
    // In a prepared experiment a click should inspect a body, and not drop a ball on it.
    let worksheet = world.resource::<Document>().worksheet();
    let tool = match worksheet.lesson.assignment {
        Some(_) => Tool::Select,
        None if world.contains_resource::<Embedded>() => Tool::Throw,
        None if worksheet.predictions.is_empty() => Tool::Ball,
        None => Tool::Select,
    };
    let Bench { snap, has_magnet, radius, .. } = *world.resource::<Bench>();
    world.insert_resource(Bench { tool, snap, has_magnet, radius, ..default() });
    // Without a floor to go by, a path is seen only by its trail.
    let is_space = world.resource::<Environment>().gravitation != 0.0 || world.resource::<Clock>().time_scale() != 1.0;
    world.resource_mut::<Aids>().trails |= is_space;
    world.insert_resource(Ruler::default());
    world.insert_resource(Stopwatch::default());
}

pub(super) fn canvas(ui: &mut Ui, response: &Response, world: &mut World) {
    let materials = world.resource::<Materials>().iter().count();
    let mut bench = world.resource_mut::<Bench>();
    // An undo can take a custom material away.
    if bench.material.index() >= materials {
        bench.material = Material::WOOD;
    }
    camera::follow_selection(world);
    if !world.contains_resource::<Restrictions>() {
        actions::follow_keys(ui.ctx(), world);
        clipboard::follow_keys(response, world);
    }
    labels::paint(ui.painter(), world);
    stopwatch::paint(ui, world);
    vectors::paint_letters(ui.painter(), world);
    forces::paint_arrows(ui.painter(), world);
    tools::follow_pointer(ui, response, world);
    if has_toolbar(world) && !world.contains_resource::<Posing>() {
        menu::context_menu(response, world);
        floor::offer(ui, world);
    }
}

/// Puts the tool away. False if it is away already.
pub(super) fn drop_tool(world: &mut World) -> bool {
    !world.contains_resource::<Embedded>()
        && std::mem::replace(&mut world.resource_mut::<Bench>().tool, Tool::Select) != Tool::Select
}

pub(super) fn has_toolbar(world: &World) -> bool {
    let may_build = !world.contains_resource::<Embedded>() && !world.contains_resource::<Restrictions>();
    may_build && world.resource::<Clock>().kind == SceneKind::Bodies
}

/// What the stopwatch and the ruler show, under the names that a table's formulas have for them.
pub(super) fn instruments(world: &World) -> Constants {
    let ruler = world.resource::<Ruler>().way(world).map_or(f64::NAN, |way| way.length());
    let readings = [(Instrument::Stopwatch, world.resource::<Stopwatch>().seconds(world)), (Instrument::Ruler, ruler)];
    let allowed = readings.into_iter().filter(|(instrument, _)| Restrictions::allow(world, *instrument));
    Constants(allowed.map(|(instrument, value)| (instrument.key().to_owned(), value)).collect())
}

pub(super) fn status(ui: &mut Ui, world: &mut World) {
    let bodies = world.query_filtered::<(), With<Body>>().iter(world).len();
    let solver = world.resource::<Solver>();
    ui.label(t!("count-bodies", count = bodies));
    ui.label(t!("count-contacts", count = solver.contact_count()));
    if solver.asleep_count() > 0 {
        ui.label(t!("count-asleep", count = solver.asleep_count()));
    }
    balance::indicator(ui, world);
}
