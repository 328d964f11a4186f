//! The energy books: what was done to the bodies, what was lost as heat, and what neither explains.

use bevy::{platform::collections::HashMap, prelude::*};

use super::state::{Books, Solver};
use crate::physics::bodies::{
    forces::Force,
    links::{Attachment, Pose},
};

/// Sums since the first step, in J. Each is measured where it arises.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct EnergyBooks {
    /// Done by applied forces, motors, drives, belts, wind, buoyancy, events, the grab and edits.
    pub work: f64,
    /// Made by friction, impacts, drag and dampers.
    pub heat: f64,
    /// The energy, less its starting value, less the work, plus the heat: the solver's own error.
    pub imbalance: f64,
}

impl Solver {
    /// The books at the end of the last step.
    pub fn energy_books(&self) -> EnergyBooks {
        let Books { work, heat, start, .. } = self.books;
        EnergyBooks { work, heat, imbalance: start.map_or(0.0, |start| self.energy() - start - work + heat) }
    }

    /// How far the heat may be behind, in J. A contact's impulse is booked in full only once the next substep shows its effect.
    pub(crate) fn lagging_heat(&self) -> f64 {
        // All of a step's may have come from a blow in its last substep.
        self.books.contact_heat.abs() * (2.0 / f64::from(self.substeps.max(1))).max(1.0)
    }

    /// What links have taken by giving where they were pulled straight, in J. It is part of the imbalance.
    pub(crate) fn lost_in_giving(&self) -> f64 {
        self.joints.records.iter().map(|record| record.state.lost_in_giving).sum::<f64>() * self.store.units.energy()
    }

    /// For each body in whose contacts or links the solver has seen itself gain or lose energy, how much, in J. Only
    /// small islands are watched so closely: see [`Self::iterated_count`].
    pub fn energy_errors(&self) -> impl Iterator<Item = (Entity, f64)> + '_ {
        let bodies = self.store.properties.iter().zip(&self.store.ledgers).filter(|(_, ledger)| ledger.error != 0.0);
        bodies.filter_map(|(body, ledger)| Some((body.entity?, f64::from(ledger.error) * self.store.units.energy())))
    }

    /// How many awake bodies are solved by iteration, because their island is too large to solve exactly.
    pub fn iterated_count(&self) -> usize {
        self.store.awake - self.small_islands.body_count()
    }

    /// The same findings of the last step, with books that have not been opened.
    pub(crate) fn without_sums(mut self) -> Self {
        self.tallies.sums.fill(default());
        Self { books: default(), ..self }
    }

    /// To be called before an edit is taken up.
    pub(super) fn note_edit(&mut self) {
        if self.books.before_edits.is_none() {
            self.books.before_edits = Some(self.energy());
        }
    }

    /// Enters what the edits changed as work.
    pub(super) fn book_edits(&mut self) {
        match (self.books.before_edits.take(), self.books.start) {
            (_, None) => self.books.start = Some(self.energy()),
            (Some(before), Some(_)) => self.books.work += self.energy() - before,
            (None, Some(_)) => {}
        }
    }

    /// Kinetic, potential and elastic, in J.
    pub(super) fn energy(&self) -> f64 {
        let (store, gravity) = (&self.store, self.environment.acting_gravity() / self.store.units.acceleration());
        let bodies = || store.properties.iter().zip(&store.motions);
        let of_bodies = bodies().filter(|(body, _)| !body.is_static()).map(|(body, motion)| {
            (motion.velocity.length_squared() / 2.0 - gravity.dot(motion.position)) / body.inverse_mass
                + motion.spin * motion.spin / body.inverse_inertia / 2.0
        });
        let mut springs =
            self.joints.records.iter().filter(|record| record.kind.properties().stiffness.is_some()).peekable();
        let poses: HashMap<u32, _> = match springs.peek() {
            Some(_) => bodies().map(|(body, motion)| (body.key, motion.pose())).collect(),
            None => HashMap::default(),
        };
        let of_springs = springs.map(|record| {
            let pose = |end: usize| record.bodies[end].and_then(|key| poses.get(&key).copied()).unwrap_or_default();
            let ends = [0, 1].map(|end| Attachment::on(&Pose::new(pose(end)), record.anchors[end]));
            record.kind.with(|constraint| constraint.properties().energy(constraint.values(&ends)))
        });
        (of_bodies.chain(of_springs).sum::<f64>() + self.forces.energy(store)) * store.units.energy()
            + self.books.potential.unwrap_or(0.0)
    }
}
