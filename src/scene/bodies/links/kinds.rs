//! The list of the kinds of link.

use super::{drum, hinge, link_type::LinkType, pulley, rail, rod, rope, slider, spring, weld};
use crate::physics::bodies::LinkKind;

/// The first is the default.
pub(super) const TYPES: [&LinkType; 9] = [
    &rod::TYPE,
    &rope::TYPE,
    &spring::TYPE,
    &hinge::TYPE,
    &pulley::TYPE,
    &weld::TYPE,
    &slider::TYPE,
    &drum::TYPE,
    &rail::TYPE,
];

pub(crate) fn type_of(kind: &LinkKind) -> &'static LinkType {
    match kind {
        LinkKind::Rod { .. } => &rod::TYPE,
        LinkKind::Rope { .. } => &rope::TYPE,
        LinkKind::Spring { .. } => &spring::TYPE,
        LinkKind::Hinge { .. } => &hinge::TYPE,
        LinkKind::Pulley { .. } => &pulley::TYPE,
        LinkKind::Weld { .. } => &weld::TYPE,
        LinkKind::Slider { .. } => &slider::TYPE,
        LinkKind::Drum { .. } => &drum::TYPE,
        LinkKind::Rail { .. } => &rail::TYPE,
    }
}
