//! A *jolt*: a jump in the velocity of a drive whose body has links. The substep is solved without it. It is then added
//! afterwards, as if it had been an impact at the substep's start.

use bevy::math::DVec3;

use super::{block::LinkBlock, drives::Driven, record::LinkRecord, set::Joints};
use crate::physics::bodies::{
    links::AnyConstraint,
    store::{LastChange, Store},
};

impl Joints {
    /// Lets the links of a driven body be solved without a `jump` of its drive. Returns whether they can take that afterwards.
    pub fn defer_jolt(&mut self, driven: Driven, jump: DVec3) -> bool {
        self.linkages.block_of(driven.slot).map(|block| block.defer_jolt(driven.record, jump)).is_some()
    }

    /// Adds it after a substep of length `h`, and returns the slots of the bodies that it has struck.
    pub fn jolt(
        &mut self,
        driven: Driven,
        jump: DVec3,
        h: f64,
        store: &mut Store,
    ) -> impl Iterator<Item = usize> + use<'_> {
        let block = self.linkages.block_of(driven.slot).map(|block| {
            block.jolt((driven.record, jump), h, &mut self.records, store);
            &block.members[1..]
        });
        block.into_iter().flatten().map(|member| member.slot)
    }
}

impl LinkBlock {
    /// Takes the `jump` out of the path of the drive with this `record`.
    fn defer_jolt(&mut self, record: usize, jump: DVec3) {
        for joint in self.joints.iter_mut().filter(|joint| joint.index == record) {
            if let AnyConstraint::Path(path) = &mut joint.kind {
                path.0[1] -= jump;
            }
        }
    }

    /// Adds it to the members' motions after a substep of length `h`, and books it.
    fn jolt(&mut self, (record, jump): (usize, DVec3), h: f64, records: &mut [LinkRecord], store: &mut Store) {
        let Some(rows) = self.joints.iter().find(|joint| joint.index == record).map(|joint| joint.rows()) else {
            return;
        };
        self.stiffen(store, [h, h]);
        loop {
            self.values.fill(0.0);
            self.values[rows.clone()].copy_from_slice(&jump.to_array());
            self.solve();
            if !self.slacken_pushing_ropes(1.0) {
                break;
            }
            self.factor();
        }
        self.book(|index| self.values[index], records, store);
        let mut work = 0.0;
        for (index, jump) in rows.zip(jump.to_array()) {
            // What it has given through the substep works along the further way too.
            work += self.values[index] * (self.speed(&self.rows[index]) + jump / 2.0) + self.rows[index].impulse * jump;
            self.rows[index].drive += jump;
        }
        records[record].state.work += work;
        store.ledgers[self.members[1].slot].work += work;

        self.members.iter_mut().for_each(|member| member.change = DVec3::ZERO);
        self.apply_values();
        for member in &self.members[1..] {
            let motion = &mut store.motions[member.slot];
            motion.jump(member.change, h);
            motion.last_change = LastChange::Struck;
        }
    }
}
