//! A rod takes the length between its ends.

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
    key: "rod",
    stem: |_| "rod",
    length_label: Some(t!("link-rod-length")),
    hold: Hold::Rigid,
    properties: &[&[LENGTH], &[], &[]],
    extras: &[&[], &[]],
    blank: |_, _| Ok(LinkKind::Rod { length: 0.0 }),
    refitted: |_, span| span,
};

const LENGTH: Row = Row::new(
    "length",
    t!("link-length"),
    Range::Number(rules::TAUT_LENGTH),
    field!(_, LinkKind::Rod { length } => *length),
);
