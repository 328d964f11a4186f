//! A slider's pin is where it starts, and its limits count from there.

use bevy::math::DVec2;

use super::{
    link_type::{Hold, LinkType, Row},
    weld,
};
use crate::{
    physics::bodies::LinkKind::{self, Slider},
    scene::{
        bodies::rules::{self, Rule},
        invalid::Invalid,
        property::{Access, Range, Value, field},
    },
    text::t,
};

pub(super) const TYPE: LinkType = LinkType {
    key: "slider",
    stem: |_| "slider",
    length_label: None,
    hold: Hold::Pinned,
    properties: &[&[], SETTINGS, &[]],
    extras: &[&[], &[weld::ANGLE]],
    blank: |_, _| Ok(Slider { axis: DVec2::X, angle: 0.0, limits: None }),
    refitted: |length, _| length,
};

const SETTINGS: &[Row] = &[
    Row::new("axis", t!("link-axis"), Range::Vector(Rule { unit: "", ..rules::POSITION }), AXIS),
    Row::new("stops", t!("link-stops"), Range::Flag, STOPS).derived(),
    Row::new("limits", t!("link-limits"), Range::Vector(rules::POSITION), field!(_, Slider { limits, .. } => *limits)),
];

const AXIS: Access<LinkKind> = Access {
    get: |kind| if let Slider { axis, .. } = kind { Some(Value::Vector(*axis)) } else { None },
    set: |kind, value| {
        if let (Slider { axis, .. }, Value::Vector(new)) = (kind, value) {
            *axis = new.try_normalize().and(Some(new)).ok_or(Invalid::NoDirection)?;
        }
        Ok(())
    },
};

const STOPS: Access<LinkKind> = Access {
    get: |kind| if let Slider { limits, .. } = kind { Some(Value::Flag(limits.is_some())) } else { None },
    set: |kind, is_on| {
        if let Slider { limits, .. } = kind {
            *limits = (is_on == Value::Flag(true)).then_some([-1.0, 1.0]);
        }
        Ok(())
    },
};
