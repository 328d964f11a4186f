//! The formulas of a run and the changes of events name things in the scene, so they are checked in a world that has it.

use bevy::prelude::*;

use super::{
    bodies::parts,
    error::Result,
    state::{Contents, State, change_by_event},
    syntax::Table,
};
use crate::{
    formula::Mistake,
    physics::{
        self, Clock, Id, Snapshot,
        bodies::{Flaw, IsPart, Part, check_formulas},
    },
};

/// The first thing in a world's parts that would stop its run, or keep its file from being opened.
pub(crate) fn first_flaw(world: &mut World) -> Option<Flaw> {
    world.query_filtered::<(), IsPart>().iter(world).next()?;
    if let Err(flaw) = check_formulas(world) {
        return Some(flaw);
    }
    // Later on, what an event sets may have been removed by another.
    let is_start = world.resource::<Clock>().steps == 0;
    let changes = |(id, _, part): (Id, Entity, Part)| match part {
        Part::Event(event) if is_start && !event.has_happened && !event.changes.assignments.is_empty() => {
            Some((id, event.changes.assignments))
        }
        _ => None,
    };
    let events: Vec<_> = Part::all(world).into_iter().filter_map(changes).collect();
    let (start, mut app) = (!events.is_empty()).then(|| (Snapshot::capture(world), physics::headless_app()))?;
    events.into_iter().find_map(|(part, assignments)| {
        start.restore(app.world_mut());
        let cause = change_by_event(app.world_mut(), &assignments).err()?;
        Some(Flaw { part, key: "set", mistake: Mistake::new(0..0, cause) })
    })
}

pub(super) fn check(root: &Table, state: &State) -> Result<()> {
    let Contents::Bodies(scene) = &state.contents else { return Ok(()) };
    if scene.parts.is_empty() {
        return Ok(());
    }
    let mut app = physics::headless_app();
    state.spawn(app.world_mut());
    let Some(Flaw { part, key, mistake }) = first_flaw(app.world_mut()) else { return Ok(()) };
    let tables = parts::tables(root)?;
    let table = &tables[scene.parts.iter().position(|known| known.id == part).unwrap_or_default()].1;
    Err(match table.text(key).ok().flatten().filter(|text| key != "set" && text.get(mistake.span.clone()).is_some()) {
        Some(text) => table.error(key, mistake.pointing_into(text)),
        None => table.error(key, mistake.message),
    })
}
