//! The first loads among *new* bodies, which were just added or edited. The passes would take seconds to find them in a tall stack or
//! an arch, which would sag and bounce meanwhile.

use bevy::math::{DVec2, DVec3};

use super::{contacts::WarmStarts, direct::Structures, stacks::stack_loads, state::Solver};
use crate::physics::bodies::{
    forces::Force,
    geometry::Manifold,
    store::Store,
    substep_time::SubstepTime,
    tolerance::{GRAZE, SLOP},
};

impl Solver {
    /// The impulses of a substep, by the slots of their pairs.
    pub(super) fn static_loads(&mut self) -> WarmStarts {
        let store = &self.store;
        let is_new =
            |slot: usize| slot < store.awake && !store.properties[slot].is_direct && store.records[slot].edited;
        // Statics knows only the steady forces, and any other might carry the weight.
        if self.has_pushes() || self.forces.may_begin() || !(0..store.awake).any(is_new) {
            return WarmStarts::default();
        }
        let is_new: Vec<bool> = (0..store.len()).map(is_new).collect();
        let pairs = || {
            let near = self.broadphase.pairs().filter(|pair| pair.iter().any(|slot| is_new[*slot as usize]));
            near.map(|[a, b]| store.ordered(a, b))
        };
        let is_put_down = |slot: usize| {
            is_new[slot] && store.motions[slot].twist() == DVec3::ZERO && !store.properties[slot].is_linked
        };
        let is_still = |slot: &u32| *slot as usize >= store.dynamic || is_put_down(*slot as usize);
        let (mut loads, stands) = match (-self.environment.acting_gravity()).try_normalize() {
            Some(up) => {
                stack_loads(pairs().filter(|pair| pair.iter().all(is_still)), store, &self.surfaces, up, self.h)
            }
            None => (WarmStarts::default(), vec![false; store.len()]),
        };

        let is_loaded = |slot: usize| store.properties[slot].steady_acceleration != DVec2::ZERO;
        let unheld: Vec<usize> =
            (0..store.awake).filter(|slot| is_new[*slot] && is_loaded(*slot) && !stands[*slot]).collect();
        if !unheld.is_empty() {
            let collide = |pair: &[u32; 2]| !self.joints.disables_collision(*pair, store) && touches(*pair, store);
            let touching: Vec<[u32; 2]> = pairs().filter(collide).collect();
            let time = SubstepTime::first(self.clock, self.substeps, store.units);
            let Self { store, joints, surfaces, settings, budget, .. } = self;
            Structures { store, joints, surfaces, settings, budget, time }
                .solve(&touching, &unheld, &is_new, &mut loads);
        }
        loads
    }
}

fn touches(pair: [u32; 2], store: &Store) -> bool {
    let [a, b] = pair.map(|slot| slot as usize);
    let [first, second] = [a, b].map(|slot| store.properties[slot].placed(&store.motions[slot]));
    let size = store.properties[a].size.min(store.properties[b].size);
    Manifold::within(SLOP * size, first, second, size).is_some_and(|manifold| manifold.separation >= -GRAZE * size)
}
