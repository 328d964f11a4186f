//! What the keys do. The panel's buttons call the same functions.

use std::sync::Arc;

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::Context;

use super::{bench::Bench, tool::Tool};
use crate::{
    edit::{
        Edit, Edits, Notices, Scope, Selection, Set, Several,
        bodies::{
            ClearBalls, Delete, Group, Mapping, OneLink, Place, PourBalls, Reshape, Surroundings, bounds, enclose, find,
        },
    },
    physics::{
        Id, Playback,
        bodies::{Body, Environment, Link, LinkKind, Material, TextLabel},
    },
    scene::{
        bodies::{links, pour::Pour, world::GRAVITY_ON},
        prediction::Subject,
        property::Value,
    },
    text::{Text, t},
    ui::keys::Shortcut,
    view::View2d,
};

pub(super) const MATERIALS: [(Shortcut, Material); 4] = [
    (Shortcut::new(KeyCode::Digit1, t!("key-next-ball-wood")), Material::WOOD),
    (Shortcut::new(KeyCode::Digit2, t!("key-next-ball-rubber")), Material::RUBBER),
    (Shortcut::new(KeyCode::Digit3, t!("key-next-ball-steel")), Material::STEEL),
    (Shortcut::new(KeyCode::Digit4, t!("key-next-ball-hardened")), Material::HARDENED_STEEL),
];
pub(super) const STATIC_BALL: Shortcut = Shortcut::new(KeyCode::KeyB, t!("key-add-peg"));
pub(super) const GRAVITY: Shortcut = Shortcut::new(KeyCode::KeyG, t!("key-switch-gravity"));
pub(super) const CLEAR: Shortcut = Shortcut::new(KeyCode::KeyC, t!("key-remove-balls"));
pub(super) const SELECT_TOOL: Shortcut = Shortcut::new(KeyCode::KeyS, t!("key-select-tool"));
pub(super) const BALL_TOOL: Shortcut = Shortcut::new(KeyCode::KeyA, t!("key-ball-tool"));
pub(super) const SNAP: Shortcut = Shortcut::new(KeyCode::KeyX, t!("key-snap"));
pub(super) const SELECT_ALL: Shortcut = Shortcut::new(KeyCode::KeyA, t!("key-select-all")).command();

pub(super) const DELETE: Shortcut = Shortcut::new(KeyCode::Delete, t!("key-delete"));
/// The key that a Mac calls Delete.
pub(super) const BACKSPACE: Shortcut = Shortcut::new(KeyCode::Backspace, DELETE.action);
pub(super) const TURN_LEFT: Shortcut = Shortcut::new(KeyCode::KeyQ, t!("key-turn-left")).repeating();
pub(super) const TURN_RIGHT: Shortcut = Shortcut::new(KeyCode::KeyE, t!("key-turn-right")).repeating();

pub(super) const MIRROR: Shortcut = Shortcut::new(KeyCode::KeyM, t!("key-mirror"));
pub(super) const NUDGES: [(Shortcut, DVec2); 4] = [
    (Shortcut::new(KeyCode::ArrowLeft, t!("key-nudge")).repeating(), DVec2::NEG_X),
    (Shortcut::new(KeyCode::ArrowRight, t!("key-nudge")).repeating(), DVec2::X),
    (Shortcut::new(KeyCode::ArrowUp, t!("key-lift")).repeating(), DVec2::Y),
    (Shortcut::new(KeyCode::ArrowDown, t!("key-lift")).repeating(), DVec2::NEG_Y),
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
        (MIRROR, mirror),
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
    if let Some((_, direction)) = NUDGES.iter().find(|(key, _)| key.pressed(ctx)) {
        nudge(world, *direction);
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

pub(super) fn selection_bounds(world: &World) -> Option<[DVec2; 2]> {
    enclose(selected_bodies(world).flat_map(|(.., body)| bounds(body)))
}

/// The selection with all the fixed points that it hangs from.
pub(super) fn whole_selection(world: &World) -> Option<Arc<Group>> {
    Group::whole(world, world.resource()).map(Arc::new)
}

/// The selection with the fixed points of those links that are selected.
pub(super) fn bare_selection(world: &World) -> Option<Arc<Group>> {
    Group::as_selected(world, world.resource()).map(Arc::new)
}

pub(super) fn switch_gravity(world: &mut World) {
    let on = !world.resource::<Environment>().gravity_on;
    push(world, Set::new(Surroundings, GRAVITY_ON, Value::Flag(on)));
}

pub(super) fn select_all(world: &mut World) {
    let mut things = world.query_filtered::<EntityRef, Or<(With<Body>, With<Link>, With<TextLabel>)>>();
    let all = things.iter(world).filter_map(Subject::of).collect();
    world.insert_resource(Selection(all));
    world.resource_mut::<Bench>().tool = Tool::Select;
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
    let Some(group) = bare_selection(world) else { return };
    match group.lone_body() {
        Some((id, body)) => push(world, Place::turned_to(id, body.angle + angle)),
        None => push(world, Reshape(group.clone(), Mapping::turning(group.pivot(), angle))),
    }
}

pub(super) fn mirror(world: &mut World) {
    let Some(group) = whole_selection(world) else { return };
    let [min, max] = group.outer_bounds;
    let mapping = Mapping::mirroring(min.x.midpoint(max.x));
    warn_of_formulas(world, &group, &mapping);
    push(world, Reshape(group, mapping));
}

pub(super) fn warn_of_formulas(world: &mut World, group: &Group, mapping: &Mapping) {
    let names = group.left_behind_by(mapping);
    if !names.is_empty() {
        world.resource_mut::<Notices>().tell(t!("notice-formulas-kept", names = Text::list(names)));
    }
}

/// By a square of the grid. While the scene runs, the arrows are left to its motors.
fn nudge(world: &mut World, direction: DVec2) {
    let Some(group) = bare_selection(world).filter(|_| world.resource::<Playback>().paused) else { return };
    let shift = direction * world.resource::<View2d>().grid_step();
    match group.lone_body() {
        Some((id, body)) => push(world, Place::at(id, body.position + shift)),
        None => push(world, Reshape(group, Mapping::shifting(shift))),
    }
}

/// Makes the selected motors run on the arrow keys, so that wheels roll the way that those point.
pub(super) fn steer_by_arrows(world: &mut World, motors: &[Id], gesture: u64) {
    for (property, value) in links::BY_ARROWS {
        let edit = Set::new(Several(motors.iter().copied().map(OneLink).collect()), property, Value::Word(value));
        world.resource_mut::<Edits>().push_in_gesture(edit, gesture);
    }
}

/// Whether it has a motor that no key runs yet.
pub(super) fn can_be_steered(link: &Link) -> bool {
    matches!(link.kind, LinkKind::Hinge { motor: Some(motor) } if motor.key.is_none())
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
        materials: [Material::WOOD, Material::RUBBER, Material::STEEL].into(),
    };
    push(world, PourBalls(pour));
    world.resource_mut::<Bench>().pour_seed = bench.pour_seed.wrapping_add(1);
}
