//! Leaving the recorded course of a run. A hand that held something at a past instant would hold it for ever after.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    action::{Edit, Scope},
    refusal::Refusal,
};
use crate::{
    physics::{Snapshot, bodies, cloth, ship::Thruster},
    text::{Text, t},
};

/// Takes every hand off the scene, after a jump to another instant if one is given.
pub(super) struct HandsOff(pub(super) Option<Arc<Snapshot>>);

impl Edit for HandsOff {
    fn label(&self) -> Text {
        t!("edit-let-go").into()
    }

    fn scope(&self) -> Scope {
        Scope::Input
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        if let Some(instant) = &self.0 {
            instant.restore(world);
        }
        world.insert_resource(bodies::Grab(None));
        world.insert_resource(bodies::HeldKeys::default());
        world.insert_resource(cloth::Grab(None));
        world.query::<&mut Thruster>().iter_mut(world).for_each(|mut engine| engine.firing = false);
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |instant| instant.bytes())
    }
}
