//! From the ids by which edits know bodies and links to the entities of one world.

use bevy::{math::DVec2, prelude::*};

use crate::{
    edit::refusal::Refusal,
    physics::{
        Id, Ids,
        bodies::{Anchor, Body},
    },
};

/// The entity with this id, if it exists now and has a `C`.
pub(crate) fn find<C: Component>(world: &World, id: Id) -> Option<(Entity, &C)> {
    let entity = world.resource::<Ids>().entity(id)?;
    Some((entity, world.get(entity)?))
}

pub(super) fn require<C: Component>(world: &World, id: Id) -> Result<(Entity, &C), Refusal> {
    find(world, id).ok_or(Refusal::Gone)
}

/// The name under which the formulas of an item of a file's list are filed.
pub(super) fn owner(world: &World, list: &str, id: Id) -> Option<String> {
    Some(format!("{list}.{}", find::<Name>(world, id)?.1))
}

/// An [`Anchor`] that names its body by id.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct End {
    /// `None` is the world.
    pub(crate) body: Option<Id>,
    /// A point in that body's frame, or a world point.
    pub(crate) at: DVec2,
}

impl End {
    pub(super) fn of(world: &World, anchor: Anchor) -> Self {
        Self { body: anchor.body.and_then(|body| world.get::<Id>(body)).copied(), at: anchor.at }
    }

    pub(crate) fn anchor(&self, world: &World) -> Result<Anchor, Refusal> {
        let body = self.body.map(|id| require::<Body>(world, id)).transpose()?;
        Ok(Anchor { body: body.map(|(entity, _)| entity), at: self.at })
    }
}
