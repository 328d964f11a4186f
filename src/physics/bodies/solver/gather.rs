//! Brings the solver's arrays in line with the components and resources, whoever changed them.

use bevy::{
    ecs::change_detection::Tick,
    math::{DVec2, DVec3},
    platform::collections::HashMap,
    prelude::*,
};

use super::{
    Solver,
    convert::{current_body, is_sound, motion_of, traits_of, wall_bodies},
    forces::Hand,
    links::Tie,
    store::{Ledger, Record},
    surfaces::Surfaces,
};
use crate::physics::{
    Fault, Id,
    bodies::{Body, Environment, Grab, Link, MAX_BODIES, Material, Materials, SolverSettings, Static},
};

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
