//! The driven bodies, which contacts and impacts cannot move whatever their mass. Their drives take all that pushes on them.

use std::num::NonZeroU32;

use bevy::math::DVec3;

use super::record::LinkRecord;
use crate::physics::bodies::{links::AnyConstraint, store::Store};

#[derive(Clone, Copy)]
pub struct Driven {
    pub slot: usize,
    /// The place of its drive among the records.
    pub record: usize,
    /// It has no links, and so needs no block.
    pub is_lone: bool,
}

/// Lists and numbers them. `ends` are the slots of each record's bodies.
pub fn find(records: &[LinkRecord], ends: &[[Option<usize>; 2]], store: &mut Store) -> Vec<Driven> {
    let is_drive = |record: &usize| matches!(records[*record].kind, AnyConstraint::Path(_));
    let drives = (0..records.len()).filter(is_drive);
    let mut driven: Vec<_> =
        drives.filter_map(|record| Some(Driven { slot: ends[record][0]?, record, is_lone: true })).collect();
    for (body, number) in driven.iter().zip(1..) {
        store.properties[body.slot].drive = NonZeroU32::new(number);
    }
    store.driven = driven.len();
    for record in (0..records.len()).filter(|record| !is_drive(record)) {
        let numbers = ends[record].iter().flatten().filter_map(|slot| store.properties[*slot].drive_index());
        numbers.for_each(|index| driven[index].is_lone = false);
    }
    driven
}

impl Driven {
    /// Enters an impulse of its drive, with its moment, and the work that it does.
    pub fn book(self, impulse: DVec3, work: f64, records: &mut [LinkRecord], store: &mut Store) {
        let (state, ledger) = (&mut records[self.record].state, &mut store.ledgers[self.slot]);
        state.impulses += impulse;
        state.impulse += impulse.truncate();
        state.work += work;
        ledger.impulses.applied += impulse.truncate();
        ledger.work += work;
    }
}
