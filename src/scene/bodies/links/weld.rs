//! A weld has a pin, and keeps the angle between its bodies.

use super::link_type::{Hold, LinkType};
use crate::{
    physics::bodies::{
        Link,
        LinkKind::{Slider, Weld},
    },
    scene::{
        bodies::rules,
        property::{Property, Range, field},
    },
    text::t,
};

pub(super) const TYPE: LinkType = LinkType {
    key: "weld",
    stem: |_| "weld",
    length_label: None,
    hold: Hold::Pinned,
    properties: &[&[], &[], &[]],
    extras: &[&[], &[ANGLE, SEAM]],
    blank: |_, _| Ok(Weld { angle: 0.0 }),
    refitted: |length, _| length,
};

const SEAM: Property<Link> = Property::new("seam", t!("link-seam"), Range::Flag, field!(is_seam));

pub(super) const ANGLE: Property<Link> = Property::new(
    "angle",
    t!("link-kept-angle"),
    Range::Angle(rules::ANGLE, "angle_deg"),
    field!(kind, Weld { angle } | Slider { angle, .. } => *angle),
);
