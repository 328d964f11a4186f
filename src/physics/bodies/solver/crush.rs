//! A *crush*: bodies that hardly bounce and are hemmed in by others. Each impact among them sets off dozens more, which
//! together only make them move as one. The contact solver finds that outcome at once, so it takes them.

use super::surfaces::Surfaces;
use crate::physics::bodies::{material::Surface, store::BodyProperties};

/// A body with so many moving neighbours is hemmed in.
const CROWD: u8 = 3;
/// Up to this restitution a rebound has at most a fiftieth of the energy.
const DEAD: f64 = 0.14;
/// Bodies that move farther against each other in a substep, as a fraction of their size, have impacts all the same.
pub const CRUSH_TRAVEL: f64 = 0.25;

/// Counts each awake body's neighbours, unless all are discs that bounce. Returns whether it did.
pub fn count_neighbours(
    bodies: &mut [BodyProperties],
    surfaces: &Surfaces,
    pairs: impl Iterator<Item = [u32; 2]>,
) -> bool {
    let mut may_crush = false;
    for body in bodies.iter_mut() {
        body.neighbours = 0;
        may_crush |= body.hull.is_some() || is_dead(surfaces.between(body.material, body.material));
    }
    if !may_crush {
        return false;
    }
    for slot in pairs.flatten() {
        let count = &mut bodies[slot as usize].neighbours;
        *count = count.saturating_add(1);
    }
    true
}

#[inline]
pub fn is_crushed([a, b]: [&BodyProperties; 2], surface: impl FnOnce() -> Surface) -> bool {
    let is_hemmed_in = |body: &BodyProperties| body.neighbours >= CROWD && !body.is_linked || body.is_immovable();
    let is_disc_on_ground = a.is_immovable() && b.swing == 0.0 || b.is_immovable() && a.swing == 0.0;
    !is_disc_on_ground && is_hemmed_in(a) && is_hemmed_in(b) && is_dead(surface())
}

fn is_dead(surface: Surface) -> bool {
    surface.restitution <= DEAD && !surface.sticky
}
