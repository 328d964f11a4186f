//! Groups of bodies that touch or are linked, with what decides whether each may sleep.

use crate::physics::union_find::UnionFind;

#[derive(Default)]
pub struct Islands {
    pub groups: UnionFind,
    /// By the slot of a group's root.
    pub sums: Vec<Island>,
}

#[derive(Clone, Copy, Default)]
pub struct Island {
    pub loose_bodies: u32,
    pub peak_speeds: [f32; 2],
    pub is_restless: bool,
}
