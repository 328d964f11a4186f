//! Grabbing a body on a spring and throwing it.

use bevy::{math::DVec2, prelude::*};

use super::{check_vector, find};
use crate::{
    edit::{Edit, Scope},
    physics::{
        Id,
        bodies::{Body, Grab, Grip, Static},
    },
    scene::rules,
};

/// Takes hold of a body, or moves the hand that holds it.
pub(crate) struct Hold {
    pub(crate) body: Id,
    /// In the body's frame.
    pub(crate) at: DVec2,
    pub(crate) target: DVec2,
}

impl Edit for Hold {
    fn label(&self) -> &'static str {
        "Grab"
    }

    fn scope(&self) -> Scope {
        Scope::Input
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        check_vector("The position", rules::POSITION, self.target)?;
        // A body that is deleted while it is held just slips from the hand.
        let movable = find::<Body>(world, self.body).filter(|(entity, _)| world.get::<Static>(*entity).is_none());
        let grip = movable.map(|(entity, _)| Grip::new(entity, self.at, self.target));
        world.resource_mut::<Grab>().0 = grip;
        Ok(())
    }
}

/// Opens the hand. The body flies on with the velocity that it has.
pub(crate) struct LetGo;

impl Edit for LetGo {
    fn label(&self) -> &'static str {
        "Throw"
    }

    fn scope(&self) -> Scope {
        Scope::Input
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        world.resource_mut::<Grab>().0 = None;
        Ok(())
    }
}
