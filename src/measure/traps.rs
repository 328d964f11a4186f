//! What a scene may hold but its author probably did not mean.

use bevy::prelude::*;

use super::subject::subject_label;
use crate::{
    edit,
    physics::{
        self, Clock, Id, Snapshot,
        bodies::{Body, Link, LinkKind, Static},
    },
    scene::prediction::Subject,
    text::{self, Text, amount, t},
};

/// A link fits if it is off by less than this share of its size, and of its ends' speeds.
const FITS: f64 = 2e-3;
/// Links that are off are given this many seconds of play to settle in a trial, if there are no more bodies and links than
/// the second number.
const TRIAL: (f64, usize) = (1.0, 2000);

pub(crate) struct Trap {
    pub(crate) subject: Subject,
    pub(crate) text: Text,
}

/// Those of the scene in this world, in the order of its file.
pub(crate) fn traps(world: &mut World) -> Vec<Trap> {
    let mut statics = world.query_filtered::<(&Id, &Body), With<Static>>();
    let mut found = Vec::new();
    for (id, body) in statics.iter(world).sort::<&Id>() {
        found.extend(of_static_body(world, *id, body));
    }
    let mut links = world.query::<(&Id, &Link)>();
    let links: Vec<(Id, Link)> = links.iter(world).sort::<&Id>().map(|(id, link)| (*id, *link)).collect();
    // A later moment of a run is as the solver left it.
    let is_start = world.resource::<Clock>().steps == 0;
    let is_off = |world: &World, link: &Link| is_start && link.misfit(world).share_of_length > FITS;
    let never_fit = if links.iter().any(|(_, link)| is_off(world, link)) { never_fitting(world) } else { Vec::new() };
    for (id, link) in links {
        let (subject, misfit) = (Subject::Link(id), link.misfit(world));
        let name = || subject_label(world, subject);
        let mut note = |text: Text| found.push(Trap { subject, text });
        if matches!(link.kind, LinkKind::Hinge { motor: Some(motor) } if motor.speed == 0.0 && motor.max_torque != 0.0)
        {
            note(t!("trap-motor-without-speed", name = name()));
        }
        if never_fit.contains(&id) {
            note(t!("trap-link-cannot-hold", name = name()));
        } else if is_off(world, &link) {
            note(t!("trap-link-length", name = name(), distance = amount(text::digits(misfit.length, 3), "m")));
        } else if is_start && misfit.share_of_speed > FITS {
            note(t!("trap-link-velocity", name = name(), speed = amount(text::digits(misfit.speed, 3), "m/s")));
        }
    }
    found
}

pub(crate) fn of_static_body(world: &World, id: Id, body: &Body) -> Option<Trap> {
    let subject = Subject::Body(id);
    let moves = body.velocity.extend(body.spin) != default();
    moves.then(|| Trap { subject, text: t!("trap-static-velocity", name = subject_label(world, subject)) })
}

/// The links that are still off after a trial run.
fn never_fitting(world: &mut World) -> Vec<Id> {
    if world.query::<&Id>().iter(world).len() > TRIAL.1 {
        return Vec::new();
    }
    let trial = &mut edit::replica();
    Snapshot::capture(world).restore(trial);
    for _ in 0..trial.resource::<Clock>().steps_in_play(TRIAL.0) {
        physics::step(trial);
    }
    let mut links = trial.query::<(&Id, &Link)>();
    links.iter(trial).filter(|(_, link)| link.misfit(trial).share_of_length > FITS).map(|(id, _)| *id).collect()
}
