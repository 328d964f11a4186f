//! Takes all the small islands through a substep, and back if that turns out to have been too far.

use std::sync::Arc;

use bevy::{
    math::{DVec2, DVec3},
    prelude::Entity,
};

use super::{
    grouping::needs_pair,
    island::{Island, Member, Workspace},
    pair::Pair,
    set::{SmallIslands, Spans},
};
use crate::{
    math,
    physics::bodies::{
        forces::{AllForces, Force, Target, Targets},
        geometry::{Aabb, Curve, unrotate},
        impact::Impact,
        links::{AnyConstraint, Weld},
        settings::SolverSettings,
        solver::{
            broadphase::Broadphase,
            joints::{Joint, Joints, LinkRecord},
            surfaces::Surfaces,
        },
        store::{Cause, LastChange, Ledger, Motion, Store},
        substep_time::SubstepTime,
    },
};

/// A body that ran into one that it was not paired with is given this many times the room that it took.
const SPARE_ROOM: f64 = 1.5;

/// The rest of the solver.
pub struct Surroundings<'a> {
    pub store: &'a mut Store,
    pub joints: &'a mut Joints,
    pub broadphase: &'a mut Broadphase,
    pub forces: &'a AllForces,
    pub surfaces: &'a Surfaces,
    pub settings: &'a SolverSettings,
    /// The tracks, and for each the slot of one of its chords.
    pub tracks: (&'a [Arc<Curve>], &'a [u32]),
    pub reports: &'a mut Vec<Impact>,
}

impl SmallIslands {
    pub fn advance(&mut self, around: &mut Surroundings, time: &SubstepTime) {
        for joint in self.joints.iter_mut().filter(|joint| joint.properties.is_live) {
            joint.kind = around.joints.records[joint.index].kind.clone();
        }
        self.save(around);
        self.apply_forces(around, time);
        self.escapes.clear();
        self.footholds.clear();
        for number in 0..self.islands.len() {
            let spans = self.islands[number].clone();
            let (slots, pushes) = (&self.slots[spans.slots.clone()], &self.pushes[spans.slots.clone()]);
            load(&mut self.work, around, slots, pushes, time.h);
            self.advance_island(&spans, around, time);
            for (member, index) in self.work.members[1..].iter().zip(spans.slots) {
                unload(member, self.pushes[index], &self.before.bodies[index].1, around.store, time.h);
                self.escapes.extend(member.has_escaped.then_some((number, member.slot as u32, member.path)));
            }
        }
    }

    fn advance_island(&mut self, spans: &Spans, around: &mut Surroundings, time: &SubstepTime) {
        let mut pairs = std::mem::take(&mut self.work.pairs);
        let is_member = |key: u32| self.work.members[1..].iter().any(|it| around.store.properties[it.slot].key == key);
        pairs.clear();
        pairs.extend(&self.pairs[spans.pairs.clone()]);
        pairs.extend(
            self.before.footholds.iter().filter(|pair| !self.work.riders.is_empty() && is_member(pair.keys[1])),
        );
        self.welded_joints.clear();
        let (mut elapsed, mut met) = (0.0, None);
        loop {
            let own = &self.joints[spans.joints.clone()];
            let mut island = Island {
                store: around.store,
                joints: if self.welded_joints.is_empty() { own } else { &self.welded_joints },
                records: &mut around.joints.records,
                pairs: &mut pairs,
                tracks: around.tracks.0,
                surfaces: around.surfaces,
                settings: around.settings,
                work: &mut self.work,
                time,
                elapsed,
                reports: around.reports,
                exchanges: &mut self.exchanges,
            };
            if let Some(impact) = met.take() {
                island.stick(impact);
            }
            let Some(sticking) = island.advance() else { break };
            (elapsed, met) = (island.elapsed, Some(island.impact_of(sticking, 0.0, 0.0, 0.0)));
            if self.welded_joints.is_empty() {
                self.welded_joints.extend_from_slice(own);
            }
            self.weld(&mut pairs, sticking, around);
        }
        self.exchanges.extend(pairs.iter_mut().filter_map(Pair::take_exchange));
        self.pairs[spans.pairs.clone()].copy_from_slice(&pairs[..spans.pairs.len()]);
        self.footholds.extend(&pairs[spans.pairs.len()..]);
        self.work.pairs = pairs;
    }

    /// Welds a pair where it touches, for the rest of the substep. Then a link takes over.
    fn weld(&mut self, pairs: &mut [Pair], index: usize, around: &mut Surroundings) {
        let (pair, point, store) = (pairs[index], self.work.touches[index].manifold.surface(0), &*around.store);
        pairs.iter_mut().filter(|other| other.keys == pair.keys).for_each(|other| other.is_off = true);
        self.work.riders.retain(|(_, _, chord)| *chord != pair.slots[0]);
        // The second body moves, and so is the link's first.
        let (slots, members) =
            ([pair.slots[1], pair.slots[0]].map(|slot| slot as usize), [pair.members[1], pair.members[0]]);
        let [a, b] = [0, 1].map(|end| {
            if members[end] > 0 { self.work.members[members[end]].motion } else { store.motions[slots[end]] }
        });
        let anchors = [a, b].map(|motion| unrotate(math::unit_vector(motion.angle), point - motion.position));
        let (kind, bodies) = (
            AnyConstraint::Weld(Weld { angle: a.angle - b.angle }),
            slots.map(|slot| Some(store.properties[slot].key)),
        );
        let (record, place) =
            (LinkRecord::new(u32::MAX, Entity::PLACEHOLDER, kind, bodies, anchors), around.joints.records.len());

        let joint = Joint::new(place, &record, slots.map(Some), store, |slot| members[usize::from(slot != slots[0])])
            .after(self.welded_joints.last());
        self.welded_joints.push(joint);
        self.welded.push((pair.slots, place));
        around.joints.records.push(record);
        around.joints.ends.push(slots.map(Some));
    }

    /// The forces are taken as constant over the substep. Their work is entered afterwards, from the true path.
    fn apply_forces(&mut self, around: &mut Surroundings, time: &SubstepTime) {
        self.pushes.clear();
        let act = around.forces.on_each();
        for slot in self.slots.iter().map(|slot| *slot as usize) {
            let mut body = Target::new(around.store, slot, time);
            if let Some(act) = &act {
                act(&mut body);
            }
            self.pushes.push(body.velocity_change);
        }
        let hand_over = &mut |slot: usize, change: DVec3| {
            if let Some(index) = self.slots.iter().position(|listed| *listed as usize == slot) {
                self.pushes[index] += change;
            }
        };
        around.forces.act_on_some(&mut Targets { store: around.store, time, is_direct: true, hand_over });
        for (slot, (_, before, _)) in self.slots.iter().zip(&self.before.bodies) {
            let ledger = &mut around.store.ledgers[*slot as usize];
            (ledger.work, ledger.heat) = (before.work, before.heat);
        }
    }

    fn save(&mut self, around: &Surroundings) {
        let (store, before) = (&*around.store, &mut *self.before);
        let entries = |slot: usize| store.records[slot].account.as_ref().map(|it| it.direct).unwrap_or_default();
        let slots = self.slots.iter().map(|slot| *slot as usize);
        before.bodies.clear();
        before.bodies.extend(slots.map(|slot| (store.motions[slot], store.ledgers[slot], entries(slot))));
        before.links.clear();
        before.links.extend(self.joints.iter().map(|joint| around.joints.records[joint.index].state));
        before.contacts.clear();
        before.contacts.extend(self.pairs.iter().map(|pair| pair.forces));
        before.footholds.clone_from(&self.footholds);
        (before.reports, before.exchanges, before.records) =
            (around.reports.len(), self.exchanges.len(), around.joints.records.len());
    }

    /// Whether a body came near one that it was not paired with in the last substep.
    pub fn missed_a_pair(&mut self, around: &mut Surroundings) -> bool {
        if self.escapes.is_empty() {
            return false;
        }
        let Surroundings { store, joints, broadphase, .. } = around;
        let swept = |slot: u32, [min, max]: [DVec2; 2]| {
            let radius = store.properties[slot as usize].radius;
            Aabb::new(min - radius, max + radius)
        };
        broadphase.forget_escaped(store);
        self.escapes.iter().for_each(|(_, slot, path)| broadphase.add_escaped(*slot, swept(*slot, *path)));
        self.escapes.iter().any(|(island, slot, path)| {
            broadphase.search_near(&swept(*slot, *path), store, &mut self.found);
            let listed = &self.pairs[self.islands[*island].pairs.clone()];
            let mut pairs = self.found.iter().filter(|other| *other != slot).map(|other| store.ordered(*slot, *other));
            pairs.any(|pair| needs_pair(pair, store, joints) && listed.iter().all(|known| known.slots != pair))
        })
    }

    /// Takes back the last substep, and asks for more room around the bodies that escaped in it.
    pub fn take_back(&mut self, around: &mut Surroundings) {
        let (store, before) = (&mut *around.store, &*self.before);
        for (slot, (motion, ledger, entries)) in self.slots.iter().map(|slot| *slot as usize).zip(&before.bodies) {
            (store.motions[slot], store.ledgers[slot]) = (*motion, *ledger);
            store.account_mut(slot).into_iter().for_each(|account| account.direct = *entries);
        }
        self.joints
            .iter()
            .zip(&before.links)
            .for_each(|(joint, state)| around.joints.records[joint.index].state = *state);
        self.pairs
            .iter_mut()
            .zip(&before.contacts)
            .for_each(|(pair, forces)| (pair.forces, pair.is_off) = (*forces, false));
        self.footholds.clone_from(&before.footholds);
        self.exchanges.truncate(before.exchanges);
        self.welded.clear();
        around.joints.records.truncate(before.records);
        around.joints.ends.truncate(before.records);
        around.reports.truncate(before.reports);
        for (_, slot, [min, max]) in self.escapes.iter() {
            let room = SPARE_ROOM * (*max - *min).max_element() + store.properties[*slot as usize].swing;
            let ledger = &mut store.ledgers[*slot as usize];
            ledger.room = ledger.room.max(room as f32);
        }
    }
}

fn load(work: &mut Workspace, around: &Surroundings, slots: &[u32], pushes: &[DVec3], h: f64) {
    let store = &*around.store;
    work.set_members(slots.iter().map(|slot| *slot as usize).zip(pushes).map(|(slot, push)| {
        let of_fields = store.records[slot].account.as_ref().map_or(DVec3::ZERO, |account| account.pushing);
        let member = Member::of(slot, store);
        Member { free_acceleration: member.free_acceleration + *push / h + of_fields, ..member }
    }));
    work.riders.clear();
    for (track, chord) in around.tracks.1.iter().enumerate() {
        let members = (1..).zip(slots).filter(|(_, slot)| !around.joints.disables_collision([*chord, **slot], store));
        work.riders.extend(members.map(|(member, _)| (member, track, *chord)));
    }
}

/// Writes a member back, and enters the work of the forces that gave it `push` since its ledger was as `before`.
fn unload(member: &Member, push: DVec3, before: &Ledger, store: &mut Store, h: f64) {
    let (motion, ledger) = (&mut store.motions[member.slot], &mut store.ledgers[member.slot]);
    let moved = member.pose() - motion.pose();
    let of_drag = (ledger.impulses.drag - before.impulses.drag).dot(moved.truncate()) / h;
    let applied = (push / member.inverse_masses).dot(moved) / h - of_drag;
    (ledger.work, ledger.heat) = (ledger.work + applied, ledger.heat - of_drag);
    let acceleration = member.smooth_change / h;
    *motion = Motion {
        acceleration: acceleration.truncate(),
        angular_acceleration: acceleration.z,
        last_change: LastChange::Smooth,
        ..member.motion
    };
    if let Some(account) = store.account_mut(member.slot) {
        account.direct.work[Cause::Applied] += applied;
        account.direct.work[Cause::Drag] += of_drag;
    }
}
