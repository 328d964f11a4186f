//! The closer books that are kept for some bodies: the work of each kind of force, and what fields do to them.

use std::ops::{Index, IndexMut};

use bevy::math::{DVec2, DVec3};

/// The shares of `Forces`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Weight,
    Normal,
    Friction,
    Link,
    Applied,
    Drag,
    Buoyancy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ByCause<T>(pub [T; 7]);

impl<T> Index<Cause> for ByCause<T> {
    type Output = T;

    fn index(&self, cause: Cause) -> &T {
        &self.0[cause as usize]
    }
}

impl<T> IndexMut<Cause> for ByCause<T> {
    fn index_mut(&mut self, cause: Cause) -> &mut T {
        &mut self.0[cause as usize]
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Account {
    /// What the direct solver has entered in this step.
    pub direct: DirectEntries,
    /// The impulses and the work of this step's [`Push`](super::Push)es.
    pub pushed: ByCause<DVec2>,
    pub push_work: ByCause<f64>,
    /// The acceleration that they give it in this substep.
    pub pushing: DVec3,
    pub memory: PushMemory,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct DirectEntries {
    pub work: ByCause<f64>,
    /// The length of its centre's path.
    pub distance: f64,
}

/// Accelerations in earlier substeps.
#[derive(Clone, Copy, Debug, Default)]
pub struct PushMemory {
    /// By formulas, and by fluids' drag, in the last one.
    pub formulas: DVec3,
    pub fluid_drag: DVec2,
    /// By all pushes in the last two, each with its length.
    pub recent: [(DVec3, f64); 2],
    pub largest: f64,
}

impl Account {
    /// Starts the books of a new step.
    pub fn open(&mut self) {
        *self = Self { memory: self.memory, ..Self::default() };
    }
}
