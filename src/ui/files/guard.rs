//! Every way of leaving a scene passes through here, and stops at a question if there are unsaved edits.

use bevy::prelude::*;

use super::{
    document::{self, Document, Source},
    picker::{self, Purpose},
    prompts::{self, Prompt},
};

/// What the user is about to do.
#[derive(Clone)]
pub(super) enum Intent {
    Open(Source),
    Quit,
}

pub(super) fn request(world: &mut World, intent: Intent) {
    if let Err(message) = attempt(world, intent) {
        prompts::show(world, Prompt::Failure(message));
    }
}

/// Like [`request`], but leaves the message about a bad file to the caller.
pub(super) fn attempt(world: &mut World, intent: Intent) -> Result<(), String> {
    if !document::is_edited(world) {
        return proceed(world, intent);
    }
    // Nobody should be asked to give up their edits for a file that does not open.
    if let Intent::Open(source) = &intent {
        source.load().map_err(|error| error.to_string())?;
    }
    prompts::show(world, Prompt::Unsaved(intent));
    Ok(())
}

/// Goes ahead, whatever is lost.
pub(super) fn proceed(world: &mut World, intent: Intent) -> Result<(), String> {
    match intent {
        Intent::Open(source) => document::open(world, source).map_err(|error| error.to_string())?,
        Intent::Quit => {
            document::discard_edits(world);
            world.write_message(AppExit::Success);
        }
    }
    Ok(())
}

/// Saves to the open file, or asks for one, and goes on with `then` only once that has worked.
pub(super) fn save(world: &mut World, then: Option<Intent>) {
    let (document, purpose) = (world.resource::<Document>(), Purpose::Save { then });
    match document.path.clone() {
        None => picker::ask(world, purpose),
        Some(path) if document.is_outdated() => {
            prompts::show(world, Prompt::Replace { path, purpose, why: "was changed by another program" });
        }
        Some(path) => purpose.fulfil_or_report(world, &path),
    }
}
