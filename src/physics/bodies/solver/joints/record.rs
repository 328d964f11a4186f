//! What the solver keeps of a constraint while its bodies change slots.

use bevy::{
    math::{DVec2, DVec3},
    prelude::Entity,
};

use crate::physics::bodies::{
    links::{AnyConstraint, Reading, RowKind},
    store::Cause,
};

/// One of a link's constraints, a drive or a body's friction on the table, as the solver knows it.
#[derive(Clone)]
pub struct LinkRecord {
    /// The `Id` of the link, the drive or that body.
    pub key: u32,
    pub entity: Entity,
    pub kind: AnyConstraint,
    /// The keys of its bodies; `None` is the world.
    pub bodies: [Option<u32>; 2],
    pub anchors: [DVec2; 2],
    pub break_force: Option<f64>,
    /// For a rail, the key of its track.
    pub track: Option<u32>,
    pub state: LinkMemory,
}

/// What a substep changes.
#[derive(Clone, Copy, Default)]
pub struct LinkMemory {
    /// Its rows' impulses, summed over the last step in which it was awake.
    pub impulses: DVec3,
    /// Over the same step: the impulse on its first body, and the work on both.
    pub impulse: DVec2,
    pub work: f64,
    /// What of those does not strain it in this piece of a substep: the earlier ones, and a part of a [blow](Self::spread_blow).
    pub spared_impulses: DVec3,
    /// Those of the last substep, from which a link that is solved on its own starts, and by which a table's friction aims.
    pub last_impulses: DVec3,
    /// How far each row has stretched for good, in m, and the energy that this has taken, in J.
    pub give: DVec3,
    pub lost_in_giving: f64,
}

impl LinkMemory {
    /// Starts the sums of a new step.
    pub fn open(&mut self) {
        let Self { last_impulses, give, lost_in_giving, .. } = *self;
        *self = Self { last_impulses, give, lost_in_giving, ..Self::default() };
    }

    /// Lets only a `share` of an impact's impulses strain it.
    pub fn spread_blow(&mut self, impulses: DVec3, share: f64) {
        self.spared_impulses += impulses * (1.0 - share);
    }
}

impl LinkRecord {
    pub fn new(key: u32, entity: Entity, kind: AnyConstraint, bodies: [Option<u32>; 2], anchors: [DVec2; 2]) -> Self {
        Self { key, entity, kind, bodies, anchors, break_force: None, track: None, state: LinkMemory::default() }
    }

    #[inline]
    pub fn reading(&self) -> Reading {
        self.kind.with(|constraint| constraint.reading(self.state.impulses))
    }

    /// Its mean force so far in a substep of length `h`, as a share of what breaks it.
    pub fn strain(&self, h: f64) -> f64 {
        let pull = || self.kind.with(|it| it.reading(self.state.impulses - self.state.spared_impulses)).pull.abs();
        self.break_force.map_or(0.0, |most| pull() / h / most)
    }

    /// Whether the two stand for the same thing.
    pub fn is_like(&self, other: &Self) -> bool {
        let description = |it: &Self| (it.key, it.bodies, it.anchors, it.break_force);
        description(self) == description(other) && self.kind.is_like(&other.kind)
    }
}

/// The share of `Forces` that a row of a constraint counts towards.
pub fn cause_of(kind: RowKind) -> Cause {
    match kind {
        RowKind::Friction => Cause::Friction,
        RowKind::Drive => Cause::Applied,
        RowKind::Equality | RowKind::Inequality | RowKind::Soft | RowKind::Motor => Cause::Link,
    }
}
