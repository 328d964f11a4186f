//! The edits of a cloth.

use bevy::prelude::*;

use super::queue::{Edit, Scope};
use crate::physics::{
    Clock, SceneKind,
    cloth::{self, ClothSettings, ClothVertex, Grab, Grip, Sheet, Stroke},
};

/// An edit may still be queued when another kind of scene opens.
fn require_cloth(world: &World) -> Result<(), String> {
    (world.resource::<Clock>().kind == SceneKind::Cloth).then_some(()).ok_or_else(|| "This scene has no cloth.".into())
}

/// Changes some of the settings. A new layout starts the cloth afresh.
pub(crate) struct Adjust<F> {
    pub(crate) label: &'static str,
    pub(crate) change: F,
}

impl<F: Fn(&mut ClothSettings) + Send + Sync + 'static> Edit for Adjust<F> {
    fn label(&self) -> &'static str {
        self.label
    }

    fn scope(&self) -> Scope {
        Scope::Setting
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        require_cloth(world)?;
        (self.change)(&mut world.resource_mut::<ClothSettings>());
        cloth::follow_layout(world);
        Ok(())
    }
}

/// Pins a vertex where it is, or frees it.
pub(crate) struct Pin {
    pub(crate) row: usize,
    pub(crate) column: usize,
    pub(crate) pinned: bool,
}

impl Edit for Pin {
    fn label(&self) -> &'static str {
        if self.pinned { "Pin" } else { "Unpin" }
    }

    fn scope(&self) -> Scope {
        Scope::Play
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        let vertex = Sheet::vertex_mut(world, self.row, self.column);
        vertex.ok_or("The cloth has no such vertex.")?.pinned = self.pinned;
        Ok(())
    }
}

/// Lets the whole cloth fall.
pub(crate) struct UnpinAll;

impl Edit for UnpinAll {
    fn label(&self) -> &'static str {
        "Unpin all"
    }

    fn scope(&self) -> Scope {
        Scope::Play
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        world.query::<&mut ClothVertex>().iter_mut(world).for_each(|mut vertex| vertex.pinned = false);
        Ok(())
    }
}

impl Edit for Stroke {
    fn label(&self) -> &'static str {
        "Cut"
    }

    fn scope(&self) -> Scope {
        Scope::Play
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        self.cut(world);
        Ok(())
    }
}

/// Takes hold of the cloth, moves the hand or lets go.
pub(crate) struct Hold(pub(crate) Option<Grip>);

impl Edit for Hold {
    fn label(&self) -> &'static str {
        "Grab"
    }

    fn scope(&self) -> Scope {
        Scope::Input
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        world.insert_resource(Grab(self.0));
        Ok(())
    }
}
