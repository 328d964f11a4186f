//! Names that no other body or link has.

use bevy::{platform::collections::HashMap, prelude::*};

use super::lookup::require;
use crate::{
    edit::{action::Edit, refusal::Refusal},
    formula::{rewrite, spell},
    physics::{
        Id, StartFormulas,
        bodies::{Body, Link, Part, Shape, Static},
    },
    scene::{
        bodies::{links, parts::kind_of},
        names,
    },
    text::{Text, t},
};

/// Calls new things `ball1`, `rod2` and so on, by names that are free both in the run and at its start.
pub(super) fn name_new(made: &[Entity], world: &mut World, start: &mut World) {
    let mut unused = HashMap::new();
    for entity in made {
        let Some(stem) = stem(world.entity(*entity)) else { continue };
        if let Some(name) = unused.entry(stem).or_insert_with(|| names::unused(&mut [world, start], stem)).next() {
            world.entity_mut(*entity).insert_if_new(name);
        }
    }
}

fn stem(entity: EntityRef) -> Option<&'static str> {
    if let Some(link) = entity.get::<Link>() {
        return Some((links::type_of(&link.kind).stem)(&link.kind));
    }
    if let Some(part) = Part::of(entity) {
        return Some(kind_of(&part).1.key);
    }
    Some(match (&entity.get::<Body>()?.shape, entity.contains::<Static>()) {
        (Shape::Circle(_), false) => "ball",
        (Shape::Circle(_), true) => "peg",
        (Shape::Box(_), false) => "box",
        (Shape::Box(_), true) => "platform",
        (Shape::Polygon(_), _) => "polygon",
    })
}

/// Gives a body, a link or a part another name, in the formulas of the run too.
pub(crate) struct Rename {
    pub(crate) id: Id,
    pub(crate) name: String,
}

impl Edit for Rename {
    fn label(&self) -> Text {
        t!("edit-rename").into()
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        let name = self.name.trim();
        names::check(name)?;
        // Checked first, so that a body which is only played with cannot take the name of one that a restart brings back.
        if world.query::<(&Id, &Name)>().iter(world).any(|(id, other)| *id != self.id && other.as_str() == name) {
            return Err(Refusal::NameTaken { name: name.to_owned() });
        }
        let (entity, _) = require::<Id>(world, self.id)?;
        let old = world.get::<Name>(entity).map(Name::to_string);
        world.entity_mut(entity).insert(Name::new(name.to_owned()));
        let list = match Part::of(world.entity(entity)) {
            Some(part) => kind_of(&part).1.key,
            None if world.get::<Body>(entity).is_some() => "body",
            None => "link",
        };
        old.inspect(|old| follow_name(world, list, old, name));
        Ok(())
    }
}

fn follow_name(world: &mut World, list: &str, old: &str, new: &str) {
    let formulas = &mut world.resource_mut::<StartFormulas>().into_inner().0;
    let moved = formulas.remove(&format!("{list}.{old}"));
    formulas.extend(moved.map(|keys| (format!("{list}.{new}"), keys)));
    let renamed = |name: &str| {
        let (owner, key) = name.rsplit_once('.')?;
        let first = || owner.strip_prefix(old)?.strip_prefix('.').map(|other| format!("{new}.{other}"));
        let second = || owner.strip_suffix(old)?.strip_suffix('.').map(|other| format!("{other}.{new}"));
        Some(spell(&format!("{}.{key}", (owner == old).then(|| new.to_owned()).or_else(first).or_else(second)?)))
    };
    for (_, entity, mut part) in Part::all(world) {
        part.formulas_mut().into_iter().for_each(|text| *text = rewrite(text, renamed));
        if let Part::Event(event) = &mut part {
            for assignment in &mut event.changes.assignments {
                let rest = [format!("{list}.{old}."), format!("{list}.\"{old}\".")]
                    .iter()
                    .find_map(|start| assignment.strip_prefix(start));
                *assignment = rest.map_or(assignment.clone(), |rest| format!("{list}.\"{new}\".{rest}"));
            }
        }
        part.put_on(&mut world.entity_mut(entity));
    }
}
