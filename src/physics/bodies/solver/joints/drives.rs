//! The *driven* bodies: those with a drive, and those that are welded to one for good. Contacts and impacts cannot move them,
//! whatever their mass, and the drives take all that pushes on them.

use std::num::NonZeroU32;

use bevy::{math::DVec3, platform::collections::HashMap};

use super::record::LinkRecord;
use crate::physics::{
    bodies::{links::AnyConstraint, store::Store},
    union_find::UnionFind,
};

#[derive(Clone, Copy)]
pub struct Driven {
    pub slot: usize,
    /// The place of the drive among the records.
    pub record: usize,
    pub role: Role,
    /// The impulse that its welds have yet to pass on to the drive, with its moment.
    pub owed: DVec3,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It has a drive and no links, and so needs no block.
    Lone,
    Linked,
    /// It has no drive of its own.
    Follower,
}

/// `ends` are the slots of each record's bodies.
pub fn find(records: &[LinkRecord], ends: &[[Option<usize>; 2]], store: &Store) -> Vec<Driven> {
    let is_drive = |record: &usize| matches!(records[*record].kind, AnyConstraint::Path(_));
    let drives = (0..records.len()).filter(is_drive).filter_map(|record| Some((ends[record][0]?, record)));
    let mut driven: Vec<_> =
        drives.map(|(slot, record)| Driven { slot, record, role: Role::Lone, owed: DVec3::ZERO }).collect();
    if driven.is_empty() {
        return driven;
    }
    let (mut has_link, mut wholes, world) = (vec![false; store.len()], UnionFind::default(), store.dynamic);
    wholes.reset(world + 1);
    for record in (0..records.len()).filter(|record| !is_drive(record)) {
        ends[record].iter().flatten().for_each(|slot| has_link[*slot] = true);
        if matches!(records[record], LinkRecord { kind: AnyConstraint::Weld(_), break_force: None, .. }) {
            let [a, b] = ends[record].map(|end| end.map_or(world, |slot| slot.min(world)));
            wholes.unite(a, b);
        }
    }
    // What is welded to two drives, or to the world too, cannot follow.
    let mut leaders = HashMap::from([(wholes.root(world), None)]);
    for body in driven.iter_mut().filter(|body| has_link[body.slot]) {
        body.role = Role::Linked;
        leaders.entry(wholes.root(body.slot)).and_modify(|leader| *leader = None).or_insert(Some(*body));
    }
    driven.extend((0..world).filter_map(|slot| {
        let leader = leaders.get(&wholes.root(slot))?.filter(|leader| leader.slot != slot)?;
        Some(Driven { slot, role: Role::Follower, ..leader })
    }));
    driven
}

/// Gives the bodies their numbers. Only welds that are solved whole can pass on what pushes a follower, so the others are dropped.
pub fn number(driven: &mut Vec<Driven>, is_whole: impl Fn(usize) -> bool, store: &mut Store) {
    driven.retain(|body| body.role != Role::Follower || is_whole(body.slot));
    driven.iter().zip(1..).for_each(|(body, number)| store.properties[body.slot].drive = NonZeroU32::new(number));
}

impl Driven {
    /// Lets the drive take the impulse of an impact, with `left` seconds of the substep to go.
    pub fn take_blow(&mut self, impulse: DVec3, left: f64, records: &mut [LinkRecord], store: &mut Store) {
        let work = -impulse.dot(store.motions[self.slot].before(left).twist());
        self.book(-impulse, work, records, store);
    }

    /// Enters an impulse that keeps it on its path, with its moment, and the work that it does.
    pub fn book(&mut self, impulse: DVec3, work: f64, records: &mut [LinkRecord], store: &mut Store) {
        let (state, ledger) = (&mut records[self.record].state, &mut store.ledgers[self.slot]);
        state.work += work;
        ledger.work += work;
        if self.role == Role::Follower {
            self.owed += impulse;
        } else {
            state.impulses += impulse;
            state.impulse += impulse.truncate();
            ledger.impulses.applied += impulse.truncate();
        }
    }
}
