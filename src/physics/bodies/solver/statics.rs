//! The loads among bodies that are *put down*: just added or edited, and exactly at rest. The passes would take seconds to find them in a
//! tall stack or an arch, which would sag and bounce meanwhile. Statics finds them at once.

use bevy::math::DVec3;

use super::{contacts::WarmStarts, direct::Structures, stacks::stack_loads, state::Solver};
use crate::physics::bodies::{
    forces::Force,
    geometry::Manifold,
    store::Store,
    substep_time::SubstepTime,
    tolerance::{GRAZE, TOUCH},
};

impl Solver {
    /// The impulses of a substep, by the slots of their pairs.
    pub(super) fn static_loads(&mut self) -> WarmStarts {
        let store = &self.store;
        // Statics knows only the steady forces, and any other might carry the weight.
        let is_steady = !self.has_pushes() && !self.forces.may_begin();
        let up = (-self.environment.acting_gravity()).try_normalize();
        let Some(up) = up.filter(|_| is_steady && (0..store.awake).any(|slot| is_put_down(slot, store))) else {
            return WarmStarts::default();
        };
        let put_down: Vec<bool> = (0..store.len()).map(|slot| slot < store.awake && is_put_down(slot, store)).collect();
        let pairs = || {
            let near = self.broadphase.pairs().filter(|pair| pair.iter().any(|slot| put_down[*slot as usize]));
            near.map(|[a, b]| store.ordered(a, b))
        };
        let is_still = |slot: &u32| put_down[*slot as usize] || *slot as usize >= store.dynamic;
        let still_pairs = pairs().filter(|pair| pair.iter().all(is_still));
        let (mut loads, stands) = stack_loads(still_pairs, store, &self.surfaces, up, self.h);

        let unheld: Vec<usize> = (0..store.awake).filter(|slot| put_down[*slot] && !stands[*slot]).collect();
        if !unheld.is_empty() {
            let touching: Vec<[u32; 2]> = pairs().filter(|pair| touches(*pair, store)).collect();
            let time = SubstepTime::first(self.clock, self.substeps, store.units);
            let Self { store, surfaces, settings, .. } = self;
            Structures { store, surfaces, settings, time }.solve(&touching, &unheld, &put_down, &mut loads);
        }
        loads
    }
}

fn is_put_down(slot: usize, store: &Store) -> bool {
    let body = &store.properties[slot];
    store.motions[slot].twist() == DVec3::ZERO && !body.is_linked && !body.is_direct && store.records[slot].edited
}

fn touches(pair: [u32; 2], store: &Store) -> bool {
    let [a, b] = pair.map(|slot| slot as usize);
    let [first, second] = [a, b].map(|slot| store.properties[slot].placed(&store.motions[slot]));
    let size = store.properties[a].size.min(store.properties[b].size);
    Manifold::within(TOUCH * size, first, second, size).is_some_and(|manifold| manifold.separation >= -GRAZE * size)
}
