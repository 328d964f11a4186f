//! What a user does in a rigid-body scene: the tools on the canvas, and the panel beside it.

mod actions;
mod forces;
mod icons;
mod panel;
mod toolbar;
mod tools;

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{Response, Ui};

pub(super) use actions::SHORTCUTS;
pub(super) use panel::panel;
pub(super) use toolbar::toolbar;
use tools::Tool;

use crate::{
    physics::bodies::{Body, Environment, Link, Material, Solver},
    record::bodies::{LinkField, bounds},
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

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Bench>().add_plugins((tools::plugin, panel::plugin));
}

/// The choices that outlast a click, and are no part of the scene.
#[derive(Resource, Clone, Copy)]
struct Bench {
    tool: Tool,
    snap: bool,
    /// Of the next body.
    material: Material,
    /// Of the next ball, in m.
    radius: f64,
    pour_count: u32,
    pour_seed: u32,
}

impl Default for Bench {
    fn default() -> Self {
        Self { tool: Tool::Ball, snap: false, material: Material::WOOD, radius: 0.25, pour_count: 40, pour_seed: 1 }
    }
}

pub(super) fn canvas(ui: &mut Ui, response: &Response, world: &mut World) {
    actions::follow_keys(ui.ctx(), world);
    forces::paint_arrows(ui.painter(), world);
    tools::follow_pointer(ui, response, world);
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
