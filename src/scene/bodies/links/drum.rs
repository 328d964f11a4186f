//! A drum's rope is wound round the centre of its first body.

use super::link_type::{Hold, LinkType, Row};
use crate::{
    physics::bodies::{
        Link,
        LinkKind::{self, Drum},
        Shape,
    },
    scene::{
        bodies::rules,
        property::{Access, Property, Range, Value, Word, field},
    },
    text::t,
};

pub(super) const TYPE: LinkType = LinkType {
    key: "drum",
    stem: |_| "drum",
    length_label: None,
    hold: Hold::Wound,
    properties: &[&[LENGTH], SETTINGS, &[]],
    extras: &[&[], WINDING],
    blank: |table, body| {
        let own = if let Some(Shape::Circle(radius)) = body.map(|body| &body.shape) { Some(*radius) } else { None };
        let radius = table.number("radius", rules::SIZE)?.or(own).ok_or_else(|| table.missing("radius", "0.05"))?;
        Ok(Drum { radius, clockwise: true, length: 0.0, angle: 0.0, heading: 0.0 })
    },
    refitted: |_, span| span,
};

const LENGTH: Row =
    Row::new("length", t!("link-length"), Range::Number(rules::LENGTH), field!(_, Drum { length, .. } => *length));

const SETTINGS: &[Row] = &[
    Row::new("radius", t!("body-radius"), Range::Number(rules::SIZE), field!(_, Drum { radius, .. } => *radius)),
    Row::new("wound", t!("link-wound"), Range::Words(WAYS), WOUND),
];

/// The state in which it has that length.
const WINDING: &[Property<Link>] = &[
    Property::new(
        "angle",
        t!("link-kept-angle"),
        Range::Angle(rules::ANGLE, "angle_deg"),
        field!(kind, Drum { angle, .. } => *angle),
    ),
    Property::new(
        "heading",
        t!("body-heading"),
        Range::Number(rules::ANGLE),
        field!(kind, Drum { heading, .. } => *heading),
    ),
];

const WAYS: &[Word] = &[
    Word { key: "counterclockwise", label: t!("link-counterclockwise") },
    Word { key: "clockwise", label: t!("link-clockwise") },
];

const WOUND: Access<LinkKind> = Access {
    get: |kind| {
        if let Drum { clockwise, .. } = kind { Some(Value::Word(WAYS[usize::from(*clockwise)].key)) } else { None }
    },
    set: |kind, word| {
        if let Drum { clockwise, .. } = kind {
            *clockwise = word == Value::Word(WAYS[1].key);
        }
        Ok(())
    },
};
