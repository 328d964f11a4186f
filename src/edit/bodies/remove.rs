//! Taking bodies and links out of a scene. A body's links go with it.

use bevy::prelude::*;

use crate::{
    edit::{
        action::{Edit, Scope},
        refusal::Refusal,
    },
    physics::{
        Id, Ids,
        bodies::{Body, Shape},
    },
    text::{Text, t},
};

/// Deletes bodies and links.
pub(crate) struct Delete {
    pub(crate) ids: Vec<Id>,
    pub(crate) scope: Scope,
}

impl Edit for Delete {
    fn label(&self) -> Text {
        t!("edit-delete").into()
    }

    fn scope(&self) -> Scope {
        self.scope
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        for id in &self.ids {
            if let Some(entity) = world.resource::<Ids>().entity(*id) {
                world.despawn(entity);
            }
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.ids.as_slice())
    }
}

/// Removes every ball, static ones too, and keeps the platforms, boxes and polygons.
pub(crate) struct ClearBalls;

impl Edit for ClearBalls {
    fn label(&self) -> Text {
        t!("edit-clear-balls").into()
    }

    fn scope(&self) -> Scope {
        Scope::Play
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        let mut bodies = world.query::<(Entity, &Body)>();
        let balls = bodies.iter(world).filter(|(_, body)| matches!(body.shape, Shape::Circle(_)));
        let balls: Vec<Entity> = balls.map(|(entity, _)| entity).collect();
        if balls.is_empty() {
            return Err(Refusal::NoBalls);
        }
        for ball in balls {
            world.despawn(ball);
        }
        Ok(())
    }
}
