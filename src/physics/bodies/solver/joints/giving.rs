//! How the links of a block [give](super::give).

use bevy::math::DVec3;

use super::{
    block::LinkBlock,
    give::{ADVANTAGE, SWAY, Strength},
    loading::Loading,
    record::LinkRecord,
    refinement::Refinement,
};
use crate::physics::bodies::store::Store;

/// A block is watched from this advantage on, since its load may change much within a step.
const WATCHED: f64 = ADVANTAGE / 4.0;
/// A sway of more than this in a substep grows, in rad.
const UNSTABLE: f64 = 2.0;

impl LinkBlock {
    /// Takes up how far its links have given so far, in either solver.
    pub fn recall_give(&mut self, records: &[LinkRecord]) {
        self.joints.iter_mut().for_each(|joint| joint.give = records[joint.index].state.give);
        self.give.has_begun = self.joints.iter().any(|joint| joint.give != DVec3::ZERO);
    }

    /// For a step whose whole substeps have the length `h`.
    pub fn find_strength(&mut self, loading: &Loading, store: &Store, h: f64) {
        self.give.strength = (loading.advantage > WATCHED).then(|| {
            let strung = self.joints.iter().filter(|joint| joint.is_strung());
            // The frequency grows with the root of the tension.
            let sway = strung.map(|joint| self.frequency(joint, 1.0)).fold(0.0, f64::max);
            let is_followed = !self.give.has_begun && Refinement::has_room_for(loading.sway * h);
            Strength {
                tension: (ADVANTAGE * loading.carried.max(self.weight(store))).max((SWAY / h / sway).powi(2)),
                followed_sway: is_followed.then_some(sway),
            }
        });
    }

    /// The `values` are a step of the impulses in a substep of length `h`. If it takes the links beyond their strength, this
    /// cuts it back so that each stretches at a rate in proportion to its tension.
    pub fn limit_tension(&mut self, h: f64) {
        let Some(Strength { tension, followed_sway }) = self.give.strength else { return };
        let most = h * followed_sway.map_or(tension, |sway| tension.max((UNSTABLE / h / sway).powi(2)));
        self.give.is_going_on = false;
        if self.rows.iter().zip(&self.values).all(|(row, step)| (row.impulse + step).abs() <= most) {
            return;
        }
        let loads = &mut self.give.loads;
        loads.clear();
        loads.resize(self.rows.len(), 0.0);
        for joint in &self.joints {
            for index in joint.rows().filter(|index| joint.may_give(&self.rows[*index])) {
                loads[index] = self.rows[index].impulse + self.values[index];
            }
        }
        let largest = loads.iter().map(|load| load.abs()).fold(0.0, f64::max);
        self.give.is_going_on = largest > most;
        if self.give.is_going_on {
            // What such a stretch takes off the impulses has nearly their own pattern, since the matrix is weakest along that.
            Vec::clone_from(&mut self.spare, loads);
            self.matrix.solve(&mut self.spare);
            let along = |pattern: &[f64]| loads.iter().zip(pattern).map(|(load, part)| load * part).sum::<f64>();
            let rate = (1.0 - most / largest) * along(loads) / along(&self.spare);
            self.values.iter_mut().zip(&*self.spare).for_each(|(value, relief)| *value -= rate * relief);
        }
    }

    /// Makes what they stretch in this substep their own.
    pub fn note_give(&mut self, records: &mut [LinkRecord], h: f64) {
        if !std::mem::take(&mut self.give.is_going_on) {
            return;
        }
        for joint in &self.joints {
            let later =
                joint.members.map(|end| &self.members[end]).map(|it| it.pose.moved((it.velocity + it.change) * h));
            let (stretch, state) = (joint.values(&joint.ends(later.each_ref())), &mut records[joint.index].state);
            for (index, row) in self.rows[joint.rows()].iter().enumerate().filter(|(_, row)| row.impulse != 0.0) {
                if joint.may_give(row) {
                    state.give[index] =
                        (state.give[index] + stretch[index]).clamp(-joint.most_give(), joint.most_give());
                }
                if row.kind.is_stiff() {
                    state.lost_in_giving -= row.impulse * self.mean_speed(row);
                }
            }
        }
        self.recall_give(records);
    }
}
