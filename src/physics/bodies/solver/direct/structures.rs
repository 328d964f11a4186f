//! The loads in a *structure*: bodies that were put down at rest and lean on each other, as the stones of an arch do. It is too
//! large to be a small island, but its first substep can be solved as one's. The passes then start from the right answer.

use super::{
    island::{Island, Member, Workspace},
    ordering::Ordering,
    pair::Pair,
};
use crate::physics::bodies::{
    settings::SolverSettings,
    solver::{contacts::WarmStarts, surfaces::Surfaces},
    store::Store,
    substep_time::SubstepTime,
};

/// The [`cost`] that all structures together may have. It is a few hundred bodies in a wall, and takes a few frames.
const BUDGET: f64 = 5e6;

pub struct Structures<'a> {
    pub store: &'a mut Store,
    pub surfaces: &'a Surfaces,
    pub settings: &'a SolverSettings,
    pub time: SubstepTime,
}

impl Structures<'_> {
    /// Enters the `loads` of those in which the `seeds` lie, given the pairs that are `touching`. One is left out if it touches a
    /// body that was not put down, which `is_put_down` tells by its slot.
    pub fn solve(mut self, touching: &[[u32; 2]], seeds: &[usize], is_put_down: &[bool], loads: &mut WarmStarts) {
        let (mut ordering, dynamic) = (Ordering::default(), self.store.dynamic);
        let connections = touching.iter().copied().filter(|pair| (pair[0] as usize) < dynamic);
        ordering.list(dynamic, connections, seeds.iter().copied());
        let member = |slot: u32| if (slot as usize) < dynamic { ordering.places[slot as usize].1 as usize } else { 0 };
        let mut pairs_of = vec![Vec::new(); ordering.ends.len()];
        for slots in touching {
            let Some(pairs) = pairs_of.get_mut(ordering.places[slots[1] as usize].0 as usize) else { continue };
            pairs.push(Pair::new(*slots, slots.map(member), self.store, self.surfaces));
        }

        let (mut work, mut budget, mut start) = (Workspace::default(), BUDGET, 0);
        for (mut pairs, end) in pairs_of.into_iter().zip(&ordering.ends) {
            let slots = &ordering.slots[std::mem::replace(&mut start, *end)..*end];
            let (cost, is_supported) = (cost(&pairs, slots.len()), pairs.iter().any(|pair| pair.members[0] == 0));
            if is_supported && cost <= budget && slots.iter().all(|slot| is_put_down[*slot as usize]) {
                budget -= cost;
                self.find_forces(slots, &mut pairs, &mut work);
                loads.extend(pairs.iter().map(|pair| (pair.slots, pair.forces.warm_start(self.time.h))));
            }
        }
    }

    fn find_forces(&mut self, slots: &[u32], pairs: &mut Vec<Pair>, work: &mut Workspace) {
        work.set_members(slots.iter().map(|slot| Member::of(*slot as usize, self.store)));
        // The passes tell which contacts break loose.
        pairs.iter_mut().for_each(|pair| pair.surface.friction = pair.surface.static_friction);
        let mut island = Island {
            store: self.store,
            joints: &[],
            records: &mut [],
            pairs,
            tracks: &[],
            surfaces: self.surfaces,
            settings: self.settings,
            work,
            time: &self.time,
            elapsed: 0.0,
            reports: &mut Vec::new(),
            exchanges: &mut Vec::new(),
        };
        island.measure();
        island.solve_interval(self.time.h, false);
        island.remember_forces(self.time.h);
    }
}

/// About one solve for each pair, of a matrix that is as wide as there are pairs between two neighbours.
fn cost(pairs: &[Pair], bodies: usize) -> f64 {
    let apart = pairs.iter().map(|pair| pair.members).map(|[a, b]| if a == 0 { 1 } else { a.abs_diff(b) });
    (pairs.len() as f64).powi(2) * apart.sum::<usize>() as f64 / bodies as f64
}
