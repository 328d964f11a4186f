//! `[[gate]]`, `[pad]` or `[orbit]`, and the `[progress]` towards it.

use std::f64::consts::PI;

use bevy::math::DVec2;

use crate::{
    physics::ship::{Flight, Gate, Goal, Pad, Progress, Touchdown},
    scene::{
        Result, Table, Writer,
        invalid::Invalid,
        property::{self, Access, Context, Properties, Property, Range, Value, field},
        rules::{self, Rule},
    },
    text::t,
};

type Row = Property<Flight>;

pub(crate) const MAX_GATES: usize = 1000;
const SPEED: Rule = Rule::new(0.0, 1e5, "m/s");
const TILT: Rule = Rule::new(0.0, PI, "rad");

pub(crate) const PAD: Properties<Flight> = &[&[
    Row::new(
        "position",
        t!("pad-position"),
        Range::Vector(rules::POSITION),
        field!(goal, Goal::Land(it) => it.position),
    )
    .required("[0, -100]"),
    Row::new("width", t!("pad-width"), Range::Number(rules::SIZE), field!(goal, Goal::Land(it) => it.width))
        .required("150"),
    Row::new("max_speed", t!("pad-max-speed"), Range::Number(SPEED), field!(goal, Goal::Land(it) => it.max_speed)),
    Row::new(
        "max_tilt",
        t!("pad-max-tilt"),
        Range::Angle(TILT, "max_tilt_deg"),
        field!(goal, Goal::Land(it) => it.max_tilt),
    ),
]];

pub(crate) const ORBIT: Properties<Flight> = &[&[
    Row::new(
        "lowest",
        t!("orbit-lowest"),
        Range::Number(rules::LENGTH),
        field!(goal, Goal::Orbit { lowest, .. } => *lowest),
    )
    .required("900"),
    Row::new(
        "highest",
        t!("orbit-highest"),
        Range::Number(rules::LENGTH),
        field!(goal, Goal::Orbit { highest, .. } => *highest),
    )
    .required("1100"),
]];

pub(crate) const GATE: Properties<Gate> =
    &[&[Property::new("posts", t!("gate-posts"), Range::Points(rules::POSITION), POSTS)
        .required("[[-20, 100], [20, 100]]")]];

const POSTS: Access<Gate> = Access {
    get: |gate| Some(Value::Points(gate.posts.into())),
    set: |gate, posts| {
        let Value::Points(posts) = posts else { return Err(Invalid::NotTwoPosts) };
        gate.posts = posts.try_into().ok().filter(|[a, b]: &[DVec2; 2]| a != b).ok_or(Invalid::NotTwoPosts)?;
        Ok(())
    },
};

/// Whether a file could hold the goal.
pub(super) fn check(flight: &Flight) -> std::result::Result<(), Invalid> {
    match &flight.goal {
        Goal::None => Ok(()),
        Goal::Gates(gates) if gates.iter().any(|gate| gate.posts[0] == gate.posts[1]) => Err(Invalid::NotTwoPosts),
        Goal::Gates(gates) => gates.iter().try_for_each(|gate| property::check(GATE, gate, false)),
        Goal::Land(_) => property::check(PAD, flight, false),
        Goal::Orbit { .. } if flight.space.planet.is_none() => Err(Invalid::OrbitWithoutPlanet),
        Goal::Orbit { lowest, highest } if lowest >= highest => Err(Invalid::OrbitInsideOut),
        Goal::Orbit { .. } => property::check(ORBIT, flight, false),
    }
}

pub(super) fn read(root: &Table, mut flight: Flight) -> Result<Flight> {
    let (gates, context) = (root.tables("gate", &property::keys(&[], GATE), MAX_GATES)?, Context::default());
    let keys = if gates.is_empty() { &["pad", "orbit"][..] } else { &["gate", "pad", "orbit"] };
    match root.one_of(keys)? {
        Some("gate") => {
            let read_gate = |table| property::read(table, GATE, Gate::new(DVec2::ZERO, DVec2::ZERO), context);
            flight.goal = Goal::Gates(gates.iter().map(read_gate).collect::<Result<_>>()?);
        }
        Some(key @ "pad") => {
            flight.goal = Goal::Land(Pad::new(DVec2::ZERO, 0.0));
            flight = property::read_table(root, key, PAD, flight, context)?;
        }
        Some(key) => {
            flight.goal = Goal::Orbit { lowest: 0.0, highest: 0.0 };
            flight = property::read_table(root, key, ORBIT, flight, context)?;
            check(&flight).map_err(|cause| root.error(key, cause))?;
        }
        None => {}
    }
    Ok(Flight { progress: read_progress(root, &flight.goal)?, ..flight })
}

/// How far a saved run had come. Nobody sets it, so it has no rows.
fn read_progress(root: &Table, goal: &Goal) -> Result<Progress> {
    let table = root.table("progress", &["gates_passed", "set_off_at", "won_at", "touchdown_at", "speed", "tilt"])?;
    let gates = if let Goal::Gates(gates) = goal { gates.len() } else { 0 };
    let speed = table.number("speed", Rule { max: f64::MAX, ..SPEED })?.unwrap_or(0.0);
    let tilt = table.number("tilt", TILT)?.unwrap_or(0.0);
    Ok(Progress {
        gates_passed: table.count("gates_passed", Rule::new(0.0, gates as f64, ""))?.unwrap_or(0),
        set_off_at: table.number("set_off_at", rules::TIME)?,
        won_at: table.number("won_at", rules::TIME)?,
        touchdown: table.number("touchdown_at", rules::TIME)?.map(|time| Touchdown { time, speed, tilt }),
    })
}

pub(super) fn write(flight: &Flight, out: &mut Writer) {
    match &flight.goal {
        Goal::None => {}
        Goal::Gates(gates) => gates.iter().for_each(|gate| {
            out.item("gate");
            property::write_all(out, GATE, gate);
        }),
        Goal::Land(_) => {
            out.table("pad");
            property::write_all(out, PAD, flight);
        }
        Goal::Orbit { .. } => {
            out.table("orbit");
            property::write_all(out, ORBIT, flight);
        }
    }
    let progress = &flight.progress;
    if *progress != Progress::default() {
        out.table("progress");
        out.put_unless("gates_passed", progress.gates_passed, 0);
        out.put_some("set_off_at", progress.set_off_at);
        out.put_some("won_at", progress.won_at);
    }
    if let Some(touchdown) = progress.touchdown {
        out.put("touchdown_at", touchdown.time);
        out.put("speed", touchdown.speed);
        out.put("tilt", touchdown.tilt);
    }
}
