//! What the solver keeps of a link while its bodies change slots.

use bevy::{
    math::{DVec2, DVec3},
    prelude::Entity,
};

use crate::physics::bodies::links::{LinkKind, Reading};

/// A link as the solver knows it.
#[derive(Clone)]
pub struct LinkRecord {
    pub key: u32,
    pub entity: Entity,
    pub kind: LinkKind,
    /// The keys of its bodies; `None` is the world.
    pub bodies: [Option<u32>; 2],
    pub anchors: [DVec2; 2],
    /// Its rows' impulses, summed over the last step in which it was awake.
    pub impulses: DVec3,
    /// Those of the last substep, from which a link that is solved on its own starts.
    pub last_impulses: DVec3,
    /// How far each row has stretched for good in the direct solver, in m.
    pub give: DVec3,
}

impl LinkRecord {
    pub fn reading(&self) -> Reading {
        self.kind.with(|constraint| constraint.reading(self.impulses))
    }
}
