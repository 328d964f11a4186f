//! Stops the run in the name of a part.

use bevy::prelude::*;

use crate::{
    physics::{
        FaultCause, Id, Ids,
        bodies::{
            script::{Flaw, NotFinite},
            solver::Solver,
        },
        fault,
    },
    text::Language,
};

pub fn name_of(world: &World, part: Id) -> String {
    let name = world.resource::<Ids>().entity(part).and_then(|entity| world.get::<Name>(entity));
    name.map_or_else(|| format!("#{}", part.number()), Name::to_string)
}

pub fn of_flaw(world: &World, flaw: &Flaw) -> FaultCause {
    FaultCause::FormulaMistake {
        name: name_of(world, flaw.part),
        key: flaw.key,
        mistake: flaw.mistake.message.in_language(Language::ENGLISH),
    }
}

pub fn of_not_finite(world: &World, NotFinite { part, key, seconds }: NotFinite) -> FaultCause {
    let rounded: f64 = format!("{seconds:.5e}").parse().unwrap_or(seconds);
    let is_plain = rounded == 0.0 || (1e-4..1e9).contains(&rounded);
    let seconds = if is_plain { rounded.to_string() } else { format!("{rounded:e}") };
    FaultCause::FormulaNotFinite { name: name_of(world, part), key, seconds }
}

/// Leaves the bodies as they are for the rest of the step.
pub fn halt(world: &mut World, cause: FaultCause) {
    world.resource_mut::<Solver>().leg.is_halted = true;
    fault::restore(world, Some(cause));
}
