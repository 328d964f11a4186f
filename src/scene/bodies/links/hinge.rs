//! A hinge has a pin and no length, and may have a motor.

use super::link_type::{Hold, LinkType, Row};
use crate::{
    physics::bodies::{
        LinkKind::{self, Hinge},
        Motor,
    },
    scene::{
        property::{Access, Range, Value, field},
        rules,
    },
    text::t,
};

/// One that is switched on in the inspector: rad/s and N·m.
const NEW_MOTOR: (f64, f64) = (2.0, 1000.0);

pub(super) const TYPE: LinkType = LinkType {
    key: "hinge",
    stem: |kind| if has_motor(kind) { "motor" } else { "hinge" },
    length_label: None,
    hold: Hold::Pinned,
    properties: &[&[], SETTINGS, &[]],
    blank: |table| {
        let is_driven = table.has("motor_speed") || table.has("motor_torque");
        Ok(Hinge { motor: is_driven.then(|| Motor::new(0.0, 0.0)) })
    },
    refitted: |length, _| length,
};

const SETTINGS: &[Row] = &[
    Row::new("motor", t!("link-motor"), Range::Flag, MOTOR).derived(),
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
];

const MOTOR: Access<LinkKind> = Access {
    get: |kind| matches!(kind, Hinge { .. }).then(|| Value::Flag(has_motor(kind))),
    set: |kind, is_on| {
        *kind = Hinge { motor: (is_on == Value::Flag(true)).then(|| Motor::new(NEW_MOTOR.0, NEW_MOTOR.1)) };
        Ok(())
    },
};

fn has_motor(kind: &LinkKind) -> bool {
    matches!(kind, Hinge { motor: Some(_) })
}
