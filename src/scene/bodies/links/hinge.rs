//! A hinge has a pin and no length, and may have a motor, a spring, friction and stops.

use super::link_type::{Hold, LinkType, Row};
use crate::{
    physics::bodies::{
        Link,
        LinkKind::{self, Hinge},
        Motor,
    },
    scene::{
        bodies::rules::{self, Rule},
        property::{Access, Property, Range, Stored, Value, Word, field},
    },
    text::t,
};

/// One that is switched on in the inspector: rad/s and N·m.
const NEW_MOTOR: (f64, f64) = (-8.0, 1000.0);

pub(super) const TYPE: LinkType = LinkType {
    key: "hinge",
    stem: |kind| if has_motor(kind) { "motor" } else { "hinge" },
    length_label: None,
    hold: Hold::Pinned,
    properties: &[&[], SETTINGS, &[]],
    extras: &[TORSION, &[REST_ANGLE]],
    blank: |table, _| {
        let is_driven = ["motor_speed", "motor_torque", "key", "reverse_key"].iter().any(|key| table.has(key));
        Ok(Hinge { motor: is_driven.then(|| Motor::new(0.0, 0.0)) })
    },
    refitted: |length, _| length,
};

const SETTINGS: &[Row] = &[
    Row::new("motor", t!("link-motor"), Range::Flag, MOTOR).derived(),
    SENSE_ROW,
    Row::new(
        "motor_speed",
        t!("link-motor-speed"),
        Range::Number(rules::SPIN),
        field!(_, Hinge { motor: Some(it) } => it.speed),
    )
    .slider(-20.0, 20.0),
    Row::new(
        "motor_torque",
        t!("link-motor-torque"),
        Range::Number(rules::TORQUE),
        field!(_, Hinge { motor: Some(it) } => it.max_torque),
    )
    .required("100"),
    KEY,
    REVERSE_KEY,
];
const SENSE_ROW: Row = Row::new("motor_sense", t!("link-motor-sense"), Range::Words(SENSES), SENSE).derived();
const KEY: Row = Row::new("key", t!("link-motor-key"), Range::Key, field!(_, Hinge { motor: Some(it) } => it.key));
const REVERSE_KEY: Row =
    Row::new("reverse_key", t!("link-reverse-key"), Range::Key, field!(_, Hinge { motor: Some(it) } => it.reverse_key));

/// What makes a wheel roll the way that the arrow keys point.
pub(crate) const BY_ARROWS: [(Row, &str); 3] = [(SENSE_ROW, SENSES[0].key), (KEY, "Right"), (REVERSE_KEY, "Left")];

const TORSION: &[Property<Link>] = &[
    Property::new(
        "stiffness",
        t!("link-torsion"),
        Range::Number(Rule { unit: "N·m/rad", ..rules::TORQUE }),
        field!(torsion.stiffness),
    ),
    Property::new(
        "damping",
        t!("link-damping"),
        Range::Number(Rule { unit: "N·m·s/rad", ..rules::TORQUE }),
        field!(torsion.damping),
    ),
    Property::new(
        "friction_torque",
        t!("link-friction-torque"),
        Range::Number(rules::TORQUE),
        field!(torsion.friction_torque),
    ),
    Property::new("stops", t!("link-stops"), Range::Flag, STOPS).derived(),
    Property::new("limits_deg", t!("link-limits"), Range::Vector(Rule::new(-1e9, 1e9, "°")), LIMITS),
];

/// It matters only with a spring or stops.
const REST_ANGLE: Property<Link> = Property::new(
    "rest_angle",
    t!("link-rest-angle"),
    Range::Angle(rules::ANGLE, "rest_angle_deg"),
    Access {
        get: |link| link.torsion.needs_angle().then_some(Value::Number(link.torsion.rest_angle)),
        set: |link, angle| {
            link.torsion.rest_angle = angle.numbers()[0];
            Ok(())
        },
    },
);

const STOPS: Access<Link> = Access {
    get: |link| Some(Value::Flag(link.torsion.limits.is_some())),
    set: |link, is_on| {
        link.torsion.limits = (is_on == Value::Flag(true)).then(|| [-90.0, 90.0].map(f64::to_radians));
        Ok(())
    },
};

/// Rounded, so that a typed angle reads back as it was typed.
const LIMITS: Access<Link> = Access {
    get: |link| {
        Some(link.torsion.limits.map(|limits| limits.map(|limit| (limit.to_degrees() * 1e10).round() / 1e10)).value())
    },
    set: |link, degrees| {
        link.torsion.limits.store(degrees);
        link.torsion.limits = link.torsion.limits.map(|limits| limits.map(f64::to_radians));
        Ok(())
    },
};

const MOTOR: Access<LinkKind> = Access {
    get: |kind| matches!(kind, Hinge { .. }).then(|| Value::Flag(has_motor(kind))),
    set: |kind, is_on| {
        *kind = Hinge { motor: (is_on == Value::Flag(true)).then(|| Motor::new(NEW_MOTOR.0, NEW_MOTOR.1)) };
        Ok(())
    },
};

const SENSES: &[Word] = &[
    Word { key: "clockwise", label: t!("link-turns-clockwise") },
    Word { key: "counterclockwise", label: t!("link-turns-counterclockwise") },
];

const SENSE: Access<LinkKind> = Access {
    get: |kind| match kind {
        Hinge { motor: Some(motor) } => Some(Value::Word(SENSES[usize::from(motor.speed > 0.0)].key)),
        _ => None,
    },
    set: |kind, word| {
        if let Hinge { motor: Some(motor) } = kind {
            motor.speed = motor.speed.abs() * if word == Value::Word(SENSES[0].key) { -1.0 } else { 1.0 };
        }
        Ok(())
    },
};

fn has_motor(kind: &LinkKind) -> bool {
    matches!(kind, Hinge { motor: Some(_) })
}
