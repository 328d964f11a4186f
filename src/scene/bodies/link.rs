//! `[[link]]`.

use std::collections::HashMap;

use bevy::{ecs::entity::EntityHashMap, math::DVec2, prelude::*};

use super::NamedBody;
use crate::{
    physics::bodies::{Anchor, Link, LinkKind, Motor},
    scene::{
        Result, Table, Writer,
        error::{shorten, suggest},
        rules,
    },
};

/// The keys of every kind, and then those that only some kinds take.
pub(super) const KEYS: &[&str] = &[
    "name",
    "kind",
    "a",
    "b",
    "a_at",
    "b_at",
    "length",
    "stiffness",
    "damping",
    "at",
    "motor_speed",
    "motor_torque",
    "a_over",
    "b_over",
];
const COMMON_KEYS: usize = 6;
/// In N/m.
const DEFAULT_STIFFNESS: f64 = 40.0;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Rod,
    Rope,
    Spring,
    Hinge,
    Pulley,
}

impl Kind {
    const NAMES: [(&str, Self); 5] = [
        ("rod", Self::Rod),
        ("rope", Self::Rope),
        ("spring", Self::Spring),
        ("hinge", Self::Hinge),
        ("pulley", Self::Pulley),
    ];

    fn own_keys(self) -> &'static [&'static str] {
        match self {
            Self::Rod | Self::Rope => &["length"],
            Self::Spring => &["length", "stiffness", "damping"],
            Self::Hinge => &["at", "motor_speed", "motor_torque"],
            Self::Pulley => &["length", "a_over", "b_over"],
        }
    }

    fn refuse_other_keys(self, table: &Table) -> Result<()> {
        let is_foreign = |key: &&&str| table.has(key) && !self.own_keys().contains(key);
        let Some(key) = KEYS[COMMON_KEYS..].iter().find(is_foreign) else { return Ok(()) };
        let owners = Self::NAMES.iter().filter(|(_, kind)| kind.own_keys().contains(key));
        let owners: Vec<&str> = owners.map(|(name, _)| *name).collect();
        Err(table.error(key, format!("only a {} takes this key; remove it, or change `kind`", owners.join(" or "))))
    }
}

#[derive(Clone)]
pub(crate) struct NamedLink {
    pub(crate) name: String,
    pub(crate) kind: LinkKind,
    ends: [End; 2],
}

/// An [`Anchor`] whose body is a place in the scene's list.
#[derive(Clone, Copy)]
struct End {
    body: Option<usize>,
    at: DVec2,
}

/// Finds bodies by name.
pub(super) struct Directory<'a> {
    bodies: &'a [NamedBody],
    indices: HashMap<&'a str, usize>,
}

impl<'a> Directory<'a> {
    pub(super) fn new(bodies: &'a [NamedBody]) -> Self {
        Self { bodies, indices: bodies.iter().enumerate().map(|(index, body)| (body.name.as_str(), index)).collect() }
    }

    fn read_end(&self, table: &Table, body_key: &str, at_key: &str) -> Result<End> {
        let find = |name: &str| {
            self.indices.get(name).copied().ok_or_else(|| {
                let remedy = match name.to_lowercase().as_str() {
                    "world" | "" => format!("for an end on the world, leave `{body_key}` out").into(),
                    _ => suggest(name, self.bodies.iter().map(|body| body.name.as_str())),
                };
                table.error(body_key, format!("unknown body `{}`; {remedy}", shorten(name)))
            })
        };
        let body = table.text(body_key)?.map(find).transpose()?;
        Ok(End { body, at: table.vec2(at_key, rules::POSITION)?.unwrap_or_default() })
    }

    fn point(&self, end: End) -> DVec2 {
        end.body.map_or(end.at, |index| self.bodies[index].body.to_world(end.at))
    }

    fn moved_to(&self, end: End, point: DVec2) -> End {
        End { at: end.body.map_or(point, |index| self.bodies[index].body.to_local(point)), ..end }
    }

    /// A hinge has its pin at `at`, or at the one end that is given. A saved one gives both, to the last bit.
    fn pin(&self, table: &Table, [a, b]: [End; 2]) -> Result<[End; 2]> {
        let given = [table.one_of(&["at", "a_at"])?, table.one_of(&["at", "b_at"])?];
        Ok(match (table.vec2("at", rules::POSITION)?, given) {
            (_, [Some("a_at"), Some("b_at")]) => [a, b],
            (Some(pin), [Some("at"), Some("at")]) => [self.moved_to(a, pin), self.moved_to(b, pin)],
            (_, [_, Some("b_at")]) => [self.moved_to(a, self.point(b)), b],
            _ => [a, self.moved_to(b, self.point(a))],
        })
    }
}

impl NamedLink {
    pub(super) fn read(table: &Table, name: String, bodies: &Directory) -> Result<Self> {
        let kind = table.choice("kind", &Kind::NAMES)?.unwrap_or(Kind::Rod);
        kind.refuse_other_keys(table)?;
        let mut ends = [bodies.read_end(table, "a", "a_at")?, bodies.read_end(table, "b", "b_at")?];
        match ends.map(|end| end.body) {
            [None, None] => return Err(table.missing("a", "\"the name of a body\"")),
            [a, b] if a == b => return Err(table.error("b", "a link cannot join a body to itself; name another")),
            _ => {}
        }
        let [a, b] = ends.map(|end| bodies.point(end));
        let kind = match kind {
            Kind::Rod => LinkKind::Rod { length: read_taut_length(table, a.distance(b))? },
            Kind::Rope => LinkKind::Rope { length: read_taut_length(table, a.distance(b))? },
            Kind::Spring => LinkKind::Spring {
                length: table.number("length", rules::LENGTH)?.unwrap_or(a.distance(b)),
                stiffness: table.number("stiffness", rules::STIFFNESS)?.unwrap_or(DEFAULT_STIFFNESS),
                damping: table.number("damping", rules::DAMPING)?.unwrap_or(0.0),
            },
            Kind::Hinge => {
                ends = bodies.pin(table, ends)?;
                LinkKind::Hinge { motor: read_motor(table)? }
            }
            Kind::Pulley => {
                let a_over = table.vec2("a_over", rules::POSITION)?.ok_or_else(|| table.missing("a_over", "[0, 3]"))?;
                let b_over = table.vec2("b_over", rules::POSITION)?.unwrap_or(a_over);
                let length = read_taut_length(table, a.distance(a_over) + b.distance(b_over))?;
                LinkKind::Pulley { length, a_over, b_over }
            }
        };
        Ok(Self { name, kind, ends })
    }

    pub(super) fn write(&self, bodies: &[NamedBody], out: &mut Writer) {
        let (kind, length) = match self.kind {
            LinkKind::Rod { length } => ("rod", Some(length)),
            LinkKind::Rope { length } => ("rope", Some(length)),
            LinkKind::Spring { length, .. } => ("spring", Some(length)),
            LinkKind::Hinge { .. } => ("hinge", None),
            LinkKind::Pulley { length, .. } => ("pulley", Some(length)),
        };
        out.item("link");
        out.put("name", &self.name);
        out.put("kind", kind);
        for (end, body_key, at_key) in [(self.ends[0], "a", "a_at"), (self.ends[1], "b", "b_at")] {
            out.put_some(body_key, end.body.map(|index| &bodies[index].name));
            out.put(at_key, end.at);
        }
        out.put_some("length", length);
        match self.kind {
            LinkKind::Spring { stiffness, damping, .. } => {
                out.put("stiffness", stiffness);
                out.put("damping", damping);
            }
            LinkKind::Hinge { motor: Some(motor) } => {
                out.put("motor_speed", motor.speed);
                out.put("motor_torque", motor.max_torque);
            }
            LinkKind::Pulley { a_over, b_over, .. } => {
                out.put("a_over", a_over);
                out.put("b_over", b_over);
            }
            _ => {}
        }
    }

    pub(super) fn spawn(&self, bodies: &[Entity], world: &mut World) {
        let [a, b] = self.ends.map(|end| Anchor { body: end.body.map(|index| bodies[index]), at: end.at });
        world.spawn((Name::new(self.name.clone()), Link::new(self.kind, a, b)));
    }

    /// `None` for a link that holds nothing.
    pub(super) fn capture(name: &Name, link: &Link, indices: &EntityHashMap<usize>) -> Option<Self> {
        let end = |anchor: Anchor| match anchor.body {
            Some(entity) => Some(End { body: Some(*indices.get(&entity)?), at: anchor.at }),
            None => Some(End { body: None, at: anchor.at }),
        };
        let ends = [end(link.a)?, end(link.b)?];
        (link.a.body != link.b.body).then(|| Self { name: name.to_string(), kind: link.kind, ends })
    }
}

fn read_taut_length(table: &Table, span: f64) -> Result<f64> {
    let from_span = || {
        rules::TAUT_LENGTH.check(span).map_err(|remedy| {
            let message = format!("the distance between the ends {remedy}; move one, give a `length` or use a hinge");
            table.error("length", message)
        })
    };
    table.number("length", rules::TAUT_LENGTH)?.map_or_else(from_span, Ok)
}

fn read_motor(table: &Table) -> Result<Option<Motor>> {
    match (table.number("motor_speed", rules::SPIN)?, table.number("motor_torque", rules::TORQUE)?) {
        (None, None) => Ok(None),
        (Some(_), None) => Err(table.missing("motor_torque", "100")),
        (speed, Some(torque)) => Ok(Some(Motor::new(speed.unwrap_or(0.0), torque))),
    }
}
