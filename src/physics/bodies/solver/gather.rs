//! Brings the solver's arrays in line with the components and resources, whoever changed them.

use std::sync::Arc;

use bevy::{
    ecs::change_detection::Tick,
    math::{DVec2, DVec3},
    platform::collections::HashMap,
    prelude::*,
};

use super::{
    Solver,
    forces::Hand,
    geometry::Hull,
    links::Tie,
    store::{History, Ledger, Motion, Record, Traits},
    surfaces::Surfaces,
};
use crate::physics::{
    Fault, Id,
    bodies::{Body, Environment, Grab, Link, MAX_BODIES, Material, Materials, Shape, SolverSettings, Static, Walls},
};

/// The walls are boxes this many times as thick as the room is large, so that they act as half-planes.
const WALL_THICKNESS: f64 = 1e3;

/// What the last step left in the components. A restored solver has none, and so compares everything.
#[derive(Default)]
pub(super) struct Written {
    pub tick: Option<Tick>,
    pub bodies: usize,
    pub statics: usize,
    pub links: usize,
}

pub(super) fn gather_settings(
    mut solver: ResMut<Solver>,
    settings: Res<SolverSettings>,
    environment: Res<Environment>,
    materials: Res<Materials>,
) {
    let solver = &mut *solver;
    let settings = SolverSettings {
        substeps: settings.substeps.max(1),
        velocity_passes: settings.velocity_passes.max(1),
        ..*settings
    };
    let surroundings_changed = solver.environment != *environment || solver.surfaces.materials != *materials;
    if surroundings_changed || solver.settings.sleep != settings.sleep {
        solver.wake_all();
    }
    solver.settings = settings;
    if !surroundings_changed {
        return;
    }
    (solver.environment, solver.surfaces) = (environment.clone(), Surfaces::new(&materials));
    let store = &mut solver.store;
    for (record, traits) in store.records.iter_mut().zip(&mut store.traits) {
        *traits = traits_of(&record.body, traits.key, traits.material, traits.is_static(), &environment, &materials);
        record.removed |= record.entity.is_none();
    }
    for (key, body) in (u32::MAX - 3..=u32::MAX).zip(environment.walls.into_iter().flat_map(wall_bodies)) {
        let traits = traits_of(&body, key, environment.wall_material, true, &environment, &materials);
        let motion = motion_of(&body, &traits);
        store.push(Record { entity: None, body, island: None, edited: false, removed: false }, traits, motion);
    }
    solver.needs.layout = true;
}

pub(super) fn gather_bodies(
    mut solver: ResMut<Solver>,
    mut fault: ResMut<Fault>,
    bodies: Query<(Entity, &Id, Ref<Body>, Ref<Material>, Has<Static>, Option<&Name>)>,
    changed: Query<Ref<Body>, Changed<Body>>,
    other_changes: Query<(), (With<Body>, Or<(Changed<Material>, Added<Static>)>)>,
    statics: Query<(), (With<Body>, With<Static>)>,
) {
    let solver = &mut *solver;
    let counts = (bodies.iter().len(), statics.iter().len());
    let written = solver.written.tick.filter(|_| counts == (solver.written.bodies, solver.written.statics));
    if written.is_some_and(|tick| other_changes.is_empty() && changed.iter().all(|body| body.last_changed() == tick)) {
        return;
    }
    (solver.written.bodies, solver.written.statics, solver.needs.slots) = (counts.0, counts.1, true);

    let store = &mut solver.store;
    let known = store
        .records
        .iter()
        .zip(&store.traits)
        .enumerate()
        .filter(|(_, (record, _))| record.entity.is_some() && !record.removed);
    let mut unseen: HashMap<u32, usize> = known.map(|(slot, (_, traits))| (traits.key, slot)).collect();
    let mut problem =
        (counts.0 > MAX_BODIES).then(|| format!("The scene has more than the limit of {MAX_BODIES} bodies."));
    let mut disturbed = Vec::new();
    for (entity, id, body, material, is_static, name) in &bodies {
        let slot = unseen.remove(&id.number());
        if let Some(slot) = slot {
            store.records[slot].entity = Some(entity);
            let traits = &store.traits[slot];
            if (traits.material, traits.is_static()) == (*material, is_static)
                && *body == current_body(&store.records[slot], traits, &store.motions[slot])
            {
                continue;
            }
        }
        let traits =
            traits_of(&body, id.number(), *material, is_static, &solver.environment, &solver.surfaces.materials);
        if !is_sound(&body, &traits, is_static) {
            problem =
                Some(format!("{} needs a positive size and mass, and finite values.", super::describe(*id, name)));
            disturbed.extend(slot);
            slot.into_iter().for_each(|slot| store.records[slot].removed = true);
            continue;
        }
        let (motion, mut record) = (
            motion_of(&body, &traits),
            Record { entity: Some(entity), body: Body::clone(&body), island: None, edited: true, removed: false },
        );
        let Some(slot) = slot else {
            disturbed.extend(is_static.then_some(store.len()));
            store.push(record, traits, motion);
            solver.needs.layout = true;
            continue;
        };
        disturbed.push(slot);
        let (old, old_traits) = (&store.motions[slot], &store.traits[slot]);
        solver.needs.layout |= is_static || old_traits.is_static() || old_traits.is_linked;
        record.island = store.records[slot].island;
        // A new force or drag leaves the motion as it was, and the contacts as they were.
        record.edited = (old.position, old.velocity, old.angle, old.spin)
            != (motion.position, motion.velocity, motion.angle, motion.spin)
            || (old_traits.inverse_mass, old_traits.radius) != (traits.inverse_mass, traits.radius);
        if record.edited {
            (store.motions[slot], store.ledgers[slot].last_drag) = (motion, Vec2::ZERO);
        }
        (store.records[slot], store.traits[slot], store.ledgers[slot].peak_speeds) = (record, traits, Ledger::RESTLESS);
    }
    for slot in unseen.into_values() {
        store.records[slot].removed = true;
        disturbed.push(slot);
    }
    solver.needs.layout |= disturbed.iter().any(|slot| store.records[*slot].removed);
    solver.needs.edits |= solver.needs.layout || !disturbed.is_empty();
    // What lay on a static body is not in its island, since it has none.
    if disturbed.iter().any(|slot| *slot >= store.dynamic || store.traits[*slot].is_static()) {
        solver.wake_all();
    } else {
        solver.needs.layout |= store.wake(disturbed.into_iter());
    }
    solver.report(problem, &mut fault);
}

pub(super) fn gather_links(
    mut solver: ResMut<Solver>,
    links: Query<(Entity, &Id, Ref<Link>)>,
    ids: Query<&Id, With<Body>>,
) {
    let solver = &mut *solver;
    let count = links.iter().len();
    if !solver.needs.slots && count == solver.written.links && !links.iter().any(|(.., link)| link.is_changed()) {
        return;
    }
    solver.written.links = count;
    let key_of = |body: Option<Entity>| body.map(|body| ids.get(body).map(|id| id.number())).transpose().ok();
    let tie = |(entity, id, link): (Entity, &Id, Ref<Link>)| {
        let (bodies, anchors) = ([key_of(link.a.body)?, key_of(link.b.body)?], [link.a.at, link.b.at]);
        let (impulses, last_impulses) = (DVec3::ZERO, DVec3::ZERO);
        (bodies[0] != bodies[1]).then_some(Tie {
            key: id.number(),
            entity,
            kind: link.kind,
            bodies,
            anchors,
            impulses,
            last_impulses,
        })
    };
    let mut ties: Vec<Tie> = links.iter().filter_map(tie).collect();
    ties.sort_unstable_by_key(|tie| tie.key);
    let description = |tie: &Tie| (tie.key, tie.kind, tie.bodies, tie.anchors);
    if ties.iter().map(description).eq(solver.links.ties.iter().map(description)) {
        solver.links.ties.iter_mut().zip(ties).for_each(|(known, tie)| known.entity = tie.entity);
    } else {
        solver.links.ties = ties;
        solver.needs.layout = true;
        solver.wake_all();
    }
}

pub(super) fn gather_grab(mut solver: ResMut<Solver>, grab: Res<Grab>, ids: Query<&Id, (With<Body>, Without<Static>)>) {
    let solver = &mut *solver;
    solver.hand = grab.0.filter(|grip| grip.at.is_finite() && grip.target.is_finite()).and_then(|grip| {
        let key = ids.get(grip.body).ok()?.number();
        Some(Hand { key, slot: solver.store.slot_of(key)?, at: grip.at, target: grip.target, impulse: DVec2::ZERO })
    });
    solver.needs.layout |= solver.store.wake(solver.hand.iter().map(|hand| hand.slot));
}

/// The component as the solver last wrote it.
fn current_body(record: &Record, traits: &Traits, motion: &Motion) -> Body {
    let Motion { position, velocity, angle, spin, .. } = *motion;
    if traits.is_static() {
        record.body.clone()
    } else {
        Body { position, velocity, angle, spin, ..record.body.clone() }
    }
}

fn is_sound(body: &Body, traits: &Traits, is_static: bool) -> bool {
    let is_positive = |value: f64| value > 0.0 && value.is_finite();
    let has_extent =
        is_positive(traits.radius) && !matches!(body.shape, Shape::Box(size) if !is_positive(size.min_element()));
    let can_move = is_positive(traits.inverse_mass)
        && is_positive(traits.inverse_inertia)
        && body.velocity.extend(body.spin).is_finite();
    has_extent && body.position.extend(body.angle).is_finite() && (is_static || can_move)
}

fn traits_of(
    body: &Body,
    key: u32,
    material: Material,
    is_static: bool,
    environment: &Environment,
    materials: &Materials,
) -> Traits {
    let rotation = if is_static { DVec2::from_angle(body.angle) } else { DVec2::X };
    let corners = body.shape.corners();
    let hull =
        (!corners.is_empty()).then(|| Arc::new(Hull::new(corners.iter().map(|corner| rotation.rotate(*corner)))));
    let radius = body.shape.bounding_radius();
    let fixed = Traits { radius, size: f64::INFINITY, hull, key, material, ..Traits::default() };
    if is_static {
        return fixed;
    }
    let density = materials.get(material).density;
    let inverse_mass = 1.0 / body.mass_at(density);
    let linear_drag = body.linear_drag.unwrap_or(environment.linear_drag);
    let quadratic_drag = body.quadratic_drag.unwrap_or(environment.quadratic_drag);
    Traits {
        inverse_mass,
        inverse_inertia: 1.0 / body.inertia_at(density),
        free_acceleration: environment.acting_gravity() + body.force * inverse_mass,
        drag: (DVec2::new(linear_drag, quadratic_drag) * inverse_mass).as_vec2(),
        size: fixed.hull.as_deref().map_or(radius, Hull::inner_radius),
        ..fixed
    }
}

fn motion_of(body: &Body, traits: &Traits) -> Motion {
    let at_rest = Motion { position: body.position, angle: body.angle, ..Motion::default() };
    if traits.is_static() {
        return at_rest;
    }
    Motion {
        velocity: body.velocity,
        spin: body.spin,
        acceleration: traits.free_acceleration,
        history: History::Struck,
        ..at_rest
    }
}

/// The left, right, lower and upper wall.
fn wall_bodies(Walls { min, max }: Walls) -> [Body; 4] {
    let (centre, half) = (min.midpoint(max), (max - min) / 2.0);
    // A power of two, so that adding it and taking it away again rounds as little as can be.
    let reach = (WALL_THICKNESS * half.max_element()).log2().ceil().exp2();
    [DVec2::NEG_X, DVec2::X, DVec2::NEG_Y, DVec2::Y]
        .map(|outwards| Body::new(Shape::Box(DVec2::splat(2.0 * reach)), centre + outwards * (half + reach)))
}
