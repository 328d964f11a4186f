//! Names that no other body or link has.

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};

use super::lookup::require;
use crate::{
    edit::{action::Edit, refusal::Refusal},
    formula::{rewrite, spell},
    physics::{
        Id, StartFormulas,
        bodies::{Body, Link, Part, Shape, Static},
    },
    scene::{
        bodies::{links, parts::kind_of, wedge::Wedge},
        names,
    },
    text::{Text, t},
};

/// Calls new things `ball1`, `rod2` and so on, by names that are free both in the run and at its start.
pub(super) fn name_new(made: &[Entity], world: &mut World, start: &mut World) {
    // A copy may have taken the name of something that only a restart brings back.
    if made.iter().any(|entity| world.get::<Name>(*entity).is_some()) {
        let at_start: HashSet<Name> = start.query_filtered::<&Name, With<Id>>().iter(start).cloned().collect();
        for entity in made {
            if world.get::<Name>(*entity).is_some_and(|name| at_start.contains(name)) {
                world.entity_mut(*entity).remove::<Name>();
            }
        }
    }
    let mut unused = HashMap::new();
    for entity in made {
        let Some(stem) = stem(world.entity(*entity)) else { continue };
        if let Some(name) = unused.entry(stem).or_insert_with(|| names::unused(&mut [world, start], stem)).next() {
            world.entity_mut(*entity).insert_if_new(name);
        }
    }
}

/// A copy keeps its name if that is free, and else gets another number.
pub(super) struct CopyNames {
    taken: HashSet<Name>,
    /// Never given to the copy of another, so that renaming one after the other cannot mix them up.
    of_originals: HashSet<Name>,
    last_numbers: HashMap<String, u64>,
}

impl CopyNames {
    pub(super) fn new<'a>(world: &mut World, originals: impl Iterator<Item = &'a Name>) -> Self {
        let taken = world.query_filtered::<&Name, With<Id>>().iter(world).cloned().collect();
        Self { taken, of_originals: originals.cloned().collect(), last_numbers: default() }
    }

    pub(super) fn for_copy_of(&mut self, original: &Name, noun: &str) -> Name {
        let stem = Some(original.trim_end_matches(|sign: char| sign.is_ascii_digit()))
            .filter(|it| !it.is_empty())
            .unwrap_or(noun);
        let mut name = original.clone();
        while name.is_empty()
            || name != *original && self.of_originals.contains(&name)
            || !self.taken.insert(name.clone())
        {
            let number = self.last_numbers.entry_ref(stem).or_default();
            *number += 1;
            name = Name::new(format!("{stem}{number}"));
        }
        name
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
        (shape @ Shape::Polygon(_), true) if Wedge::of(shape).is_some() => "wedge",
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
    for (_, entity, mut part) in Part::all(world) {
        rename_in(&mut part, list, old, new);
        part.put_on(&mut world.entity_mut(entity));
    }
}

/// Makes a part's formulas and changes call an item of a file's list by its new name.
pub(super) fn rename_in(part: &mut Part, list: &str, old: &str, new: &str) {
    let renamed = |name: &str| {
        let (owner, key) = name.rsplit_once('.')?;
        let first = || owner.strip_prefix(old)?.strip_prefix('.').map(|other| format!("{new}.{other}"));
        let second = || owner.strip_suffix(old)?.strip_suffix('.').map(|other| format!("{other}.{new}"));
        Some(spell(&format!("{}.{key}", (owner == old).then(|| new.to_owned()).or_else(first).or_else(second)?)))
    };
    part.formulas_mut().into_iter().for_each(|text| *text = rewrite(text, renamed));
    if let Part::Event(event) = part {
        for assignment in &mut event.changes.assignments {
            let rest = [format!("{list}.{old}."), format!("{list}.\"{old}\".")]
                .iter()
                .find_map(|start| assignment.strip_prefix(start));
            *assignment = rest.map_or(assignment.clone(), |rest| format!("{list}.\"{new}\".{rest}"));
        }
    }
}
