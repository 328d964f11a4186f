//! Takes back a substep of the large islands. The solver must be laid out anew afterwards, as it is when a link has broken, and so
//! only what outlasts that is kept.

use super::{
    contacts::KeptBatches,
    joints::LinkMemory,
    solver_bodies::Quad,
    state::{Books, Solver},
};
use crate::physics::bodies::store::{Ledger, Motion};

#[derive(Default)]
pub struct Checkpoint {
    motions: Vec<Motion>,
    ledgers: Vec<Ledger>,
    links: Vec<LinkMemory>,
    contacts: Vec<KeptBatches>,
    books: Books,
    reports: usize,
}

impl Solver {
    pub(super) fn set_checkpoint(&mut self) {
        let kept = &mut *self.checkpoint;
        self.store.motions[..self.store.dynamic].clone_into(&mut kept.motions);
        self.store.ledgers[..self.store.dynamic].clone_into(&mut kept.ledgers);
        kept.links.clear();
        kept.links.extend(self.joints.records.iter().map(|record| record.state));
        self.contacts.keep(&mut kept.contacts);
        (kept.books, kept.reports) = (self.books, self.impacts.reports.len());
    }

    pub(super) fn return_to_checkpoint(&mut self) {
        let kept = &*self.checkpoint;
        self.store.motions[..kept.motions.len()].copy_from_slice(&kept.motions);
        self.store.ledgers[..kept.ledgers.len()].copy_from_slice(&kept.ledgers);
        self.joints.records.iter_mut().zip(&kept.links).for_each(|(record, state)| record.state = *state);
        self.contacts.restore(&kept.contacts);
        // The last substep of a step leaves the contacts' tallies there.
        self.bodies.corrections.fill(Quad::default());
        self.books = kept.books;
        self.impacts.reports.truncate(kept.reports);
        self.impacts.stuck.clear();
        self.start_afresh();
    }
}
