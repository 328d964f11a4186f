//! What files, edits and the inspector need to know about a kind of link.

use bevy::math::DVec2;

use crate::{
    physics::bodies::{Body, Link, LinkKind},
    scene::{
        Result, Table,
        bodies::rules::{self, Rule},
        property::{Properties, Property, Range, Value, field},
    },
    text::{Phrase, t},
};

pub(super) type Row = Property<LinkKind>;

/// Of every kind.
pub(crate) const BREAKING: &[Property<Link>] = &[
    Property::<Link>::new(
        "break_force",
        t!("link-break-force"),
        Range::Number(Rule { min: 1e-60, ..rules::FORCE }),
        field!(break_force),
    )
    .optional(100.0),
    Property::new("broken", t!("link-broken"), Range::Flag, field!(is_broken)),
];

pub(crate) struct LinkType {
    /// The value of `kind` in a file.
    pub(crate) key: &'static str,
    /// New links are called by this and a number.
    pub(crate) stem: fn(&LinkKind) -> &'static str,
    /// What the inspector of a body calls the length of the link that it hangs from.
    pub(crate) length_label: Option<Phrase>,
    pub(crate) hold: Hold,
    /// Three groups: the length, if it has one; its other settings; the fixed points that it runs over, from `a` to `b`.
    pub(crate) properties: Properties<LinkKind>,
    /// Two groups that reach beyond the kind: more settings, and what follows from how the bodies stand unless it is given.
    pub(crate) extras: Properties<Link>,
    /// The link before its table's keys are read, given its first body. Its length will be the distance between its ends.
    pub(super) blank: fn(&Table, Option<&Body>) -> Result<LinkKind>,
    /// Its new length, from the old one and the span, when one of its bodies is moved by hand.
    pub(crate) refitted: fn(length: f64, span: f64) -> f64,
}

/// How a link holds its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hold {
    /// Exactly its length apart.
    Rigid,
    /// At most its length apart.
    Taut,
    /// At any distance.
    Elastic,
    /// Together, at a pin.
    Pinned,
    /// By a rope that is wound on the first.
    Wound,
    /// It has only a first end.
    OnTrack,
}

impl LinkType {
    pub(crate) fn length_property(&self) -> Option<&'static Row> {
        self.properties[0].first()
    }

    pub(crate) fn settings(&self) -> &'static [Row] {
        self.properties[1]
    }

    pub(crate) fn wheel_properties(&self) -> &'static [Row] {
        self.properties[2]
    }

    pub(crate) fn length(&self, kind: &LinkKind) -> Option<f64> {
        self.length_property()?.get(kind)?.numbers().first().copied()
    }

    pub(crate) fn set_length(&self, kind: &mut LinkKind, length: f64) {
        _ = self.length_property().map(|property| property.set(kind, Value::Number(length)));
    }

    pub(crate) fn wheels(&self, kind: &LinkKind) -> Vec<DVec2> {
        let point = |property: &Row| if let Value::Vector(point) = property.get(kind)? { Some(point) } else { None };
        self.wheel_properties().iter().filter_map(point).collect()
    }

    pub(crate) fn set_wheels(&self, kind: &mut LinkKind, wheels: impl IntoIterator<Item = DVec2>) {
        for (property, wheel) in self.wheel_properties().iter().zip(wheels) {
            _ = property.set(kind, Value::Vector(wheel));
        }
    }
}
