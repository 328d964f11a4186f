//! A rope lets out what it must, and takes nothing back.

use super::link_type::{Hold, LinkType, Row};
use crate::{
    physics::bodies::LinkKind,
    scene::{
        bodies::rules,
        property::{Range, field},
    },
    text::t,
};

pub(super) const TYPE: LinkType = LinkType {
    key: "rope",
    stem: |_| "rope",
    length_label: Some(t!("link-rope-length")),
    hold: Hold::Taut,
    properties: &[&[LENGTH], &[], &[]],
    extras: &[&[], &[]],
    blank: |_, _| Ok(LinkKind::Rope { length: 0.0 }),
    refitted: f64::max,
};

const LENGTH: Row = Row::new(
    "length",
    t!("link-length"),
    Range::Number(rules::TAUT_LENGTH),
    field!(_, LinkKind::Rope { length } => *length),
);
