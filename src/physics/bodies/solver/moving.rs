//! Moves the bodies of a tile through a substep, once their velocity changes are known.

use bevy::math::DVec3;
use fearless_simd::{Level, dispatch};

use super::{starts::StartArrays, tile::Tile};
use crate::physics::{
    bodies::store::{LastChange, Motion},
    prefetch::prefetch_later,
};

/// What a tile needs for that.
pub type Movables<'a> = (&'a mut [Motion], StartArrays<'a>);

#[derive(Clone, Copy)]
pub struct Moving {
    pub h: f64,
    /// See `Broadphase::course_time`.
    pub course_time: f32,
    /// Whether the next substep starts from these velocity changes, and not from the steady forces.
    pub carries: bool,
    pub ends_step: bool,
}

impl Moving {
    /// It also notes the bodies that have left the course for which their pairs were listed.
    pub fn move_tile(self, simd: Level, mut tile: Tile<Movables>) {
        let (motions, mut starts) = tile.items;
        dispatch!(simd, _ => {
            // Copies stay in registers.
            let (Self { h, carries, .. }, rate) = (self, 1.0 / self.h);
            let bodies = motions.iter_mut().zip(starts.bodies()).zip(tile.bodies.results());
            for ((motion, (start, datum)), (change, correction)) in bodies {
                prefetch_later(motion);
                prefetch_later(datum);
                if datum.is_direct {
                    continue;
                }
                // Giving back what was rounded off keeps free flight exact.
                let whole = (change.widened().truncate() + datum.rounding).extend(change.widened().z);
                if !carries {
                    *change = datum.steady_change();
                }
                advance(motion, whole, std::mem::take(correction).widened(), [h, rate]);
                start.set(motion, datum, h);
            }
        });
        starts.finish(simd, (tile.indexing.first_slot, motions), (self.h, self.course_time), tile.off_course);
        if self.ends_step {
            // Its contacts are still in the cache. See `Solver::book_contacts`.
            tile.contacts.hand_in_sums(simd, tile.bodies.corrections);
        }
    }
}

/// v′ = v + Δv and x′ = x + h·(v + Δv/2), and the same for turning. The position correction adds no velocity.
/// `rate` is 1/h.
#[inline(always)]
fn advance(motion: &mut Motion, velocity_change: DVec3, correction: DVec3, [h, rate]: [f64; 2]) {
    let (linear, angular) = (velocity_change.truncate(), velocity_change.z);
    *motion = Motion {
        position: motion.position + (motion.velocity + linear * 0.5) * h + correction.truncate(),
        angle: motion.angle + (motion.spin + angular * 0.5) * h + correction.z,
        velocity: motion.velocity + linear,
        spin: motion.spin + angular,
        acceleration: linear * rate,
        angular_acceleration: angular * rate,
        last_change: LastChange::Smooth,
    };
}
