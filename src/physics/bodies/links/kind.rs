//! The list of the kinds of link.

use bevy::math::DVec2;

use super::{
    constraint::Constraint,
    hinge::{Hinge, Motor},
    pulley::Pulley,
    rod::Rod,
    rope::Rope,
    spring::Spring,
};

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
}

impl LinkKind {
    /// Calls `work` with this kind's equations. It is the only place where the physics tells the kinds apart.
    #[inline(always)]
    pub(in crate::physics::bodies) fn with<R>(&self, work: impl FnOnce(&dyn Constraint) -> R) -> R {
        match *self {
            Self::Rod { length } => work(&Rod { length }),
            Self::Rope { length } => work(&Rope { length }),
            Self::Spring { length, stiffness, damping } => work(&Spring { length, stiffness, damping }),
            Self::Hinge { motor } => work(&Hinge { motor }),
            Self::Pulley { length, a_over, b_over } => work(&Pulley { length, wheels: [a_over, b_over] }),
        }
    }
}
