//! Carries out an event.

use std::collections::BTreeSet;

use bevy::{
    math::DVec2,
    platform::collections::{HashMap, HashSet},
    prelude::*,
};

use super::blame;
use crate::{
    formula::{names_in, rewrite},
    physics::{
        FaultCause, Id, Ids, Playback,
        bodies::{
            body::{Body, Static},
            links::{Link, LinkKind},
            parts::{AppliedForce, Part, SceneEvent},
            quantities,
            script::{Directory, State},
        },
        census,
    },
    text::Language,
};

pub fn happen(world: &mut World, id: Id, seconds: f64) -> Result<(), FaultCause> {
    let entity = world.resource::<Ids>().entity(id);
    let Some(mut event) = entity.and_then(|entity| world.get_mut::<SceneEvent>(entity)) else { return Ok(()) };
    event.has_happened = true;
    let (event, name) = (event.clone(), blame::name_of(world, id));
    if let Some(make) = event.changes.make.filter(|_| !event.changes.assignments.is_empty()) {
        make(world, &event.changes.assignments)
            .map_err(|cause| FaultCause::EventFailed { name, cause: cause.in_language(Language::ENGLISH) })?;
    }
    let mut welds = Vec::new();
    for removed in &event.remove {
        let Some(entity) = world.resource::<Ids>().entity(*removed) else { continue };
        if let Some(mut link) = world.get_mut::<Link>(entity) {
            welds.extend(is_weld(&link).then_some(*link));
            link.is_broken = true;
        } else if let Some(mut force) = world.get_mut::<AppliedForce>(entity) {
            force.is_removed = true;
        } else {
            despawn(world, entity, seconds);
        }
    }
    for weld in welds.iter().filter(|_| event.push != 0.0) {
        let centre = |body: Option<Entity>| Some(world.get::<Body>(body?)?.position);
        let Some((a, b)) = centre(weld.a.body).zip(centre(weld.b.body)) else { continue };
        let impulse = (a - b).normalize_or(DVec2::X) * event.push;
        kick(world, weld.a.body, a, impulse);
        kick(world, weld.b.body, b, -impulse);
    }
    world.resource_mut::<Playback>().paused |= event.pause;
    Ok(())
}

fn is_weld(link: &Link) -> bool {
    matches!(link.kind, LinkKind::Weld { .. }) && !link.is_broken
}

/// Gives an impulse at a point to a body and all that is welded to it.
fn kick(world: &mut World, body: Option<Entity>, point: DVec2, impulse: DVec2) {
    let mut welded: HashMap<_, Vec<_>> = HashMap::default();
    for (_, Link { a, b, .. }) in census::each::<Link>(world).filter(|(_, link)| is_weld(link)) {
        welded.entry(a.body).or_default().push(b.body);
        welded.entry(b.body).or_default().push(a.body);
    }
    let (mut whole, mut known, mut parts) = (vec![body], HashSet::from([body]), Vec::new());
    while let Some(&next) = whole.get(parts.len()) {
        let state = |entity| State::in_world(world, *world.get::<Id>(entity)?);
        let moving = next.filter(|entity| world.get::<Static>(*entity).is_none());
        let Some(part) = moving.zip(moving.and_then(state)) else { return };
        parts.push(part);
        whole.extend(welded.get(&next).into_iter().flatten().filter(|other| known.insert(**other)));
    }
    // Entities have no fixed order, and sums must have one.
    parts.sort_by_cached_key(|(entity, _)| world.get::<Id>(*entity).copied());
    let mass: f64 = parts.iter().map(|(_, it)| it.mass).sum();
    let centre = parts.iter().map(|(_, it)| it.position * it.mass).sum::<DVec2>() / mass;
    let inertia: f64 = parts.iter().map(|(_, it)| it.inertia + it.mass * it.position.distance_squared(centre)).sum();
    let spin = (point - centre).perp_dot(impulse) / inertia;
    for (entity, part) in parts {
        if let Some(mut body) = world.get_mut::<Body>(entity) {
            body.velocity += impulse / mass + (part.position - centre).perp() * spin;
            body.spin += spin;
        }
    }
}

/// Formulas go on with the last values of what goes with it.
fn despawn(world: &mut World, entity: Entity, seconds: f64) {
    let mut names = BTreeSet::new();
    for (.., mut part) in Part::all(world) {
        let formulas = part.formulas_mut();
        let used = formulas.iter().flat_map(|text| names_in(text)).map(|(name, _)| name);
        names.extend(used.filter(|name| name.contains('.')).map(str::to_owned));
    }
    let mut last = values_of(world, &names, seconds);
    world.despawn(entity);
    world.flush();
    let left = values_of(world, &names, seconds);
    last.retain(|name, _| !left.contains_key(name));
    for (_, entity, mut part) in Part::all(world) {
        let (before, number) = (part.clone(), |name: &str| last.get(name).map(|value| format!("({value:e})")));
        part.formulas_mut().into_iter().for_each(|text| *text = rewrite(text, number));
        if part != before {
            part.put_on(&mut world.entity_mut(entity));
        }
    }
}

/// Of those names that stand for something.
fn values_of<'a>(world: &World, names: &'a BTreeSet<String>, seconds: f64) -> HashMap<&'a str, f64> {
    let tables = |owner| quantities::table(world, owner);
    let directory = Directory::new(world, &tables);
    let value_of = |name: &str| {
        let mut formula = directory.compile("", name, false, true).ok()??;
        formula.take_readings(&mut |owner, key| quantities::value(world, owner, key).unwrap_or(f64::NAN));
        Some(formula.value(seconds, &State::WORLD, &|id| State::in_world(world, id)))
    };
    names.iter().filter_map(|name| Some((name.as_str(), value_of(name)?))).collect()
}
