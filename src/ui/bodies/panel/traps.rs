//! Warnings in the inspector about what the selected body or link probably does not mean.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    edit::{self, bodies::find},
    measure::traps::{Trap, of_static_body, traps},
    physics::{
        Id,
        bodies::{Body, Link, Static},
    },
    scene::prediction::Subject,
    view::palette,
};

/// Those of the experiment as built, at this revision of it.
#[derive(Resource, Default)]
pub(super) struct Traps {
    built: u64,
    found: Vec<Trap>,
}

/// A body also shows those of its links.
pub(super) fn of_body(ui: &mut Ui, world: &mut World, id: Id) {
    let Some((entity, body)) = find::<Body>(world, id) else { return };
    if let Some(trap) = world.get::<Static>(entity).and_then(|_| of_static_body(world, id, body)) {
        show(ui, &trap);
    }
    let mut links = world.query::<(&Id, &Link)>();
    let attached = links.iter(world).filter(|(_, link)| [link.a.body, link.b.body].contains(&Some(entity)));
    for link in attached.map(|(id, _)| *id).collect::<Vec<_>>() {
        of_link(ui, world, link);
    }
}

pub(super) fn of_link(ui: &mut Ui, world: &mut World, id: Id) {
    let built = edit::revision(world).built;
    // Looking takes a copy of the scene, which a drag should not wait for in every frame.
    if world.resource::<Traps>().built != built && !ui.input(|input| input.pointer.any_down()) {
        let found = traps(&mut edit::as_built(world));
        world.insert_resource(Traps { built, found });
    }
    let found = &world.resource::<Traps>().found;
    found.iter().filter(|trap| trap.subject == Subject::Link(id)).for_each(|trap| show(ui, trap));
}

fn show(ui: &mut Ui, trap: &Trap) {
    ui.colored_label(palette::WARNING.now(), format!("⚠ {}", trap.text));
}
