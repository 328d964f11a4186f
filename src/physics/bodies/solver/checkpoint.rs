//! What it takes to undo a substep of the large islands. The solver is laid out anew afterwards, since a link has broken, so
//! only what outlasts that is kept.

use super::{
    contacts::{Contacts, KeptBatches},
    joints::{Joints, LinkMemory},
};
use crate::physics::bodies::store::{Ledger, Motion, Store};

#[derive(Default)]
pub struct Checkpoint {
    motions: Vec<Motion>,
    ledgers: Vec<Ledger>,
    links: Vec<LinkMemory>,
    contacts: Vec<KeptBatches>,
}

impl Checkpoint {
    pub fn keep(&mut self, store: &Store, joints: &Joints, contacts: &Contacts) {
        store.motions[..store.dynamic].clone_into(&mut self.motions);
        store.ledgers[..store.dynamic].clone_into(&mut self.ledgers);
        self.links.clear();
        self.links.extend(joints.records.iter().map(|record| record.state));
        contacts.keep(&mut self.contacts);
    }

    pub fn restore(&self, store: &mut Store, joints: &mut Joints, contacts: &mut Contacts) {
        store.motions[..store.dynamic].copy_from_slice(&self.motions);
        store.ledgers[..store.dynamic].copy_from_slice(&self.ledgers);
        joints.records.iter_mut().zip(&self.links).for_each(|(record, state)| record.state = *state);
        contacts.restore(&self.contacts);
    }
}
