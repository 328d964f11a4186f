//! A hand that pinches the cloth.

use bevy::prelude::*;

use super::{Layout, Triangles, lanes::Slots, particles::Particles};

/// How much heavier a held vertex is: enough to carry the cloth, while obstacles can still stop it.
pub(super) const HAND_MASS_RATIO: f64 = 200.0;
/// The hand closes the distance to its target at this rate, in 1/s. Above 60, one substep a step would overshoot.
const HAND_RATE: f32 = 30.0;
/// In m/s, so that a jump of the pointer does not whip the cloth.
const HAND_TOP_SPEED: f32 = 8.0;

/// The hand that holds the cloth, if one does. Letting go leaves the cloth its velocity.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Grab(pub Option<Grip>);

/// A hold on a vertex and the neighbours that it is joined to. Pins stay where they are.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grip {
    /// The vertex's row.
    pub row: usize,
    /// The vertex's column.
    pub column: usize,
    /// The point that it is pulled towards, in m.
    pub target: Vec3,
}

impl Grip {
    /// Pulls a vertex towards a point.
    pub fn new(row: usize, column: usize, target: Vec3) -> Self {
        Self { row, column, target }
    }

    /// The vertex's index, if the grid has it.
    pub(super) fn vertex(&self, layout: &Layout) -> Option<usize> {
        (self.row.max(self.column) <= layout.cells).then(|| layout.index(self.row, self.column))
    }
}

/// The indices of the vertices in a pinch, the grabbed one first. One alone would be torn straight out.
pub(super) fn pinch(vertex: usize, triangles: &Triangles) -> Vec<usize> {
    let mut held = vec![vertex];
    for corner in triangles.iter().filter(|(_, corners)| corners.contains(&vertex)).flat_map(|(_, corners)| corners) {
        if !held.contains(&corner) {
            held.push(corner);
        }
    }
    held
}

/// Sends the held vertices, by their slots, towards the target.
pub(super) fn pull(particles: &mut Particles, held: &[usize], target: Vec3) {
    let Some(&grabbed) = held.first() else { return };
    let velocity = ((target - particles.position.at(grabbed)) * HAND_RATE).clamp_length_max(HAND_TOP_SPEED);
    for &slot in held {
        particles.velocity.set(slot, velocity);
    }
}
