//! A pulley is a rope over two fixed wheels, which may be one and the same.

use super::link_type::{Hold, LinkType, Row};
use crate::{
    physics::bodies::LinkKind::Pulley,
    scene::{
        bodies::rules,
        property::{Range, field},
    },
    text::t,
};

pub(super) const TYPE: LinkType = LinkType {
    key: "pulley",
    stem: |_| "pulley",
    length_label: None,
    hold: Hold::Taut,
    properties: &[&[LENGTH], &[], WHEELS],
    extras: &[&[], &[]],
    blank: |table, _| {
        let wheel = table.vec2("a_over", rules::POSITION)?.unwrap_or_default();
        Ok(Pulley { length: 0.0, a_over: wheel, b_over: wheel })
    },
    refitted: |_, span| span,
};

const LENGTH: Row = Row::new(
    "length",
    t!("link-length"),
    Range::Number(rules::TAUT_LENGTH),
    field!(_, Pulley { length, .. } => *length),
);

const WHEELS: &[Row] = &[
    Row::new(
        "a_over",
        t!("link-first-wheel"),
        Range::Vector(rules::POSITION),
        field!(_, Pulley { a_over, .. } => *a_over),
    )
    .required("[0, 3]"),
    Row::new(
        "b_over",
        t!("link-second-wheel"),
        Range::Vector(rules::POSITION),
        field!(_, Pulley { b_over, .. } => *b_over),
    ),
];
