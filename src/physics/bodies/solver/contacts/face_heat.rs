//! The second [count](super::pairs::ContactPairs::count_energy) of the impulses on faces. It is along the lines that they took, since a
//! tumbling polygon's next points and normal may be quite others.

use fearless_simd::prelude::*;

use super::{faces::FaceBatch, pairs::speed_along};
use crate::physics::bodies::{
    solver::lanes::{Lanes, Twist, Vector},
    store::Store,
};

impl FaceBatch {
    /// Given the velocities that the last substep has left.
    #[inline(always)]
    pub(super) fn count_outcome<S: Simd>(&mut self, simd: S, velocities: &[Twist<S>; 2]) {
        let ([left, right], normal) = (&self.points, self.pairs.normal.get(simd));
        let power = left.impulse.get(simd) * speed_along(velocities, normal, left.levers(simd))
            + right.impulse.get(simd) * speed_along(velocities, normal, right.levers(simd));
        self.pairs.count_along_last_lines(simd, velocities, power);
    }

    /// The same for a batch that has handed in its sums and will not be measured again. Returns the heat.
    #[inline(always)]
    pub fn last_heat<S: Simd>(&mut self, simd: S, store: &Store) -> f64 {
        let mut velocities = [[Lanes::default(); 3]; 2];
        for (lane, slots) in self.pairs.slots.iter().enumerate().take(self.pairs.len) {
            let [a, b] = slots.map(|slot| slot as usize);
            let [a, b] = if self.flipped[lane] > 0.0 { [b, a] } else { [a, b] }.map(|slot| &store.motions[slot]);
            // What an edit has done to a velocity is no work of theirs.
            if slots.iter().all(|slot| !store.records[*slot as usize].edited) {
                let relative = (b.velocity - a.velocity).as_vec2();
                (velocities[1][0][lane], velocities[1][1][lane]) = relative.into();
                (velocities[0][2][lane], velocities[1][2][lane]) = (a.spin as f32, b.spin as f32);
            }
        }
        let twist = |[x, y, spin]: &[Lanes; 3]| Twist {
            linear: Vector { x: x.get(simd), y: y.get(simd) },
            angular: spin.get(simd),
        };
        self.count_outcome(simd, &[twist(&velocities[0]), twist(&velocities[1])]);
        self.pairs.take_heat()
    }
}
