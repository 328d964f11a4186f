//! Names that no other body or link has.

use bevy::{platform::collections::HashMap, prelude::*};

use super::lookup::require;
use crate::{
    edit::{action::Edit, refusal::Refusal},
    physics::{
        Id,
        bodies::{Body, Link, Shape, Static},
    },
    scene::{bodies::links, names},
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
    Some(match (&entity.get::<Body>()?.shape, entity.contains::<Static>()) {
        (Shape::Circle(_), false) => "ball",
        (Shape::Circle(_), true) => "peg",
        (Shape::Box(_), false) => "box",
        (Shape::Box(_), true) => "platform",
        (Shape::Polygon(_), _) => "polygon",
    })
}

/// Gives a body or a link another name.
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
        world.entity_mut(entity).insert(Name::new(name.to_owned()));
        Ok(())
    }
}
