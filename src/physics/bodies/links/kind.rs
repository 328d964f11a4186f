//! The list of the kinds of link.

use bevy::math::DVec2;

use super::{drum::Drum, hinge::Motor};
use crate::physics::Id;

/// The kinds of link. All are massless.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LinkKind {
    /// Keeps its ends a fixed distance apart.
    Rod {
        /// In m.
        length: f64,
    },
    /// Pulls when taut and never pushes.
    Rope {
        /// In m.
        length: f64,
    },
    /// Follows Hooke's law.
    Spring {
        /// At rest, in m.
        length: f64,
        /// In N/m.
        stiffness: f64,
        /// In N·s/m.
        damping: f64,
    },
    /// Keeps its ends together and lets the bodies turn. They do not collide with each other.
    Hinge {
        /// Drives the turning.
        motor: Option<Motor>,
    },
    /// A rope from each end up to a fixed, frictionless wheel of no size.
    Pulley {
        /// Both hanging parts together, in m.
        length: f64,
        /// The world point that the first end hangs from.
        a_over: DVec2,
        /// The world point that the second end hangs from.
        b_over: DVec2,
    },
    /// Makes its bodies move as one. Nothing that is welded together collides with itself. See [`Link::weld`](super::Link::weld).
    Weld {
        /// The first body's angle less the second's, in rad.
        angle: f64,
    },
    /// Lets the first end move along a line through the second, without turning. The bodies do not collide.
    Slider {
        /// In the second body's frame, of any length.
        axis: DVec2,
        /// The first body's angle less the second's, in rad.
        angle: f64,
        /// How far it may move back and forth from the second end, in m: `[-0.2, 0.2]`.
        limits: Option<[f64; 2]>,
    },
    /// A rope from the second end that is wound round the first, and never runs out. See [`Link::drum`](super::Link::drum).
    Drum {
        /// In m.
        radius: f64,
        /// How the rope runs on, followed from the second end.
        clockwise: bool,
        /// The rope that is not wound up at this `angle` and `heading`, in m. A run renews the three from time to time.
        length: f64,
        /// The first body's angle, in rad.
        angle: f64,
        /// The direction of the rope towards the drum, in rad.
        heading: f64,
    },
    /// Keeps the first end on a track and between its ends, with the friction of their materials.
    Rail {
        /// A [`Track`](crate::physics::bodies::Track). The rail is despawned with it.
        track: Id,
    },
}

impl LinkKind {
    pub(super) fn drum(&self) -> Option<Drum> {
        let Self::Drum { radius, clockwise, length, angle, heading } = *self else { return None };
        Some(Drum { radius, sense: if clockwise { -1.0 } else { 1.0 }, length, angle, heading })
    }
}
