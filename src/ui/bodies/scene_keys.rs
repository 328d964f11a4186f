//! The keys that the scene's forces and motors listen to. They come before the shortcuts.

use bevy::prelude::*;
use bevy_egui::egui::{self, Context};

use super::actions;
use crate::{
    edit::bodies::PressKeys,
    physics::bodies::{AppliedForce, HeldKeys, Key, Link, LinkKind},
    ui::keys::Keys,
};

/// Those that were down in the last pass. Only a change is an edit, so that a rewound run can repeat its own keys.
#[derive(Resource, Default)]
pub(super) struct LastHeld(HeldKeys);

pub(in crate::ui) fn follow_scene_keys(ctx: &Context, world: &mut World) {
    let (down, mut held) = (Keys::with(ctx, |keys| keys.held.clone()), HeldKeys::default());
    for (pressed, key) in down.into_iter().filter_map(|(_, key)| Some((key, scene_key(key)?))) {
        let runs = |link: &Link| matches!(link.kind, LinkKind::Hinge { motor: Some(it) } if [it.key, it.reverse_key].contains(&Some(key)));
        if world.query::<&AppliedForce>().iter(world).any(|force| force.key == Some(key))
            || world.query::<&Link>().iter(world).any(runs)
        {
            held.set(key, true);
            Keys::with(ctx, |keys| keys.press.take_if(|press| press.key == pressed));
        }
    }
    if std::mem::replace(&mut world.resource_mut::<LastHeld>().0, held) != held {
        actions::push(world, PressKeys(held));
    }
}

fn scene_key(key: egui::Key) -> Option<Key> {
    Key::named(key.name().trim_start_matches("Arrow"))
}
