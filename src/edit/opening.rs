//! From a scene file to the document and its run, and back.

use std::collections::HashMap;

use bevy::prelude::*;

use super::{
    branch,
    document::{Document, Preview},
    draft::{self, Draft},
    history,
    queue::Edits,
    restrictions::Restrictions,
    selection::Selection,
    undo::Undo,
};
use crate::{
    physics::{
        Id, Ids, Playback, Snapshot,
        bodies::{Body, Link, Part},
    },
    scene::{Description, Scene, State, bodies::parts::kind_of, prediction::NamedWorksheet},
};

/// Another scene has been put into the world.
#[derive(Event)]
pub(crate) struct SceneOpened;

/// Makes a scene the document, with nothing to undo or rewind.
pub(crate) fn open(world: &mut World, scene: Scene) {
    scene.state.spawn(world);
    let (worksheet, start) = match &scene.start {
        None => (scene.worksheet.resolve(&mut [world]), Snapshot::capture(world)),
        Some(start) => {
            let at_start = &mut draft::replica();
            start.spawn(at_start);
            match_ids(world, at_start);
            (scene.worksheet.resolve(&mut [at_start, world]), Snapshot::capture(at_start))
        }
    };
    world.resource_mut::<Playback>().paused = scene.description.paused;
    world.remove_resource::<Preview>();
    begin(world, Document::new(scene.description, worksheet, start), Undo::default());
}

/// Makes what the world now holds the beginning of a document's run.
pub(super) fn begin(world: &mut World, document: Document, undo: Undo) {
    Restrictions::follow(world, &document.worksheet.lesson);
    world.insert_resource(document);
    world.insert_resource(Edits::default());
    world.insert_resource(undo);
    world.insert_resource(Selection::default());
    history::begin_run(world);
    world.trigger(SceneOpened);
    world.flush();
}

/// Plots and edits know a body by its number, so it must have the one that it has at the start.
fn match_ids(world: &mut World, start: &mut World) {
    let named = |world: &mut World| -> Vec<_> {
        let mut query = world.query::<(&Id, &Name, EntityRef)>();
        let sort = |entity: EntityRef| (entity.contains::<Body>(), Part::of(entity).map(|part| kind_of(&part).0));
        query
            .iter(world)
            .sort::<&Id>()
            .map(|(id, name, entity)| (entity.id(), (name.clone(), sort(entity)), *id))
            .collect()
    };
    let at_start: HashMap<_, _> = named(start).into_iter().map(|(_, key, id)| (key, id)).collect();
    let present = named(world);
    for (entity, ..) in &present {
        world.entity_mut(*entity).remove::<Id>();
    }
    world.resource_mut::<Ids>().restart_at(start.resource::<Ids>().next());
    let mut renumbered = HashMap::new();
    for (entity, key, old) in present {
        let mut entity = world.entity_mut(entity);
        renumbered
            .extend(entity.insert(at_start.get(&key).copied().unwrap_or_default()).get::<Id>().map(|new| (old, *new)));
    }
    for (_, entity, part) in Part::all(world) {
        part.renumbered(|id| renumbered.get(&id).copied()).inspect(|part| part.put_on(&mut world.entity_mut(entity)));
    }
    for mut link in world.query::<&mut Link>().iter_mut(world) {
        *link = link.renumbered(|id| renumbered.get(&id).copied().unwrap_or(id));
    }
}

/// The document and the present instant, as a file holds them.
pub(crate) fn capture(world: &mut World) -> Scene {
    if let Some(preview) = world.get_resource::<Preview>() {
        return preview.scene.clone();
    }
    let Document { description, worksheet, revision, .. } = world.resource::<Document>().clone();
    let description = Description { paused: world.resource::<Playback>().paused, ..Description::clone(&description) };
    // A file has no timeline, so its present is the one that a branch would give.
    let ahead = branch::built_ahead(world);
    let mut branched = (!ahead.is_empty()).then(|| draft::replica_of(&Snapshot::capture(world)));
    if let Some(branched) = &mut branched {
        ahead.iter().for_each(|made| made.edit.repeat(branched));
    }
    Draft::scope(world, |world, draft| {
        let present = branched.as_mut().unwrap_or(world);
        let (state, start) = (State::capture(present), State::capture(&mut draft.world));
        let has_moved_on = start.clock != state.clock || revision.played != 0;
        let worksheet = NamedWorksheet::of(&worksheet, &[&draft.world, present]);
        Scene { description, state, start: has_moved_on.then_some(start), worksheet }
    })
}
