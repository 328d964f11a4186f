//! All the small islands of a scene.

use std::ops::Range;

use bevy::math::{DVec2, DVec3};

use super::{
    grouping::Grouping,
    island::{Island, Member, Workspace},
    pair::{ContactForces, Pair},
};
use crate::physics::bodies::{
    forces::{AllForces, Force, Target, Targets},
    geometry::Aabb,
    impact::Impact,
    scratch::Scratch,
    solver::{
        broadphase::Broadphase,
        contacts::{Contacts, WarmStart},
        joints::{Joint, Joints},
        surfaces::Surfaces,
    },
    store::{Ledger, Motion, Store},
    substep_time::SubstepTime,
};

/// A body that ran into one that it was not paired with is given this many times the room that it took.
const SPARE_ROOM: f64 = 1.5;

#[derive(Clone, Default)]
pub struct SmallIslands {
    islands: Vec<Spans>,
    slots: Vec<u32>,
    joints: Vec<Joint>,
    pairs: Vec<Pair>,
    /// The pairs of the list before, by their keys.
    former_pairs: Scratch<Vec<Pair>>,
    grouping: Scratch<Grouping>,
    work: Scratch<Workspace>,
    /// For each of `slots`: the change of velocity and spin that forces other than the steady ones make.
    pushes: Scratch<Vec<DVec3>>,
    /// The island, the slot and the path of each body that left its fat AABB in this substep.
    escapes: Scratch<Vec<(usize, u32, [DVec2; 2])>>,
    found: Scratch<Vec<u32>>,
    before: Scratch<Checkpoint>,
}

#[derive(Clone)]
struct Spans {
    slots: Range<usize>,
    joints: Range<usize>,
    pairs: Range<usize>,
}

/// All that a substep changes, as it was before.
#[derive(Default)]
struct Checkpoint {
    bodies: Vec<(Motion, Ledger)>,
    links: Vec<[DVec3; 3]>,
    contacts: Vec<ContactForces>,
    reports: usize,
}

/// The rest of the solver.
pub struct Surroundings<'a> {
    pub store: &'a mut Store,
    pub joints: &'a mut Joints,
    pub broadphase: &'a mut Broadphase,
    pub forces: &'a AllForces,
    pub reports: &'a mut Vec<Impact>,
}

impl SmallIslands {
    pub fn body_count(&self) -> usize {
        self.slots.len()
    }

    /// Takes the islands that are small, given the pairs that were just found. `h` is the length of a substep.
    pub fn choose(
        &mut self,
        store: &mut Store,
        joints: &mut Joints,
        broadphase: &Broadphase,
        contacts: &Contacts,
        surfaces: &Surfaces,
        h: f64,
    ) {
        self.grouping.choose(store, joints, || broadphase.awake_pairs());
        joints.note_direct(store);
        std::mem::swap(&mut self.pairs, &mut self.former_pairs);
        self.former_pairs.sort_unstable_by_key(|pair| pair.keys);
        self.slots.clone_from(&self.grouping.slots);
        self.pairs.clear();
        self.joints.clear();
        self.islands.clear();
        if self.slots.is_empty() {
            return;
        }
        let (store, places) = (&*store, &self.grouping.places);
        let is_direct = |slot: usize| slot < store.awake && store.properties[slot].is_direct;
        let member = |slot: usize| if slot < store.dynamic { places[slot].1 as usize } else { 0 };

        let pairs = broadphase.awake_pairs().chain(broadphase.still_pairs()).filter(|[_, b]| is_direct(*b as usize));
        for slots in pairs.map(|[a, b]| store.ordered(a, b)).filter(|pair| !joints.disables_collision(*pair, store)) {
            let [a, b] = slots.map(|slot| &store.properties[slot as usize]);
            let keys = [a.key, b.key];
            let remembered = || contacts.remembered(slots, store).map(|warm| ContactForces::of(warm, h));
            let is_edited = slots.iter().any(|slot| store.records[*slot as usize].edited);
            let forces = self.former(keys).or_else(remembered).filter(|_| !is_edited).unwrap_or_default();
            let (members, surface) =
                (slots.map(|slot| member(slot as usize)), surfaces.between(a.material, b.material));
            self.pairs.push(Pair { slots, keys, members, surface, size: a.size.min(b.size), forces });
        }
        let island_of_pair = |pair: &Pair| places[pair.slots[1] as usize].0 as usize;
        self.pairs.sort_unstable_by_key(|pair| (island_of_pair(pair), pair.keys));

        let moving_end = |index: usize| joints.ends[index].into_iter().flatten().find(|slot| is_direct(*slot));
        let links = (0..joints.records.len()).filter(|index| moving_end(*index).is_some());
        self.joints
            .extend(links.map(|index| Joint::new(index, &joints.records[index], joints.ends[index], store, member)));
        let island_of_joint = |joint: &Joint| moving_end(joint.index).map_or(0, |slot| places[slot].0 as usize);
        self.joints.sort_unstable_by_key(|joint| (island_of_joint(joint), joint.index));

        let mut last = Spans { slots: 0..0, joints: 0..0, pairs: 0..0 };
        for (island, end) in self.grouping.ends.iter().enumerate() {
            last = Spans {
                slots: last.slots.end..*end,
                joints: last.joints.end..self.joints.partition_point(|joint| island_of_joint(joint) <= island),
                pairs: last.pairs.end..self.pairs.partition_point(|pair| island_of_pair(pair) <= island),
            };
            let mut row = 0;
            for joint in &mut self.joints[last.joints.clone()] {
                joint.row = row;
                row = joint.rows().end;
            }
            self.islands.push(last.clone());
        }
    }

    /// What a pair carried before the islands were last chosen, as the impulses of a substep of length `h`.
    pub fn former_impulses(&self, keys: [u32; 2], h: f64) -> Option<WarmStart> {
        self.former(keys).map(|forces| forces.warm_start(h))
    }

    /// Forgets the list before, once the contacts have taken over what they need.
    pub fn forget_former(&mut self) {
        self.former_pairs.clear();
    }

    fn former(&self, keys: [u32; 2]) -> Option<ContactForces> {
        let index = self.former_pairs.binary_search_by_key(&keys, |pair| pair.keys).ok()?;
        Some(self.former_pairs[index].forces)
    }

    /// Every pair by its slots, with the impulses of a substep of length `h`.
    pub fn pairs(&self, h: f64) -> impl Iterator<Item = ([u32; 2], WarmStart)> + '_ {
        self.pairs.iter().map(move |pair| (pair.slots, pair.forces.warm_start(h)))
    }

    /// The same by their keys.
    pub fn keyed_pairs(&self, h: f64) -> impl Iterator<Item = ([u32; 2], WarmStart)> + '_ {
        self.pairs.iter().map(move |pair| (pair.keys, pair.forces.warm_start(h)))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.islands.as_slice()) + size_of_val(self.joints.as_slice()) + size_of_val(self.pairs.as_slice())
    }

    /// Takes every island through a substep.
    pub fn advance(&mut self, around: &mut Surroundings, time: &SubstepTime) {
        self.save(around);
        self.apply_forces(around, time);
        self.escapes.clear();
        for (number, spans) in self.islands.iter().enumerate() {
            let (slots, pushes) = (&self.slots[spans.slots.clone()], &self.pushes[spans.slots.clone()]);
            load(&mut self.work, around.store, slots, pushes, time.h);
            let mut island = Island {
                store: around.store,
                joints: &self.joints[spans.joints.clone()],
                records: &mut around.joints.records,
                pairs: &mut self.pairs[spans.pairs.clone()],
                work: &mut self.work,
                time,
                elapsed: 0.0,
                reports: around.reports,
            };
            island.advance();
            for ((member, push), (_, before)) in
                self.work.members[1..].iter().zip(pushes).zip(&self.before.bodies[spans.slots.clone()])
            {
                unload(member, *push, before, around.store, time.h);
                self.escapes.extend(member.has_escaped.then_some((number, member.slot as u32, member.path)));
            }
        }
    }

    /// The forces are taken as constant over the substep. Their work is entered afterwards, from the true path.
    fn apply_forces(&mut self, around: &mut Surroundings, time: &SubstepTime) {
        self.pushes.clear();
        for slot in self.slots.iter().map(|slot| *slot as usize) {
            let mut body = Target::new(around.store, slot, time);
            around.forces.act_on_each(&mut body);
            self.pushes.push(body.velocity_change);
        }
        let hand_over = &mut |slot: usize, change: DVec3| {
            if let Some(index) = self.slots.iter().position(|listed| *listed as usize == slot) {
                self.pushes[index] += change;
            }
        };
        around.forces.act_on_some(&mut Targets { store: around.store, time, is_direct: true, hand_over });
        for (slot, (_, before)) in self.slots.iter().zip(&self.before.bodies) {
            let ledger = &mut around.store.ledgers[*slot as usize];
            (ledger.work, ledger.heat) = (before.work, before.heat);
        }
    }

    fn save(&mut self, around: &Surroundings) {
        let (store, before) = (&*around.store, &mut *self.before);
        before.bodies.clear();
        before
            .bodies
            .extend(self.slots.iter().map(|slot| (store.motions[*slot as usize], store.ledgers[*slot as usize])));
        let records = self.joints.iter().map(|joint| &around.joints.records[joint.index]);
        before.links.clear();
        before.links.extend(records.map(|record| [record.impulses, record.last_impulses, record.give]));
        before.contacts.clear();
        before.contacts.extend(self.pairs.iter().map(|pair| pair.forces));
        before.reports = around.reports.len();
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
            pairs.any(|pair| !joints.disables_collision(pair, store) && listed.iter().all(|known| known.slots != pair))
        })
    }

    /// Takes back the last substep, and asks for more room around the bodies that escaped in it.
    pub fn take_back(&mut self, around: &mut Surroundings) {
        let (store, before) = (&mut *around.store, &*self.before);
        for (slot, body) in self.slots.iter().zip(&before.bodies) {
            (store.motions[*slot as usize], store.ledgers[*slot as usize]) = *body;
        }
        for (joint, impulses) in self.joints.iter().zip(&before.links) {
            let record = &mut around.joints.records[joint.index];
            [record.impulses, record.last_impulses, record.give] = *impulses;
        }
        self.pairs.iter_mut().zip(&before.contacts).for_each(|(pair, forces)| pair.forces = *forces);
        around.reports.truncate(before.reports);
        for (_, slot, [min, max]) in self.escapes.iter() {
            let room = SPARE_ROOM * (*max - *min).max_element() + store.properties[*slot as usize].swing;
            let ledger = &mut store.ledgers[*slot as usize];
            ledger.room = ledger.room.max(room as f32);
        }
    }
}

fn load(work: &mut Workspace, store: &Store, slots: &[u32], pushes: &[DVec3], h: f64) {
    work.members.clear();
    work.members.push(Member::default());
    work.members.extend(slots.iter().zip(pushes).map(|(slot, push)| {
        let (slot, motion, properties) =
            (*slot as usize, store.motions[*slot as usize], &store.properties[*slot as usize]);
        Member {
            slot,
            motion,
            inverse_masses: properties.inverse_masses(),
            free_acceleration: properties.steady_acceleration.extend(0.0) + *push / h,
            path: [motion.position; 2],
            ..Member::default()
        }
    }));
    work.equations.lump_mobility =
        1.0 / work.members[1..].iter().map(|member| 1.0 / member.inverse_masses.x).sum::<f64>();
}

/// Writes a member back, and enters the work of the forces that gave it `push` since its ledger was as `before`.
fn unload(member: &Member, push: DVec3, before: &Ledger, store: &mut Store, h: f64) {
    let (motion, ledger) = (&mut store.motions[member.slot], &mut store.ledgers[member.slot]);
    let moved = member.pose() - motion.position.extend(motion.angle);
    let of_drag = (ledger.impulses.drag - before.impulses.drag).dot(moved.truncate()) / h;
    ledger.work += (push / member.inverse_masses).dot(moved) / h - of_drag;
    ledger.heat -= of_drag;
    let acceleration = member.smooth_change / h;
    *motion = Motion {
        acceleration: acceleration.truncate(),
        angular_acceleration: acceleration.z,
        last_change: Default::default(),
        ..member.motion
    };
}
