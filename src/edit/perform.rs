//! Carries out an edit: on the run, on the document, and in the timeline and the undo list.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    action::{Edit, Scope},
    bodies::{Parts, find},
    branch::Branch,
    document::{Document, Revision},
    draft::Draft,
    hands::HandsOff,
    history,
    notices::Notices,
    refusal::Refusal,
    selection::Selection,
    undo::{Entry, Instant, Made, Undo},
};
use crate::{
    physics::{Clock, Ids},
    scene::{self, prediction::Worksheet},
    text::t,
};

/// Returns to the experiment as it was built.
pub(super) fn restart(world: &mut World) {
    let mut document = world.resource_mut::<Document>();
    document.revision.played = 0;
    _ = HandsOff(Some(document.start.clone())).apply(world);
    world.resource_mut::<Undo>().end_gesture();
    history::begin_run(world);
}

/// A refusal leaves everything as it was, the run that lies ahead of a rewind too.
pub(super) fn perform(world: &mut World, edit: Arc<dyn Edit>, gesture: Option<u64>) -> Result<(), Refusal> {
    let other_document = world.resource::<Document>().clone();
    if edit.scope() == Scope::Paper {
        return change_paper(world, edit, other_document, gesture);
    }
    let branch = history::is_rewound(world).then(|| Branch::begin(world));
    let before = (edit.scope() != Scope::Input).then(|| Instant::now(world));
    let made = change_run(world, edit).inspect_err(|_| {
        let untouched = branch.as_ref().map(|branch| &branch.rewound).or(before.as_ref().map(|before| &*before.state));
        untouched.inspect(|state| state.restore(world));
    })?;
    if let Some(branch) = branch {
        branch.commit(world);
    }
    history::note(world, made.edit.clone());
    if before.is_some() {
        world.resource_mut::<Undo>().record(Entry { before, other_document, edits: vec![made] }, gesture);
    }
    Ok(())
}

fn change_paper(world: &mut World, edit: Arc<dyn Edit>, old: Document, gesture: Option<u64>) -> Result<(), Refusal> {
    edit.apply(world)?;
    let edits = vec![Made { edit, step: world.resource::<Clock>().steps, scope: Scope::Paper }];
    world.resource_scope(|world, mut document: Mut<Document>| {
        if !document.has_paper_of(&old) {
            document.revision.paper = Revision::fresh();
            let mut undo = world.resource_mut::<Undo>();
            undo.record(Entry { before: None, other_document: old, edits }, gesture);
            undo.forget_if_idle(&mut document);
        }
    });
    Ok(())
}

fn change_run(world: &mut World, mut edit: Arc<dyn Edit>) -> Result<Made, Refusal> {
    let (step, first_new) = (world.resource::<Clock>().steps, world.resource::<Ids>().next());
    let is_at_start = step == world.resource::<Document>().start.clock().steps;
    let scope = if is_at_start && edit.scope() == Scope::Play { Scope::Build } else { edit.scope() };
    if scope == Scope::Input {
        return edit.apply(world).map(|()| Made { edit, step, scope });
    }
    apply_soundly(&*edit, world)?;
    Draft::scope(world, |world, draft| {
        // In another world it might make other things, so from here on it is just the things that it made.
        let parts = Parts::made_since(first_new, &*edit, world, &mut draft.world);
        let selection = parts
            .as_ref()
            .filter(|_| edit.scope() == Scope::Build && edit.selects_what_it_makes())
            .map(Parts::subjects);
        if let Some(parts) = parts {
            edit = Arc::new(parts);
        }
        match if scope == Scope::Build { build(world, draft, &*edit) } else { Err(Refusal::Gone) } {
            Ok(()) => {}
            // It is play, or about something that was only played with.
            Err(Refusal::Gone) => world.resource_mut::<Document>().revision.played = Revision::fresh(),
            Err(cause) => return Err(if is_at_start { cause } else { Refusal::AtStart { cause: cause.into() } }),
        }
        if let Some(subjects) = selection {
            world.insert_resource(Selection(subjects));
        }
        Ok(Made { edit, step, scope })
    })
}

fn build(world: &mut World, draft: &mut Draft, edit: &dyn Edit) -> Result<(), Refusal> {
    let worksheet = world.resource::<Document>().worksheet.clone();
    let measured = count_measured(&worksheet, &draft.world);
    apply_soundly(edit, &mut draft.world).inspect_err(|_| draft.take_back())?;
    draft.commit(&mut world.resource_mut::<Document>());
    if count_measured(&worksheet, &draft.world) < measured {
        world.resource_mut::<Notices>().tell(t!("notice-plots-orphaned"));
    }
    Ok(())
}

/// Refuses an edit that has left a formula without its meaning. Then the world must be restored.
fn apply_soundly(edit: &dyn Edit, world: &mut World) -> Result<(), Refusal> {
    edit.apply(world)?;
    let Some(flaw) = scene::first_flaw(world) else { return Ok(()) };
    let name = find::<Name>(world, flaw.part).map(|(_, name)| name.to_string()).unwrap_or_default();
    Err(Refusal::Flaw { name, key: flaw.key.to_owned(), cause: flaw.mistake.message })
}

/// How many of the bodies and links that are plotted or predicted exist.
fn count_measured(worksheet: &Worksheet, world: &World) -> usize {
    let ids = world.resource::<Ids>();
    worksheet.subjects().filter_map(|subject| ids.entity(subject.id()?)).count()
}
