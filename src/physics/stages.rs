//! The order of a step.

use bevy::prelude::*;

/// The stages of one step in `FixedUpdate`, in the order in which they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PhysicsSet {
    /// Components are copied into the solvers' flat arrays.
    Gather,
    /// Finds the pairs of rigid bodies that are close enough to meet.
    Broadphase,
    /// Turns those pairs into contact points.
    Contacts,
    /// The rigid bodies' substeps: forces, links, contact impulses and impacts.
    ImpulseSolve,
    /// The cloth's substeps.
    PbdConstraints,
    /// The ship's flight.
    Ship,
    /// Results are copied back into the components.
    WriteBack,
    /// The clock advances. Systems that read a finished step run after this.
    Tick,
}

/// The cloth's part of a stage that it shares with the rigid bodies, which go first.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ClothTurn(pub(super) PhysicsSet);
