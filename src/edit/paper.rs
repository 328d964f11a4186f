//! The edits of what is written about an experiment.

use std::sync::Arc;

use bevy::prelude::World;

use super::{
    action::{Edit, Scope},
    document::Document,
    refusal::Refusal,
};
use crate::{
    scene::{Description, prediction::Worksheet},
    text::{Text, t},
};

/// Replaces the plots, the predictions and the lesson.
pub(crate) struct SetWorksheet(pub(crate) Worksheet);

impl Edit for SetWorksheet {
    fn label(&self) -> Text {
        t!("edit-worksheet").into()
    }

    fn scope(&self) -> Scope {
        Scope::Paper
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        world.resource_mut::<Document>().worksheet = Arc::new(self.0.clone());
        Ok(())
    }
}

/// Replaces the title and the notes.
pub(crate) struct Describe(pub(crate) Description);

impl Edit for Describe {
    fn label(&self) -> Text {
        t!("edit-describe").into()
    }

    fn scope(&self) -> Scope {
        Scope::Paper
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        world.resource_mut::<Document>().description = Arc::new(self.0.clone());
        Ok(())
    }
}
