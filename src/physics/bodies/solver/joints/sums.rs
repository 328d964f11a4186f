//! Keeps the sums of the links' impulses through a step. They give the forces that are reported, and tell which links break.

use super::{
    record::LinkRecord,
    set::{Joints, is_awake},
    solve::Solve,
};
use crate::physics::{
    bodies::{solver::solver_bodies::Quad, store::Store},
    prefetch::prefetch_later_field,
};

impl Joints {
    /// Hands the blocks the constraints that change from one substep to the next, and notes where the sums stand.
    pub fn begin_substep(&mut self) {
        if self.any_breakable {
            self.records.iter_mut().for_each(|record| record.state.spared_impulses = record.state.impulses);
        }
        let joints =
            self.linkages.awake_blocks().iter_mut().take_while(|_| self.any_live).flat_map(|block| &mut block.joints);
        joints
            .filter(|joint| joint.properties.is_live)
            .for_each(|joint| joint.kind = self.records[joint.index].kind.clone());
    }

    /// Starts the sums of the awake links anew.
    pub fn open_sums(&mut self, store: &Store) {
        let awake = self.records.iter_mut().zip(&self.ends).filter(|(_, ends)| is_awake(ends, store));
        for (record, _) in awake {
            prefetch_later_field(record, &record.state);
            record.state.open();
        }
    }

    /// Notes the substep's impulses. Returns the heat of the links' [slip](Solve::note_slip).
    pub fn finish_substep(&mut self, store: &mut Store, velocity_changes: &[Quad], h: f64) -> f64 {
        if self.any_breakable {
            self.book_pins(store);
        }
        for block in self.linkages.awake_blocks().iter_mut().filter(|block| block.is_iterated()) {
            block.book(|index| block.rows[index].impulse, &mut self.records, store);
            block.book_energy(&mut self.records, store, velocity_changes, h);
            block.note_give(&mut self.records, h);
            for joint in block.joints.iter().filter(|joint| !block.is_whole || joint.properties.is_live) {
                joint.rows().for_each(|row| {
                    self.records[joint.index].state.last_impulses[row - joint.row] = block.rows[row].impulse
                });
            }
        }
        self.pucks.book(store, velocity_changes);
        self.iterated().map(|links| links.note_slip(velocity_changes)).sum()
    }

    /// Books the impulses that the batches have kept to themselves so far.
    pub fn book_pins(&mut self, store: &mut Store) {
        self.linkages.book_pins(&mut self.records, store);
    }

    /// Notes where the sums stand, if a link may break.
    pub fn begin_impacts(&mut self, store: &mut Store) {
        self.before_impacts.clear();
        if self.any_breakable {
            self.linkages.book_welds(&mut self.records, store);
            self.before_impacts.extend(self.records.iter().map(|record| record.state.impulses));
        }
    }

    /// Books the welds. The substep was of length `h`, and such a share of a blow.
    pub fn finish_impacts(&mut self, store: &mut Store, h: f64, share_of_blow: f64) {
        self.linkages.pass_on_owed(&mut self.driven, h, &mut self.records, store);
        self.linkages.book_welds(&mut self.records, store);
        for (LinkRecord { state, .. }, before) in self.records.iter_mut().zip(&*self.before_impacts) {
            state.spread_blow(state.impulses - before, share_of_blow);
        }
    }
}
