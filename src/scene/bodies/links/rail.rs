//! A rail has one end, and a track.

use super::link_type::{Hold, LinkType};
use crate::physics::{Id, bodies::LinkKind};

pub(super) const TYPE: LinkType = LinkType {
    key: "rail",
    stem: |_| "rail",
    length_label: None,
    hold: Hold::OnTrack,
    properties: &[&[], &[], &[]],
    extras: &[&[], &[]],
    blank: |_, _| Ok(LinkKind::Rail { track: Id::default() }),
    refitted: |length, _| length,
};
