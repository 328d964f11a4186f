//! The loads in a *structure*: new bodies that touch or are linked, such as the stones of an arch or the crates on a cart. It is too
//! large to be a small island, but its first substep can be solved as one's. The passes then start from the right answer.

use bevy::math::DVec3;

use super::{
    island::{Island, Member, Workspace},
    ordering::Ordering,
    pair::Pair,
};
use crate::physics::bodies::{
    settings::SolverSettings,
    solver::{
        budget::Budget,
        contacts::WarmStarts,
        joints::{Joint, Joints},
        surfaces::Surfaces,
    },
    store::Store,
    substep_time::SubstepTime,
};

/// Many contacts among discs are on the verge of slipping, which makes each cost as much as so many others.
const COST_OF_DISCS: f64 = 4.0;

pub struct Structures<'a> {
    pub store: &'a mut Store,
    pub joints: &'a mut Joints,
    pub surfaces: &'a Surfaces,
    pub settings: &'a SolverSettings,
    pub budget: &'a mut Budget,
    pub time: SubstepTime,
}

struct Structure {
    slots: Vec<u32>,
    pairs: Vec<Pair>,
    joints: Vec<Joint>,
}

impl Structures<'_> {
    /// Enters the `loads` of those in which the `seeds` lie. `touching` are the pairs that have a new body, which `is_new` tells by
    /// its slot. A structure that holds an older body too is left out.
    pub fn solve(mut self, touching: &[[u32; 2]], seeds: &[usize], is_new: &[bool], loads: &mut WarmStarts) {
        let mut work = Workspace::default();
        for mut structure in self.find(touching, seeds, is_new) {
            let is_steady = structure.joints.iter().all(|joint| !joint.properties.is_live);
            let are_all_new = structure.slots.iter().all(|slot| is_new[*slot as usize]);
            let is_wanted = is_steady && are_all_new && !structure.pairs.is_empty();
            if is_wanted && self.budget.spend(structure.cost(self.store)) && self.find_forces(&mut structure, &mut work)
            {
                loads.extend(structure.pairs.iter().map(|pair| (pair.slots, pair.forces.warm_start(self.time.h))));
            }
        }
    }

    fn find(&self, touching: &[[u32; 2]], seeds: &[usize], is_new: &[bool]) -> Vec<Structure> {
        let (store, Joints { records, ends, .. }) = (&*self.store, &*self.joints);
        let new_end = |index: usize| ends[index].into_iter().flatten().find(|slot| is_new[*slot]);
        let links = || (0..records.len()).filter_map(|index| Some((index, new_end(index)?)));
        let linked = links().filter_map(|(index, _)| Some([ends[index][0]? as u32, ends[index][1]? as u32]));
        let connections = linked.chain(touching.iter().copied());
        let mut ordering = Ordering::default();
        let are_moving = |slots: &[u32; 2]| slots.iter().all(|slot| (*slot as usize) < store.dynamic);
        ordering.list(store.dynamic, connections.filter(are_moving), seeds.iter().copied());

        let island_of = |slot: usize| ordering.places[slot].0 as usize;
        let member = |slot: usize| if slot < store.dynamic { ordering.places[slot].1 as usize } else { 0 };
        let of_slots = |slots: &[u32]| Structure { slots: slots.to_vec(), pairs: Vec::new(), joints: Vec::new() };
        let mut structures: Vec<_> = ordering.islands().map(of_slots).collect();
        for &slots in touching {
            let Some(Structure { pairs, .. }) = structures.get_mut(island_of(slots[1] as usize)) else { continue };
            pairs.push(Pair::new(slots, slots.map(|slot| member(slot as usize)), store, self.surfaces));
        }
        for (index, slot) in links() {
            let Some(Structure { joints, .. }) = structures.get_mut(island_of(slot)) else { continue };
            joints.push(Joint::new(index, &records[index], ends[index], store, member).after(joints.last()));
        }
        structures
    }

    /// Returns whether they will last.
    fn find_forces(&mut self, Structure { slots, pairs, joints }: &mut Structure, work: &mut Workspace) -> bool {
        work.set_members(slots.iter().map(|slot| Member::of(*slot as usize, self.store)));
        // The passes tell which contacts break loose.
        pairs.iter_mut().for_each(|pair| pair.surface.friction = pair.surface.static_friction);
        let mut island = Island {
            store: self.store,
            joints,
            records: &mut self.joints.records,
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
        let has_converged = island.solve_interval(self.time.h, true);
        island.remember_contact_forces(self.time.h);
        has_converged && !has_blow(work, self.time.h)
    }
}

impl Structure {
    /// About one solve for each pair, of a matrix that is as wide as there are pairs and links between two neighbours.
    fn cost(&self, store: &Store) -> f64 {
        let members = self.pairs.iter().map(|pair| pair.members).chain(self.joints.iter().map(|joint| joint.members));
        let apart: usize = members.map(|[a, b]| if a.min(b) == 0 { 1 } else { a.abs_diff(b) }).sum();
        let is_round = |pair: &Pair| pair.slots.iter().all(|slot| store.properties[*slot as usize].hull.is_none());
        let solves: f64 = self.pairs.iter().map(|pair| if is_round(pair) { COST_OF_DISCS } else { 1.0 }).sum();
        let width = apart as f64 / self.slots.len() as f64;
        (solves + self.joints.len() as f64) * (self.pairs.len() + self.joints.len()) as f64 * width
    }
}

/// Supports can only lessen what the forces do to the bodies in a substep of length `h`. A larger change is a blow, whose impulses are a worse
/// start for the next substep than none.
fn has_blow(Workspace { members, equations, .. }: &Workspace, h: f64) -> bool {
    let energy = |member: &Member, change: DVec3| change.dot(change / member.inverse_masses);
    let of_forces = members[1..].iter().map(|member| energy(member, member.free_acceleration * h));
    let means = members.iter().zip(&equations.velocities).skip(1);
    means.map(|(member, mean)| energy(member, (*mean - member.velocity()) * 2.0)).sum::<f64>() > of_forces.sum::<f64>()
}
