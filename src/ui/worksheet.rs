//! Every change to the scene's plots, predictions and lesson is an edit, so that it is saved and can be undone.

use bevy::prelude::*;

use crate::{
    edit::{Document, Edits, SetWorksheet},
    scene::prediction::{MOST_PLOTS, Worksheet},
};

/// A change that is one step of undo.
pub(super) fn once(world: &mut World, change: impl FnOnce(&mut Worksheet)) {
    in_gesture(world, None, change);
}

/// Consecutive changes of one gesture are undone together.
pub(super) fn in_gesture(world: &mut World, gesture: Option<u64>, change: impl FnOnce(&mut Worksheet)) {
    let mut worksheet = world.resource::<Document>().worksheet().clone();
    change(&mut worksheet);
    let mut edits = world.resource_mut::<Edits>();
    match gesture {
        Some(gesture) => edits.push_in_gesture(SetWorksheet(worksheet), gesture),
        None => edits.push(SetWorksheet(worksheet)),
    }
}

pub(super) fn has_room_for_a_plot(world: &World) -> bool {
    world.resource::<Document>().worksheet().plots.len() < MOST_PLOTS
}
