//! Names that no other body or link has.

use bevy::{platform::collections::HashMap, prelude::*};

use super::require;
use crate::{
    edit::{Edit, Scope},
    physics::{
        Id,
        bodies::{Body, Link, LinkKind, Shape, Static},
    },
    scene::names,
};

/// Calls new bodies `ball1`, `platform2` and so on.
pub(super) fn name_bodies(world: &mut World, bodies: &[Entity]) {
    name_all(world, bodies, |body: &Body, fixed| match (&body.shape, fixed) {
        (Shape::Circle(_), false) => "ball",
        (Shape::Circle(_), true) => "peg",
        (Shape::Box(_), false) => "box",
        (Shape::Box(_), true) => "platform",
        (Shape::Polygon(_), _) => "polygon",
    });
}

pub(super) fn name_links(world: &mut World, links: &[Entity]) {
    name_all(world, links, |link: &Link, _| match link.kind {
        LinkKind::Rod { .. } => "rod",
        LinkKind::Rope { .. } => "rope",
        LinkKind::Spring { .. } => "spring",
        LinkKind::Hinge { motor: None } => "hinge",
        LinkKind::Hinge { motor: Some(_) } => "motor",
        LinkKind::Pulley { .. } => "pulley",
    });
}

fn name_all<C: Component>(world: &mut World, entities: &[Entity], stem_of: impl Fn(&C, bool) -> &'static str) {
    let mut unused = HashMap::new();
    for entity in entities {
        let fixed = world.get::<Static>(*entity).is_some();
        let Some(stem) = world.get::<C>(*entity).map(|component| stem_of(component, fixed)) else { continue };
        if let Some(name) = unused.entry(stem).or_insert_with(|| names::unused::<C>(world, stem)).next() {
            world.entity_mut(*entity).insert(name);
        }
    }
}

pub(super) fn check_name(name: &str) -> Result<(), String> {
    names::check(name).map(drop).map_err(|remedy| format!("That name was not used: {remedy}."))
}

/// Gives a body or a link another name.
pub(crate) struct Rename {
    pub(crate) id: Id,
    pub(crate) name: String,
}

impl Edit for Rename {
    fn label(&self) -> &'static str {
        "Rename"
    }

    fn scope(&self) -> Scope {
        Scope::Setting
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        let (entity, _) = require::<Id>(world, self.id)?;
        let name = self.name.trim();
        check_name(name)?;
        if world.query::<(&Id, &Name)>().iter(world).any(|(id, other)| *id != self.id && other.as_str() == name) {
            return Err(format!("Something else is already called \"{name}\"; choose another name."));
        }
        world.entity_mut(entity).insert(Name::new(name.to_owned()));
        Ok(())
    }
}
