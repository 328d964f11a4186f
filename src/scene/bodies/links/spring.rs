//! A spring keeps its rest length, and stretches.

use super::link_type::{Hold, LinkType, Row};
use crate::{
    physics::bodies::LinkKind::Spring,
    scene::{
        bodies::rules,
        property::{Range, field},
    },
    text::t,
};

/// In N/m.
const DEFAULT_STIFFNESS: f64 = 40.0;

pub(super) const TYPE: LinkType = LinkType {
    key: "spring",
    stem: |_| "spring",
    length_label: None,
    hold: Hold::Elastic,
    properties: &[&[LENGTH], SETTINGS, &[]],
    extras: &[&[], &[]],
    blank: |_, _| Ok(Spring { length: 0.0, stiffness: DEFAULT_STIFFNESS, damping: 0.0 }),
    refitted: |length, _| length,
};

const LENGTH: Row = Row::new(
    "length",
    t!("link-rest-length"),
    Range::Number(rules::LENGTH),
    field!(_, Spring { length, .. } => *length),
);

const SETTINGS: &[Row] = &[
    Row::new(
        "stiffness",
        t!("link-stiffness"),
        Range::Number(rules::STIFFNESS),
        field!(_, Spring { stiffness, .. } => *stiffness),
    ),
    Row::new(
        "damping",
        t!("link-damping"),
        Range::Number(rules::DAMPING),
        field!(_, Spring { damping, .. } => *damping),
    ),
];
