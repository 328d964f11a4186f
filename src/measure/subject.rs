//! Finds subjects in a world, and says what they are called.

use bevy::prelude::*;

use crate::{
    physics::Ids,
    scene::prediction::Subject,
    text::{Text, t},
};

/// In the header of a CSV file, which no language changes.
pub(crate) fn subject_key(world: &World, subject: Subject) -> String {
    match subject {
        Subject::Body(id) | Subject::Link(id) | Subject::Part(id) => {
            let name = subject_entity(world, subject).and_then(|entity| world.get::<Name>(entity));
            name.map_or_else(|| format!("#{}", id.number()), Name::to_string)
        }
        Subject::Pair(a, b) => {
            let name = |id| subject_key(world, Subject::Body(id));
            format!("{}.{}", name(a), b.map_or("wall".to_owned(), name))
        }
        Subject::Vertex { row, column } => format!("vertex {row}:{column}"),
        Subject::Ship => "ship".to_owned(),
        Subject::Total => "total".to_owned(),
        Subject::Speeds => "speeds".to_owned(),
    }
}

/// On the screen and in messages.
pub(crate) fn subject_label(world: &World, subject: Subject) -> Text {
    match subject {
        Subject::Body(_) | Subject::Link(_) | Subject::Part(_) | Subject::Pair(..) => {
            subject_key(world, subject).into()
        }
        Subject::Vertex { row, column } => t!("subject-vertex", row, column),
        Subject::Ship => t!("subject-ship").into(),
        Subject::Total => t!("subject-total").into(),
        Subject::Speeds => t!("subject-speeds").into(),
    }
}

/// The entity of a body, a link or a part, while it exists.
pub(super) fn subject_entity(world: &World, subject: Subject) -> Option<Entity> {
    world.resource::<Ids>().entity(subject.id()?)
}
