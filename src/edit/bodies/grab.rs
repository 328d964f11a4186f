//! Grabbing a body on a spring and throwing it.

use bevy::{math::DVec2, prelude::*};

use super::{checks::check_number, lookup::find};
use crate::{
    edit::{
        action::{Edit, Scope},
        refusal::Refusal,
    },
    physics::{
        Id,
        bodies::{Body, Grab, Grip, HeldKeys, Static},
    },
    scene::{
        bodies::rules,
        lesson::{Assignment, Instrument},
    },
    text::{Text, t},
};

/// Takes hold of a body, or moves the hand that holds it.
pub(crate) struct Hold {
    pub(crate) body: Id,
    /// In the body's frame.
    pub(crate) at: DVec2,
    pub(crate) target: DVec2,
}

impl Edit for Hold {
    fn label(&self) -> Text {
        t!("edit-grab").into()
    }

    fn scope(&self) -> Scope {
        Scope::Input
    }

    fn is_allowed_by(&self, assignment: &Assignment) -> bool {
        assignment.allows(Instrument::Hand)
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        for coordinate in self.target.to_array() {
            check_number(t!("body-position"), rules::POSITION, coordinate)?;
        }
        // A body that is deleted while it is held just slips from the hand.
        let movable = find::<Body>(world, self.body).filter(|(entity, _)| world.get::<Static>(*entity).is_none());
        let grip = movable.map(|(entity, _)| Grip::new(entity, self.at, self.target));
        world.resource_mut::<Grab>().0 = grip;
        Ok(())
    }
}

/// Says which of the keys that forces and motors listen to are down.
pub(crate) struct PressKeys(pub(crate) HeldKeys);

impl Edit for PressKeys {
    fn label(&self) -> Text {
        t!("force-key").into()
    }

    fn scope(&self) -> Scope {
        Scope::Input
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        world.insert_resource(self.0);
        Ok(())
    }
}

/// Opens the hand. The body flies on with the velocity that it has.
pub(crate) struct LetGo;

impl Edit for LetGo {
    fn label(&self) -> Text {
        t!("edit-let-go").into()
    }

    fn scope(&self) -> Scope {
        Scope::Input
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        world.resource_mut::<Grab>().0 = None;
        Ok(())
    }
}
