//! `[[gate]]`, `[pad]` or `[orbit]`, and the `[progress]` towards it.

use std::f64::consts::PI;

use crate::{
    physics::ship::{Gate, Goal, Pad, Progress, Space, Touchdown},
    scene::{
        Result, Table, Writer,
        rules::{self, Rule},
    },
};

pub(crate) const MAX_GATES: usize = 1000;
pub(crate) const SPEED: Rule = Rule::new(0.0, 1e5, "m/s");
pub(crate) const TILT: Rule = Rule::new(0.0, PI, "rad");

/// The goal, or what is wrong with it.
pub(crate) fn check(goal: Goal, space: &Space) -> std::result::Result<Goal, &'static str> {
    match &goal {
        Goal::Gates(gates) if gates.iter().any(|gate| gate.posts[0] == gate.posts[1]) => {
            Err("the two posts of a gate are in the same place; move one")
        }
        Goal::Orbit { .. } if space.planet.is_none() => {
            Err("an orbit as the goal needs a planet; add one or change the goal")
        }
        Goal::Orbit { lowest, highest } if lowest >= highest => {
            Err("the orbit's highest distance must be above its lowest")
        }
        _ => Ok(goal),
    }
}

pub(super) fn read(root: &Table, space: &Space) -> Result<Goal> {
    let gates = root.tables("gate", &["posts"], MAX_GATES)?;
    let keys = if gates.is_empty() { &["pad", "orbit"][..] } else { &["gate", "pad", "orbit"] };
    match root.one_of(keys)? {
        Some("gate") => Ok(Goal::Gates(gates.iter().map(read_gate).collect::<Result<_>>()?)),
        Some("pad") => read_pad(root).map(Goal::Land),
        Some(_) => {
            let table = root.table("orbit", &["lowest", "highest"])?;
            let distance = |key, example| table.number(key, rules::LENGTH)?.ok_or_else(|| table.missing(key, example));
            let goal = Goal::Orbit { lowest: distance("lowest", "900")?, highest: distance("highest", "1100")? };
            check(goal, space).map_err(|message| table.header_error(message))
        }
        None => Ok(Goal::None),
    }
}

fn read_gate(table: &Table) -> Result<Gate> {
    match table.rows::<2>("posts", rules::POSITION)?.unwrap_or_default()[..] {
        [a, b] if a != b => Ok(Gate::new(a.into(), b.into())),
        _ => Err(table.error("posts", "give two different points, as in `posts = [[-20, 100], [20, 100]]`")),
    }
}

fn read_pad(root: &Table) -> Result<Pad> {
    let table = root.table("pad", &["position", "width", "max_speed", "max_tilt", "max_tilt_deg"])?;
    let position = table.vec2("position", rules::POSITION)?.ok_or_else(|| table.missing("position", "[0, -100]"))?;
    let pad = Pad::new(position, table.number("width", rules::SIZE)?.ok_or_else(|| table.missing("width", "150"))?);
    let tilt_key = table.one_of(&["max_tilt", "max_tilt_deg"])?.unwrap_or_default();
    let max_tilt = TILT.check(table.angle("max_tilt")?.unwrap_or(pad.max_tilt));
    Ok(Pad {
        max_speed: table.number("max_speed", SPEED)?.unwrap_or(pad.max_speed),
        max_tilt: max_tilt.map_err(|_| table.error(tilt_key, "this must be an angle from 0° to 180°"))?,
        ..pad
    })
}

pub(super) fn read_progress(root: &Table, goal: &Goal) -> Result<Progress> {
    let table = root.table("progress", &["gates_passed", "won_at", "touchdown_at", "speed", "tilt"])?;
    let gates = if let Goal::Gates(gates) = goal { gates.len() } else { 0 };
    let speed = table.number("speed", Rule { max: f64::MAX, ..SPEED })?.unwrap_or(0.0);
    let tilt = table.number("tilt", TILT)?.unwrap_or(0.0);
    Ok(Progress {
        gates_passed: table.count("gates_passed", Rule::new(0.0, gates as f64, ""))?.unwrap_or(0),
        won_at: table.number("won_at", rules::TIME)?,
        touchdown: table.number("touchdown_at", rules::TIME)?.map(|time| Touchdown { time, speed, tilt }),
    })
}

pub(super) fn write(goal: &Goal, progress: &Progress, out: &mut Writer) {
    match goal {
        Goal::None => {}
        Goal::Gates(gates) => gates.iter().for_each(|gate| {
            out.item("gate");
            out.put("posts", gate.posts);
        }),
        Goal::Land(pad) => {
            out.table("pad");
            out.put("position", pad.position);
            out.put("width", pad.width);
            out.put("max_speed", pad.max_speed);
            out.put("max_tilt", pad.max_tilt);
        }
        Goal::Orbit { lowest, highest } => {
            out.table("orbit");
            out.put("lowest", lowest);
            out.put("highest", highest);
        }
    }
    if *progress != Progress::default() {
        out.table("progress");
        out.put_unless("gates_passed", progress.gates_passed, 0);
        out.put_some("won_at", progress.won_at);
    }
    if let Some(touchdown) = progress.touchdown {
        out.put("touchdown_at", touchdown.time);
        out.put("speed", touchdown.speed);
        out.put("tilt", touchdown.tilt);
    }
}
