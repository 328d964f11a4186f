//! From the teacher's scene to a student's own, and the teacher's look at that.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    action::Edit,
    document::{Document, Preview, Revision},
    draft,
    opening::{self, begin},
    perform,
    refusal::Refusal,
    restrictions::Restrictions,
    undo::Undo,
    variables::Vary,
};
use crate::{
    physics::Snapshot,
    scene::{
        Scene,
        lesson::{Assignment, Student},
    },
};

/// The copy for a class: the start, without the predictions, the answers and what the teacher has measured.
pub(crate) fn handout(teachers: &Scene) -> Scene {
    let mut scene = teachers.clone();
    scene.state = scene.start.take().unwrap_or(scene.state);
    scene.description.paused = true;
    scene.worksheet.clear_predictions();
    let lesson = scene.worksheet.lesson_mut();
    for table in lesson.tables.iter_mut().filter(|table| !table.readings().is_empty()) {
        Arc::make_mut(table).clear_rows();
    }
    let assignment = lesson.assignment.get_or_insert_default();
    assignment.student = Some(Student::default());
    assignment.questions.iter_mut().for_each(|question| (question.answer, question.reply) = default());
    scene
}

/// Gives a start the hidden values of a code.
pub(crate) fn draw_hidden(start: &mut World, assignment: &Assignment, code: &str) -> Result<(), Refusal> {
    assignment.drawn(code).try_for_each(|(key, value)| Vary { key: key.to_owned(), value }.apply(start))
}

/// Makes the open handout that of one student. Undo cannot take that back.
pub(crate) fn enrol(world: &mut World, code: &str) -> Result<(), Refusal> {
    let (mut document, mut start) = (world.resource::<Document>().clone(), draft::as_built(world));
    let lesson = &mut Arc::make_mut(&mut document.worksheet).lesson;
    let assignment = lesson.assignment.as_mut().ok_or(Refusal::Gone)?;
    draw_hidden(&mut start, assignment, code).or(Err(Refusal::Withheld))?;
    code.trim().clone_into(&mut assignment.student.get_or_insert_default().code);
    Restrictions::follow(world, lesson);
    (document.start, document.revision.built) = (Arc::new(Snapshot::capture(&mut start)), Revision::fresh());
    world.insert_resource(document);
    world.insert_resource(Undo::default());
    perform::restart(world);
    Ok(())
}

/// Opens the handout, and sets the teacher's own work aside.
pub(crate) fn begin_preview(world: &mut World) {
    let (scene, document) = (opening::capture(world), world.resource::<Document>().clone());
    let undo = std::mem::take(&mut *world.resource_mut::<Undo>());
    opening::open(world, handout(&scene));
    world.insert_resource(Preview { scene, document });
    world.insert_resource(UndoSetAside(undo));
}

#[derive(Resource)]
struct UndoSetAside(Undo);

pub(crate) fn end_preview(world: &mut World) {
    let Some((Preview { document, .. }, UndoSetAside(undo))) = world.remove_resource().zip(world.remove_resource())
    else {
        return;
    };
    document.start.restore(world);
    begin(world, document, undo);
}
