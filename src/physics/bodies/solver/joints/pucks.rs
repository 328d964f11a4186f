//! A table's friction on the bodies that have no links. Each is on its own, and needs no matrix.

use bevy::math::{DVec2, DVec3};

use super::record::LinkRecord;
use crate::{
    math::larger,
    physics::bodies::{
        links::{AnyConstraint, Table},
        solver::solver_bodies::{Indexing, Quad},
        store::Store,
    },
};

#[derive(Clone, Default)]
pub struct Pucks(Vec<Puck>);

#[derive(Clone, Copy, Default)]
struct Puck {
    slot: usize,
    /// Where it is among the solver bodies.
    index: usize,
    /// The most by which friction slows its sliding and its spin, in m/s² and rad/s².
    slowing: DVec2,
    /// At the start of the substep.
    velocity: DVec3,
    /// The line that it slides along, unless it has nearly stopped.
    direction: Option<DVec2>,
    /// What friction adds to its velocity in this substep.
    change: DVec3,
}

impl Pucks {
    /// The body of a constraint that is solved here, unless it is in a small island.
    pub fn slot_of(record: &LinkRecord, ends: [Option<usize>; 2], store: &Store) -> Option<usize> {
        ends[0].filter(|slot| !store.properties[*slot].is_linked && matches!(record.kind, AnyConstraint::Table(_)))
    }

    pub fn choose(&mut self, records: &[LinkRecord], ends: &[[Option<usize>; 2]], store: &Store) {
        self.0.clear();
        for (record, ends) in records.iter().zip(ends) {
            let (AnyConstraint::Table(table), Some(slot)) = (&record.kind, Self::slot_of(record, *ends, store)) else {
                continue;
            };
            let body = &store.properties[slot];
            if slot < store.awake && !body.is_direct {
                let slowing = DVec2::new(table.force * body.inverse_mass, table.torque * body.inverse_inertia);
                self.0.push(Puck { slot, index: Indexing::whole(store).index(slot), slowing, ..Puck::default() });
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Starts a substep, and adds friction to the velocity changes.
    pub fn prepare(&mut self, store: &Store, velocity_changes: &mut [Quad], h: f64) {
        for puck in &mut self.0 {
            let motion = &store.motions[puck.slot];
            let direction = Table::sliding(motion.foreseen(h / 2.0).velocity, puck.slowing.x * h);
            (puck.velocity, puck.direction, puck.change) = (motion.twist(), direction, DVec3::ZERO);
            puck.solve(&mut velocity_changes[puck.index], h);
        }
    }

    /// Takes up what the contacts have done. Returns the largest correction, in m/s.
    pub fn solve(&mut self, velocity_changes: &mut [Quad], h: f64) -> f64 {
        self.0.iter_mut().map(|puck| puck.solve(&mut velocity_changes[puck.index], h)).fold(0.0, larger)
    }

    /// Enters the substep's impulses and their heat.
    pub fn book(&self, store: &mut Store, velocity_changes: &[Quad]) {
        for puck in self.0.iter().filter(|puck| puck.change != DVec3::ZERO) {
            let impulse = puck.change / store.properties[puck.slot].inverse_masses();
            let ledger = &mut store.ledgers[puck.slot];
            ledger.impulses.friction += impulse.truncate();
            ledger.heat -= impulse.dot(puck.velocity + velocity_changes[puck.index].widened() / 2.0);
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}

impl Puck {
    /// Returns by how much that changes its speed.
    #[inline(always)]
    fn solve(&mut self, velocity_change: &mut Quad, h: f64) -> f64 {
        let (of_others, most) = (velocity_change.widened() - self.change, self.slowing * h);
        let to_stop = -(self.velocity + of_others);
        let linear = match self.direction {
            Some(direction) => direction * direction.dot(to_stop.truncate()).max(-most.x).min(most.x),
            None => to_stop.truncate().clamp_length_max(most.x),
        };
        let before = std::mem::replace(&mut self.change, linear.extend(to_stop.z.max(-most.y).min(most.y)));
        *velocity_change = Quad::narrowed(of_others + self.change);
        (linear - before.truncate()).abs().max_element()
    }
}
