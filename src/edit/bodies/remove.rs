//! Taking bodies and links out of a scene. A body's links go with it.

use bevy::{ecs::entity::EntityHashSet, prelude::*};

use crate::{
    edit::{
        action::{Edit, Scope},
        refusal::Refusal,
    },
    physics::{
        Id, Ids,
        bodies::{Body, Link, Part, Shape, Static},
        census,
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

/// Removes the balls that can move and that nothing is attached to.
pub(crate) struct ClearBalls;

impl Edit for ClearBalls {
    fn label(&self) -> Text {
        t!("edit-clear-balls").into()
    }

    fn scope(&self) -> Scope {
        Scope::Play
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        let ends = census::each::<Link>(world).flat_map(|(_, link)| [link.a.body, link.b.body]);
        let mut attached: EntityHashSet = ends.flatten().collect();
        for (.., part) in Part::all(world) {
            attached.extend(part.bodies().iter().filter_map(|id| world.resource::<Ids>().entity(*id)));
        }
        let mut bodies = world.query_filtered::<(Entity, &Body), Without<Static>>();
        let balls = bodies.iter(world).filter(|(_, body)| matches!(body.shape, Shape::Circle(_)));
        let balls: Vec<Entity> = balls.map(|(entity, _)| entity).filter(|ball| !attached.contains(ball)).collect();
        if balls.is_empty() {
            return Err(Refusal::NoBalls);
        }
        for ball in balls {
            world.despawn(ball);
        }
        Ok(())
    }
}
