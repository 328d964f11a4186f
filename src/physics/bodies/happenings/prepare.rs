//! Before a leg: keeps the formulas in line with the scene, and lets the events that are due happen.

use bevy::{
    ecs::system::{SystemParam, SystemState},
    prelude::*,
};

use super::{blame, events};
use crate::physics::{
    Clock, Id, Ids, Parameters,
    bodies::{
        body::Body,
        links::Link,
        parts::{AppliedForce, Drive, Marker, SceneEvent, Track, TrackCurve},
        quantities,
        script::{Directory, Flaw, Script, State},
        settings::Environment,
        solver::{LEAST_CUT, Solver},
    },
    census,
};

type HasFormulas = Or<(With<AppliedForce>, With<Drive>, With<SceneEvent>, With<Track>)>;
type ChangedPart = Or<(Changed<AppliedForce>, Changed<Drive>, Changed<SceneEvent>, Changed<Track>, Changed<Marker>)>;

/// All that the meaning of a formula depends on.
#[derive(SystemParam)]
pub struct Sources<'w, 's> {
    parts: Query<'w, 's, (), HasFormulas>,
    names: Query<'w, 's, (), With<Name>>,
    changed: Query<'w, 's, (), Or<(ChangedPart, Changed<Name>, Changed<Link>)>>,
    parameters: Res<'w, Parameters>,
    environment: Res<'w, Environment>,
    counts: Local<'s, [usize; 2]>,
}

impl Sources<'_, '_> {
    fn have_changed(&mut self) -> bool {
        let counts = [self.parts.iter().len(), self.names.iter().len()];
        let before = std::mem::replace(&mut *self.counts, counts);
        before[0] + counts[0] > 0
            && (before != counts
                || self.parameters.is_changed()
                || self.environment.is_changed()
                || !self.changed.is_empty())
    }
}

pub fn prepare(world: &mut World, sources: &mut SystemState<Sources>) {
    world.resource_mut::<Solver>().leg.is_halted = false;
    if sources.get_mut(world).is_ok_and(|mut sources| sources.have_changed()) {
        compile(world);
    }
    let (clock, resume) = (*world.resource::<Clock>(), world.resource::<Solver>().leg.resume);
    let seconds = resume.map_or(clock.seconds(), |time| time.seconds_at(0.0));
    while !world.resource::<Script>().is_empty() {
        let mut script = std::mem::take(&mut *world.resource_mut::<Script>());
        script.keys = *world.resource();
        script.take_readings(&mut |owner, key| quantities::value(world, owner, key).unwrap_or(f64::NAN));
        let has_means = clock.steps > 0 || resume.is_some();
        let due =
            script.due_event(seconds, LEAST_CUT * clock.step_seconds(), has_means, &|id| State::in_world(world, id));
        let flaw = script.flaw.as_ref().map(|flaw| blame::of_flaw(world, flaw));
        *world.resource_mut::<Script>() = script;
        let outcome = match (flaw, due) {
            (Some(cause), _) => Err(cause),
            (None, Err(not_finite)) => Err(blame::of_not_finite(world, not_finite)),
            (None, Ok(Some(event))) => events::happen(world, event, seconds),
            (None, Ok(None)) => return,
        };
        compile(world);
        if let Err(cause) = outcome {
            return blame::halt(world, cause);
        }
    }
}

fn compile(world: &mut World) {
    let script = script_of(world).unwrap_or_else(Script::flawed);
    *world.resource_mut::<Script>() = script;
}

fn script_of(world: &mut World) -> Result<Script, Flaw> {
    TrackCurve::renew_all(world);
    let flaws = census::each::<TrackCurve>(world)
        .filter_map(|(entity, curve)| Some((*world.get::<Id>(entity)?, curve.flaw()?)));
    if let Some((part, (key, mistake))) = flaws.min_by_key(|(id, _)| *id) {
        return Err(Flaw { part, key, mistake: mistake.clone() });
    }
    Script::new(&Directory::new(world, &|owner| quantities::table(world, owner)))
}

/// Traces the tracks, and finds the first formula that would stop a run.
pub fn check_formulas(world: &mut World) -> Result<(), Flaw> {
    script_of(world).map(drop)
}

/// Gives the driven bodies the places and velocities that their formulas have now, where those are finite.
pub fn start_drives(world: &mut World) {
    let Ok(mut script) = script_of(world) else { return };
    script.take_readings(&mut |owner, key| quantities::value(world, owner, key).unwrap_or(f64::NAN));
    let clock = *world.resource::<Clock>();
    for drive in &mut script.drives {
        let Some(own) = State::in_world(world, drive.body) else { continue };
        let Some([pose, twist]) = drive.start(clock, &own, &|id| State::in_world(world, id)) else { continue };
        if let Some(mut body) =
            world.resource::<Ids>().entity(drive.body).and_then(|entity| world.get_mut::<Body>(entity))
        {
            (body.position, body.angle, body.velocity, body.spin) =
                (pose.truncate(), pose.z, twist.truncate(), twist.z);
        }
    }
}
