//! All the formulas of a scene. They follow from its components alone, so a snapshot need not hold them.

use bevy::prelude::*;

use super::{
    drives::ScriptedDrive,
    forces::ScriptedForce,
    live::{LiveFormula, Owner},
    names::Directory,
    probe::{Bodies, State},
};
use crate::{
    formula::Mistake,
    physics::{
        Id,
        bodies::{
            keys::HeldKeys,
            parts::{AppliedForce, Drive, SceneEvent},
        },
        census,
    },
};

/// A part whose formula with this key has a mistake.
#[derive(Clone, Debug)]
pub struct Flaw {
    pub part: Id,
    pub key: &'static str,
    pub mistake: Mistake,
}

/// A part whose formula with this key has no finite value at a time.
#[derive(Clone, Copy, Debug)]
pub struct NotFinite {
    pub part: Id,
    pub key: &'static str,
    pub seconds: f64,
}

#[derive(Resource, Default)]
pub struct Script {
    pub forces: Vec<ScriptedForce>,
    pub drives: Vec<ScriptedDrive>,
    /// Those that have yet to happen.
    events: Vec<PendingEvent>,
    /// The first part that could not be taken up.
    pub flaw: Option<Flaw>,
    pub keys: HeldKeys,
}

struct PendingEvent {
    id: Id,
    at: f64,
    condition: Option<LiveFormula>,
}

impl Script {
    pub fn new(names: &Directory) -> Result<Self, Flaw> {
        fn compile_each<C: Component, T>(
            world: &World,
            compile: impl Fn(Id, Entity, &C) -> Result<Option<T>, (&'static str, Mistake)>,
        ) -> Result<Vec<T>, Flaw> {
            let mut parts: Vec<_> =
                census::each(world).filter_map(|(it, part)| Some((*world.get::<Id>(it)?, it, part))).collect();
            parts.sort_by_cached_key(|(id, ..)| *id);
            let compile = |(id, entity, part)| {
                compile(id, entity, part).map_err(|(key, mistake)| Flaw { part: id, key, mistake })
            };
            parts.into_iter().filter_map(|part| compile(part).transpose()).collect()
        }
        let forces = compile_each(names.world, |id, entity, force: &AppliedForce| {
            ScriptedForce::new(id, entity, force, names).map(Some)
        })?;
        let drives = compile_each(names.world, |id, _, drive: &Drive| ScriptedDrive::new(id, drive, names).map(Some))?;
        let events = compile_each(names.world, |id, _, event: &SceneEvent| {
            let condition = names.compile("when", &event.when, false, true).map_err(|mistake| ("when", mistake))?;
            Ok((!event.has_happened).then_some(PendingEvent { id, at: event.at, condition }))
        })?;
        Ok(Self { forces, drives, events, ..default() })
    }

    pub fn flawed(flaw: Flaw) -> Self {
        Self { flaw: Some(flaw), ..default() }
    }

    pub fn is_empty(&self) -> bool {
        self.forces.is_empty() && self.drives.is_empty() && self.events.is_empty() && self.flaw.is_none()
    }

    /// Whether the components must be brought up to date after every substep.
    pub fn reads_tables(&mut self) -> bool {
        self.formulas().any(|formula| formula.reads_tables)
    }

    pub fn forces_read_velocity(&self) -> bool {
        self.forces.iter().flat_map(|force| force.load.iter().flatten()).any(|formula| formula.reads_velocity)
    }

    pub fn take_readings(&mut self, read: &mut dyn FnMut(Owner, &'static str) -> f64) {
        self.formulas().for_each(|formula| formula.take_readings(read));
    }

    /// The first fraction of a stretch of seconds, beyond `least`, at which something starts, ends or jumps; or 1.
    pub fn first_cut(&mut self, span @ [from, to]: [f64; 2], least: f64, bodies: Bodies) -> f64 {
        let of_forces = self.forces.iter_mut().flat_map(|force| force.kinks(span, self.keys, bodies));
        let of_drives = self.drives.iter_mut().flat_map(|drive| drive.kinks(span, bodies));
        let of_events = self.events.iter().map(|event| (event.at - from) / (to - from));
        of_events.chain(of_forces).chain(of_drives).filter(|cut| *cut > least && *cut < 1.0 - least).fold(1.0, f64::min)
    }

    /// Whether the time of an event without a condition has come.
    pub fn is_time_for_event(&self, seconds: f64) -> bool {
        self.events.iter().any(|event| event.condition.is_none() && event.at <= seconds)
    }

    /// Whether the condition of an event holds, of those that can be told without the components.
    pub fn meets_condition(&mut self, seconds: f64, bodies: Bodies) -> bool {
        let conditions =
            self.events.iter_mut().filter(|event| event.at <= seconds).flat_map(|event| &mut event.condition);
        conditions.filter(|it| !it.reads_tables).any(|it| !(..=0.0).contains(&it.value(seconds, &State::WORLD, bodies)))
    }

    /// The first event that is due at a time, or less than `early` after it. Without `has_means` there has been no step.
    pub fn due_event(
        &mut self,
        seconds: f64,
        early: f64,
        has_means: bool,
        bodies: Bodies,
    ) -> Result<Option<Id>, NotFinite> {
        for event in self.events.iter_mut().filter(|event| event.at <= seconds + early) {
            let value = match &mut event.condition {
                None => 1.0,
                Some(condition) if condition.reads_means && !has_means => 0.0,
                Some(condition) => condition.value(seconds, &State::WORLD, bodies),
            };
            if !value.is_finite() {
                return Err(NotFinite { part: event.id, key: "when", seconds });
            } else if value > 0.0 {
                return Ok(Some(event.id));
            }
        }
        Ok(None)
    }

    fn formulas(&mut self) -> impl Iterator<Item = &mut LiveFormula> {
        let of_forces = self.forces.iter_mut().flat_map(|force| force.load.iter_mut().flatten());
        let of_drives =
            self.drives.iter_mut().flat_map(|drive| drive.formulas.iter_mut().flatten().map(|it| &mut it.1));
        of_forces.chain(of_drives).chain(self.events.iter_mut().flat_map(|event| &mut event.condition))
    }
}
