//! What a user does in a rigid-body scene: the tools on the canvas, and the panel beside it.

mod actions;
mod forces;
mod icons;
mod panel;
mod stopwatch;
#[cfg(test)]
mod tests;
mod toolbar;
mod tools;

use std::ops::Range;

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{Response, Ui};

pub(super) use actions::SHORTCUTS;
pub(super) use panel::panel;
use stopwatch::Stopwatch;
pub(super) use toolbar::toolbar;
use tools::{Ruler, Tool};

use crate::{
    edit::bodies::{LinkField, bounds},
    physics::{
        Playback,
        bodies::{Body, Environment, Link, Material, Materials, PreviousPose, Solver},
    },
    scene::{prediction::Worksheet, rules},
    view::{View2d, bodies::Trails},
};

pub(super) const POINTER: &[(&str, &str)] = &[
    ("Left button", "Use the tool; at first, add a ball"),
    ("Right drag", "Grab a body; let go to throw it"),
    ("Middle click", "Delete what is under the cursor"),
    ("Wheel", "Size the next ball"),
    ("Shift+click", "Add to the selection"),
];

/// What an empty scene shows: two opposite corners, in m.
const EMPTY_VIEW: [DVec2; 2] = [DVec2::new(-4.0, -1.0), DVec2::new(4.0, 5.0)];
/// In open space the view leaves this share of the bodies' extent free on every side, for them to move into.
const OPEN_MARGIN: f64 = 0.2;
/// A scene whose size in m is outside this range starts with a next ball of [`RADII_ACROSS`] to the view.
const USUAL_VIEWS: Range<f64> = 6.0..20.0;
const RADII_ACROSS: f64 = 50.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Bench>()
        .init_resource::<Stopwatch>()
        .add_plugins((tools::plugin, panel::plugin))
        .add_systems(FixedFirst, stopwatch::follow_restart);
}

/// Puts away what belonged to the scene before.
pub(super) fn scene_opened(world: &mut World) {
    // In a prepared experiment a click should inspect a body, and not drop a ball on it.
    let tool = if world.resource::<Worksheet>().predictions.is_empty() { Tool::Ball } else { Tool::Select };
    let snap = world.resource::<Bench>().snap;
    world.insert_resource(Bench { tool, snap, ..default() });
    world.insert_resource(Ruler::default());
    world.insert_resource(Stopwatch::default());
    world.insert_resource(Trails::default());
}

/// The choices that outlast a click, and are no part of the scene.
#[derive(Resource, Clone, Copy)]
struct Bench {
    tool: Tool,
    snap: bool,
    /// Whether the view keeps the selected body in its middle.
    follows: bool,
    /// Set until the next ball has been given a size that suits the scene.
    is_new_scene: bool,
    /// Of the next body.
    material: Material,
    /// Of the next ball, in m.
    radius: f64,
    pour_count: u32,
    pour_seed: u32,
}

impl Default for Bench {
    fn default() -> Self {
        Self {
            tool: Tool::Ball,
            snap: false,
            follows: false,
            is_new_scene: true,
            material: Material::WOOD,
            radius: 0.25,
            pour_count: 40,
            pour_seed: 1,
        }
    }
}

pub(super) fn canvas(ui: &mut Ui, response: &Response, world: &mut World) {
    let materials = world.resource::<Materials>().iter().count();
    let mut bench = world.resource_mut::<Bench>();
    // An undo can take a custom material away.
    if bench.material.index() >= materials {
        bench.material = Material::WOOD;
    }
    follow_selection(world);
    actions::follow_keys(ui.ctx(), world);
    stopwatch::paint(ui, world);
    forces::paint_arrows(ui.painter(), world);
    tools::follow_pointer(ui, response, world);
}

/// Not during a gesture: the scene would slide away under the pointer.
fn follow_selection(world: &mut World) {
    if !world.resource::<Bench>().follows || tools::is_busy(world) {
        return;
    }
    let blend = world.resource::<Playback>().blend();
    let drawn = |(_, entity, body)| Some(world.get::<PreviousPose>(entity)?.blend(body, blend).0);
    let centre = actions::selected_bodies(world).find_map(drawn);
    if let Some(centre) = centre {
        world.resource_mut::<View2d>().look_at(centre);
    }
}

pub(super) fn fit(world: &mut World) {
    let [min, max] = match world.resource::<Environment>().walls {
        Some(walls) => [walls.min, walls.max],
        None => extent(world).map_or(EMPTY_VIEW, |[min, max]| {
            let margin = OPEN_MARGIN * (max - min).max_element();
            [min - margin, max + margin]
        }),
    };
    world.resource_mut::<View2d>().fit(min, max);
    let mut bench = world.resource_mut::<Bench>();
    let across = (max - min).max_element();
    if std::mem::take(&mut bench.is_new_scene) && !USUAL_VIEWS.contains(&across) {
        bench.radius = tidy(across / RADII_ACROSS).clamp(rules::SIZE.min, rules::SIZE.max);
    }
}

/// The corners of the box around all bodies, links and shown trails.
fn extent(world: &mut World) -> Option<[DVec2; 2]> {
    let (mut bodies, mut links) = (world.query::<&Body>(), world.query::<&Link>());
    let link_points = links.iter(world).flat_map(|link| LinkField::points(world, link));
    let points = bodies.iter(world).flat_map(bounds).chain(link_points).chain(Trails::shown_points(world));
    enclose(points)
}

fn enclose(points: impl Iterator<Item = DVec2>) -> Option<[DVec2; 2]> {
    points
        .filter(|point| point.is_finite())
        .map(|point| [point; 2])
        .reduce(|[min, max], [point, _]| [min.min(point), max.max(point)])
}

pub(super) fn status(ui: &mut Ui, world: &mut World) {
    let bodies = world.query_filtered::<(), With<Body>>().iter(world).len();
    let solver = world.resource::<Solver>();
    let counted = |count, one, many| format!("{count} {}", if count == 1 { one } else { many });
    ui.label(counted(bodies, "body", "bodies"));
    ui.label(counted(solver.contact_count(), "contact", "contacts"));
    if solver.asleep_count() > 0 {
        ui.label(format!("{} asleep", solver.asleep_count()));
    }
}

/// A value with two significant digits, for sizes and strengths that a tool chooses.
fn tidy(value: f64) -> f64 {
    format!("{value:.1e}").parse().unwrap_or(value)
}
