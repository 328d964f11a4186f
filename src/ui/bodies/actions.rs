//! What the keys do. The panel's buttons call the same functions.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::Context;

use super::{bench::Bench, tool::Tool};
use crate::{
    edit::{
        Edit, Edits, Scope, Selection, Set,
        bodies::{ClearBalls, Delete, Duplicate, Place, Pose, PourBalls, Surroundings, bounds, find},
    },
    physics::{
        Id, Playback,
        bodies::{Body, Environment, Material},
    },
    scene::{
        bodies::{pour::Pour, world::GRAVITY_ON},
        prediction::Subject,
        property::Value,
    },
    text::t,
    ui::keys::Shortcut,
    view::View2d,
};

pub(super) const MATERIALS: [(Shortcut, Material); 3] = [
    (Shortcut::new(KeyCode::Digit1, t!("key-next-ball-wood")), Material::WOOD),
    (Shortcut::new(KeyCode::Digit2, t!("key-next-ball-rubber")), Material::RUBBER),
    (Shortcut::new(KeyCode::Digit3, t!("key-next-ball-steel")), Material::STEEL),
];
pub(super) const STATIC_BALL: Shortcut = Shortcut::new(KeyCode::KeyB, t!("key-add-peg"));
pub(super) const GRAVITY: Shortcut = Shortcut::new(KeyCode::KeyG, t!("key-switch-gravity"));
pub(super) const CLEAR: Shortcut = Shortcut::new(KeyCode::KeyC, t!("key-remove-balls"));
pub(super) const SELECT_TOOL: Shortcut = Shortcut::new(KeyCode::KeyS, t!("key-select-tool"));
pub(super) const BALL_TOOL: Shortcut = Shortcut::new(KeyCode::KeyA, t!("key-ball-tool"));
pub(super) const SNAP: Shortcut = Shortcut::new(KeyCode::KeyX, t!("key-snap"));
pub(super) const SELECT_ALL: Shortcut = Shortcut::new(KeyCode::KeyA, t!("key-select-all")).command();
pub(super) const DUPLICATE: Shortcut =
    Shortcut::new(KeyCode::KeyD, t!("key-duplicate")).command().in_browser(KeyCode::KeyD);
pub(super) const DELETE: Shortcut = Shortcut::new(KeyCode::Delete, t!("key-delete"));
/// The key that a Mac calls Delete.
pub(super) const BACKSPACE: Shortcut = Shortcut::new(KeyCode::Backspace, DELETE.action);
pub(super) const TURN_LEFT: Shortcut = Shortcut::new(KeyCode::KeyQ, t!("key-turn-left")).repeating();
pub(super) const TURN_RIGHT: Shortcut = Shortcut::new(KeyCode::KeyE, t!("key-turn-right")).repeating();

pub(in crate::ui) const SHORTCUTS: &[Shortcut] = &[
    MATERIALS[0].0,
    MATERIALS[1].0,
    MATERIALS[2].0,
    STATIC_BALL,
    GRAVITY,
    CLEAR,
    SELECT_TOOL,
    BALL_TOOL,
    SNAP,
    SELECT_ALL,
    DUPLICATE,
    DELETE,
    TURN_LEFT,
    TURN_RIGHT,
];

/// In rad.
pub(super) const TURN_STEP: f64 = 15_f64.to_radians();
/// Poured balls are between these fractions of the next ball's size.
const POURED_SIZES: [f64; 2] = [0.45, 0.85];

pub(super) fn follow_keys(ctx: &Context, world: &mut World) {
    let actions: [(Shortcut, fn(&mut World)); 11] = [
        (GRAVITY, switch_gravity),
        (CLEAR, |world| push(world, ClearBalls)),
        (SELECT_TOOL, |world| world.resource_mut::<Bench>().tool = Tool::Select),
        (BALL_TOOL, |world| world.resource_mut::<Bench>().tool = Tool::Ball),
        (SNAP, |world| world.resource_mut::<Bench>().snap ^= true),
        (SELECT_ALL, select_all),
        (DUPLICATE, duplicate),
        (DELETE, delete),
        (BACKSPACE, delete),
        (TURN_LEFT, |world| turn(world, TURN_STEP)),
        (TURN_RIGHT, |world| turn(world, -TURN_STEP)),
    ];
    if let Some((_, action)) = actions.iter().find(|(key, _)| key.pressed(ctx)) {
        action(world);
    }
    if let Some((_, material)) = MATERIALS.iter().find(|(key, _)| key.pressed(ctx)) {
        world.resource_mut::<Bench>().material = *material;
    }
}

pub(super) fn push(world: &mut World, edit: impl Edit) {
    world.resource_mut::<Edits>().push(edit);
}

/// A quick click is play while the scene runs, and part of the experiment while it is paused.
pub(super) fn quick_scope(world: &World) -> Scope {
    if world.resource::<Playback>().paused { Scope::Build } else { Scope::Play }
}

/// The selected bodies that exist now.
pub(super) fn selected_bodies(world: &World) -> impl Iterator<Item = (Id, Entity, &Body)> {
    world.resource::<Selection>().bodies().filter_map(|id| find(world, id).map(|(entity, body)| (id, entity, body)))
}

pub(super) fn selected_poses(world: &World) -> Vec<(Id, Pose)> {
    selected_bodies(world).map(|(id, _, body)| (id, Pose::of(body))).collect()
}

pub(super) fn selection_bounds(world: &World) -> Option<[DVec2; 2]> {
    enclose(selected_bodies(world).flat_map(|(.., body)| bounds(body)))
}

/// The corners of the box around some points.
pub(super) fn enclose(points: impl Iterator<Item = DVec2>) -> Option<[DVec2; 2]> {
    points
        .filter(|point| point.is_finite())
        .map(|point| [point; 2])
        .reduce(|[min, max], [point, _]| [min.min(point), max.max(point)])
}

/// The point that the selection turns about: the mean of its centres.
pub(super) fn pivot(poses: &[(Id, Pose)]) -> DVec2 {
    poses.iter().map(|(_, pose)| pose.position).sum::<DVec2>() / poses.len() as f64
}

pub(super) fn switch_gravity(world: &mut World) {
    let on = !world.resource::<Environment>().gravity_on;
    push(world, Set::new(Surroundings, GRAVITY_ON, Value::Flag(on)));
}

pub(super) fn select_all(world: &mut World) {
    let all = world.query_filtered::<&Id, With<Body>>().iter(world).map(|id| Subject::Body(*id)).collect();
    world.insert_resource(Selection(all));
    world.resource_mut::<Bench>().tool = Tool::Select;
}

/// The copy stands to the right of the original, or to the left where a wall is in the way.
pub(super) fn duplicate(world: &mut World) {
    let step = world.resource::<View2d>().grid_step();
    let offset = selection_bounds(world).map_or(0.0, |[min, max]| {
        let offset = ((max.x - min.x) / step + 0.5).ceil() * step;
        let is_blocked = world.resource::<Environment>().walls.is_some_and(|walls| max.x + offset > walls.max.x);
        if is_blocked { -offset } else { offset }
    });
    let ids = selected_bodies(world).map(|(id, ..)| id).collect();
    push(world, Duplicate { ids, offset: offset * DVec2::X });
}

pub(super) fn delete(world: &mut World) {
    let selection = world.resource::<Selection>();
    let ids: Vec<Id> = selection
        .parts()
        .chain(selection.links())
        .chain(selection.bodies())
        .filter(|id| find::<Id>(world, *id).is_some())
        .collect();
    if !ids.is_empty() {
        push(world, Delete { ids, scope: Scope::Build });
    }
}

pub(super) fn turn(world: &mut World, angle: f64) {
    let poses = selected_poses(world);
    if !poses.is_empty() {
        push(world, Place::turned(&poses, pivot(&poses), angle));
    }
}

/// Fills the view from the top, and moves on to the next seed.
pub(super) fn pour(world: &mut World) {
    let bench = *world.resource::<Bench>();
    let (mut min, mut max) = world.resource::<View2d>().visible();
    if let Some(walls) = world.resource::<Environment>().walls {
        (min, max) = (min.clamp(walls.min, walls.max), max.clamp(walls.min, walls.max));
    }
    let pour = Pour {
        count: bench.pour_count as usize,
        seed: bench.pour_seed.into(),
        area: [DVec2::new(min.x, max.y), DVec2::new(max.x, min.y)],
        radius: POURED_SIZES.map(|fraction| fraction * bench.radius),
        materials: MATERIALS.map(|(_, material)| material).into(),
    };
    push(world, PourBalls(pour));
    world.resource_mut::<Bench>().pour_seed = bench.pour_seed.wrapping_add(1);
}
