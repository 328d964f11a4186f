//! The language of the window. It is current on the main thread, which lays out the interface.

use bevy::prelude::*;

use super::screenshot::Unattended;
use crate::{
    platform::{self, Preferences},
    text::Language,
};

/// Put in before the plugin, it overrides the user's choice until the window closes.
#[derive(Resource)]
pub(super) struct AskedLanguage(pub(super) Language);

/// Add it after the preferences.
pub(super) fn plugin(app: &mut App) {
    let world = app.world();
    let asked = world.get_resource::<AskedLanguage>().map(|language| language.0);
    let of_system = platform::system_language().filter(|_| !world.contains_resource::<Unattended>());
    asked.or(world.resource::<Preferences>().language()).or(of_system).unwrap_or_default().make_current();
}

/// Takes effect at once, and is remembered for the next start.
pub(super) fn switch(world: &mut World, language: Language) {
    world.resource_mut::<Preferences>().set_language(language);
    language.make_current();
}
