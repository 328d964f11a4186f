//! Enters what a block's links have done: their impulses, their work and their heat.

use bevy::math::{DVec2, FloatExt};

use super::{
    block::LinkBlock,
    joint::Joint,
    record::{LinkMemory, LinkRecord, cause_of},
};
use crate::physics::bodies::{
    links::{LinkProperties, Row, RowKind, unresolved},
    solver::solver_bodies::Quad,
    store::Store,
};

impl LinkBlock {
    /// Adds an impulse for each row to its link's sums and to its bodies' ledgers.
    pub fn book(&self, impulse: impl Fn(usize) -> f64, records: &mut [LinkRecord], store: &mut Store) {
        for joint in &self.joints {
            let state = &mut records[joint.index].state;
            if joint.is_free_pin() {
                let pull = DVec2::new(impulse(joint.row), impulse(joint.row + 1));
                book_pull(state, joint.members.map(|it| (it > 0).then(|| self.members[it].slot)), pull, store);
                continue;
            }
            for (index, row) in joint.rows().zip(&self.rows[joint.rows()]) {
                state.impulses[index - joint.row] += impulse(index);
                state.impulse += row.jacobian[0].truncate() * impulse(index);
                for end in (0..2).filter(|end| joint.members[*end] > 0) {
                    let ledger = &mut store.ledgers[self.members[joint.members[end]].slot];
                    ledger.impulses.add(cause_of(row.kind), row.jacobian[end].truncate() * impulse(index));
                }
            }
        }
    }

    /// Enters the work of motors and drives, and the heat of friction, dampers and ropes that snap taut.
    pub fn book_energy(&mut self, records: &mut [LinkRecord], store: &mut Store, velocity_changes: &[Quad], h: f64) {
        let mut taken = -self.lent;
        for joint in self.joints.iter().take_while(|_| self.has_bounds) {
            for row in self.rows[joint.rows()].iter().filter(|row| row.kind != RowKind::Equality && row.impulse != 0.0)
            {
                let ledger = &mut store.ledgers[self.members[joint.members[0].max(joint.members[1])].slot];
                // The bodies move with what the contacts' last pass has added.
                let slip = if self.disturbance.is_now { self.slip(row, velocity_changes) } else { 0.0 };
                let rate = self.mean_speed(row) + slip / 2.0;
                match row.kind {
                    RowKind::Motor | RowKind::Drive => ledger.work += row.impulse * rate,
                    RowKind::Soft => ledger.heat += self.damper_force(joint, row, h) * rate * h,
                    RowKind::Inequality if self.give.is_going_on => {}
                    RowKind::Inequality | RowKind::Friction => taken -= row.impulse * rate,
                    RowKind::Equality => {}
                }
                records[joint.index].state.work += row.impulse * rate;
            }
        }
        // What a linkage's ropes give for good is the solver's error, which negative heat would hide. One link of a web
        // may give what the next takes.
        self.lent = if self.is_whole { (-taken).max(0.0) } else { 0.0 };
        store.ledgers[self.members[1].slot].heat += taken + self.lent;
    }

    /// A damper resists the mean speed of the substep, or the last if it is too strong to be followed.
    fn damper_force(&self, joint: &Joint, row: &Row, h: f64) -> f64 {
        let LinkProperties { stiffness, damping, .. } = joint.properties;
        let mobility = row.mobility(self.inverse_masses(row.members));
        let share = unresolved(stiffness.unwrap_or(0.0), damping, mobility, h);
        damping * self.mean_speed(row).lerp(-row.offset - row.compliance * row.impulse, share)
    }
}

/// Books the impulse of a free hinge on its first body. The world has no slot.
#[inline]
pub fn book_pull(state: &mut LinkMemory, slots: [Option<usize>; 2], pull: DVec2, store: &mut Store) {
    (state.impulses, state.impulse) = (state.impulses + pull.extend(0.0), state.impulse + pull);
    for (slot, pull) in slots.into_iter().zip([pull, -pull]) {
        slot.inspect(|slot| store.ledgers[*slot].impulses.link += pull);
    }
}
