//! What the last step's impulses tell about a linkage with loops. Only such a one can have tensions far above its load, as a
//! chain does that is pulled nearly straight between two supports.

use bevy::math::DVec3;

use super::{block::LinkBlock, record::LinkRecord};
use crate::{math::larger, physics::bodies::store::Store};

/// The damping may hold back this share of the links' answer to their load.
const HELD_BACK: f64 = 0.01;

/// Of its rigid links and ropes.
pub struct Loading {
    /// The sum of the sizes of their net forces on each body, in N.
    pub carried: f64,
    /// How many times that their greatest tension is. It is zero unless most of them pull: a truss is braced by its struts.
    pub advantage: f64,
    /// In rad/s if it is *taut*, with a tension above its load, and otherwise zero.
    pub sway: f64,
    /// See [`Convergence::damping`](super::convergence::Convergence::damping).
    pub most_damping: f64,
}

impl LinkBlock {
    /// After a step of `seconds`.
    pub fn loading(&mut self, records: &[LinkRecord], store: &Store, seconds: f64) -> Loading {
        let [mut largest, mut all, mut pulls, mut squares] = [0.0_f64; 4];
        self.members.iter_mut().for_each(|member| member.change = DVec3::ZERO);
        for joint in self.joints.iter().filter(|joint| joint.properties.rows[0].is_stiff()) {
            let centre = |end: usize| match joint.members[end] {
                0 => joint.anchors[end],
                member => store.motions[self.members[member].slot].position,
            };
            let impulse = records[joint.index].state.impulse;
            let size = impulse.length();
            pulls += size.copysign(impulse.dot(centre(1) - centre(0)));
            (largest, all, squares) = (larger(largest, size), all + size, squares + size * size);
            self.members[joint.members[0]].change += impulse.extend(0.0);
            self.members[joint.members[1]].change -= impulse.extend(0.0);
        }
        self.members[0].change = DVec3::ZERO;
        let carried: f64 = self.members.iter().map(|member| member.change.length()).sum();
        // λ·J·M⁻¹·Jᵀ·λ, to which the damping adds its own multiple of λ·λ.
        let response: f64 = self.members.iter().map(|it| it.change.length_squared() * it.inverse_masses.x).sum();
        let advantage = if 2.0 * pulls > all { largest / carried } else { 0.0 };
        Loading {
            carried: carried / seconds,
            advantage,
            sway: if advantage > 1.0 { self.mean_sway(records, seconds) } else { 0.0 },
            most_damping: if squares > 0.0 { HELD_BACK * response / squares } else { f64::INFINITY },
        }
    }
}
