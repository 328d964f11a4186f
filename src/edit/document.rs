//! What the user has made.

use bevy::prelude::*;

use super::{Edit, Scope, start};
use crate::{
    physics::Playback,
    scene::{Description, Scene, State, prediction::Worksheet},
};

#[derive(Resource, Default)]
pub(crate) struct Document {
    description: Description,
    worksheet: Worksheet,
}

impl Document {
    pub(crate) fn description(&self) -> &Description {
        &self.description
    }

    pub(crate) fn worksheet(&self) -> &Worksheet {
        &self.worksheet
    }
}

/// Another scene has been put into the world.
#[derive(Event)]
pub(crate) struct SceneOpened;

pub(crate) fn open(world: &mut World, mut scene: Scene) {
    let later = scene.start.take().map(|start| std::mem::replace(&mut scene.state, start));
    scene.spawn(world);
    let worksheet = world.resource::<Worksheet>().clone();
    world.insert_resource(Document { description: scene.description.clone(), worksheet });
    match later {
        Some(later) => start::scene_loaded_in_mid_run(world, |world| later.spawn(world)),
        None => start::scene_loaded(world),
    }
    world.resource_mut::<Playback>().paused = scene.description.paused;
    world.trigger(SceneOpened);
    world.flush();
}

pub(crate) fn capture(world: &mut World) -> Scene {
    let mut scene = Scene::capture(world);
    scene.description.paused = world.resource::<Playback>().paused;
    let start = State::capture(&mut start::as_built(world));
    let has_moved_on = start.clock != scene.state.clock || start::revision(world).played != 0;
    scene.start = has_moved_on.then_some(start);
    scene
}

pub(crate) struct SetWorksheet(pub(crate) Worksheet);

impl Edit for SetWorksheet {
    fn label(&self) -> &'static str {
        "Change the plots"
    }

    fn scope(&self) -> Scope {
        Scope::Paper
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        world.resource_mut::<Document>().worksheet = self.0.clone();
        world.insert_resource(self.0.clone());
        Ok(())
    }
}

pub(crate) struct Describe(pub(crate) Description);

impl Edit for Describe {
    fn label(&self) -> &'static str {
        "Change the notes"
    }

    fn scope(&self) -> Scope {
        Scope::Paper
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        world.resource_mut::<Document>().description = self.0.clone();
        world.insert_resource(self.0.clone());
        Ok(())
    }
}
