//! The edits of a cloth.

use bevy::prelude::*;

use super::{
    action::{Edit, Scope},
    refusal::Refusal,
    set::{Change, Target},
};
use crate::{
    physics::{
        Clock, SceneKind,
        cloth::{self, ClothSettings, ClothVertex, Grab, Grip, Obstacle, Sheet, Stroke},
    },
    scene::{self, cloth::obstacle::MAX_OBSTACLES},
    text::{Text, t},
};

/// The cloth's settings. A new layout hangs a new cloth.
#[derive(Clone)]
pub(crate) struct TheCloth;

impl Target for TheCloth {
    type Item = ClothSettings;

    fn item(&self, world: &mut World) -> Option<ClothSettings> {
        (world.resource::<Clock>().kind == SceneKind::Cloth).then(|| world.resource::<ClothSettings>().clone())
    }

    fn change(&self, world: &mut World, change: Change<ClothSettings>) -> Result<(), Refusal> {
        let mut settings = self.item(world).ok_or(Refusal::Gone)?;
        change(&mut settings)?;
        scene::cloth::check(&settings)?;
        if settings.obstacles.len() > MAX_OBSTACLES {
            return Err(Refusal::TooManyObstacles { limit: MAX_OBSTACLES });
        }
        world.insert_resource(settings);
        cloth::follow_layout(world);
        Ok(())
    }
}

fn adjust(world: &mut World, change: impl Fn(&mut ClothSettings)) -> Result<(), Refusal> {
    TheCloth.change(world, &|settings| {
        change(settings);
        Ok(())
    })
}

/// An obstacle, by its place in the list.
#[derive(Clone)]
pub(crate) struct ObstacleAt(pub(crate) usize);

impl Target for ObstacleAt {
    type Item = Obstacle;

    fn item(&self, world: &mut World) -> Option<Obstacle> {
        world.resource::<ClothSettings>().obstacles.get(self.0).copied()
    }

    fn change(&self, world: &mut World, change: Change<Obstacle>) -> Result<(), Refusal> {
        TheCloth.change(world, &|settings| settings.obstacles.get_mut(self.0).map_or(Ok(()), change))
    }
}

pub(crate) struct AddObstacle(pub(crate) Obstacle);

impl Edit for AddObstacle {
    fn label(&self) -> Text {
        t!("edit-add-obstacle").into()
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        adjust(world, |settings| settings.obstacles.push(self.0))
    }
}

/// Removes the obstacle at this place in the list.
pub(crate) struct RemoveObstacle(pub(crate) usize);

impl Edit for RemoveObstacle {
    fn label(&self) -> Text {
        t!("edit-remove-obstacle").into()
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        ObstacleAt(self.0).item(world).ok_or(Refusal::Gone)?;
        adjust(world, |settings| _ = settings.obstacles.remove(self.0))
    }
}

/// Replaces all the settings.
pub(crate) struct ResetCloth(pub(crate) ClothSettings);

impl Edit for ResetCloth {
    fn label(&self) -> Text {
        t!("edit-reset-cloth").into()
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        adjust(world, |settings| settings.clone_from(&self.0))
    }
}

/// Pins a vertex where it is, or frees it.
pub(crate) struct Pin {
    pub(crate) row: usize,
    pub(crate) column: usize,
    pub(crate) pinned: bool,
}

impl Edit for Pin {
    fn label(&self) -> Text {
        if self.pinned { t!("edit-pin") } else { t!("edit-unpin") }.into()
    }

    fn scope(&self) -> Scope {
        Scope::Play
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        Sheet::vertex_mut(world, self.row, self.column).ok_or(Refusal::Gone)?.pinned = self.pinned;
        Ok(())
    }
}

/// Lets the whole cloth fall.
pub(crate) struct UnpinAll;

impl Edit for UnpinAll {
    fn label(&self) -> Text {
        t!("edit-unpin-all").into()
    }

    fn scope(&self) -> Scope {
        Scope::Play
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        world.query::<&mut ClothVertex>().iter_mut(world).for_each(|mut vertex| vertex.pinned = false);
        Ok(())
    }
}

impl Edit for Stroke {
    fn label(&self) -> Text {
        t!("edit-cut").into()
    }

    fn scope(&self) -> Scope {
        Scope::Play
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        self.cut(world);
        Ok(())
    }
}

/// Takes hold of the cloth, moves the hand or lets go.
pub(crate) struct Hold(pub(crate) Option<Grip>);

impl Edit for Hold {
    fn label(&self) -> Text {
        t!("edit-grab").into()
    }

    fn scope(&self) -> Scope {
        Scope::Input
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        world.insert_resource(Grab(self.0));
        Ok(())
    }
}
