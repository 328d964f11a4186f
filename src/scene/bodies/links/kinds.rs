//! The list of the kinds of link.

use super::{hinge, link_type::LinkType, pulley, rod, rope, spring};
use crate::physics::bodies::LinkKind;

/// The first is the default.
pub(super) const TYPES: [&LinkType; 5] = [&rod::TYPE, &rope::TYPE, &spring::TYPE, &hinge::TYPE, &pulley::TYPE];

pub(crate) fn type_of(kind: &LinkKind) -> &'static LinkType {
    match kind {
        LinkKind::Rod { .. } => &rod::TYPE,
        LinkKind::Rope { .. } => &rope::TYPE,
        LinkKind::Spring { .. } => &spring::TYPE,
        LinkKind::Hinge { .. } => &hinge::TYPE,
        LinkKind::Pulley { .. } => &pulley::TYPE,
    }
}
