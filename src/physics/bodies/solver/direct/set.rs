//! All the small islands of a scene.

use std::ops::Range;

use bevy::math::{DVec2, DVec3};

use super::{
    blows::{Blows, Watch},
    grouping::{Grouping, needs_pair},
    island::Workspace,
    pair::{ContactForces, Exchange, Pair},
    trains::Trains,
};
use crate::physics::bodies::{
    scratch::Scratch,
    settings::SolverSettings,
    solver::{
        broadphase::Broadphase,
        contacts::{Contacts, WarmStart},
        joints::{Joint, Joints, LinkMemory},
        surfaces::Surfaces,
    },
    store::{DirectEntries, Ledger, Motion, Store},
};

#[derive(Clone, Default)]
pub struct SmallIslands {
    pub(super) islands: Vec<Spans>,
    pub(super) slots: Vec<u32>,
    pub(super) joints: Vec<Joint>,
    pub(super) pairs: Vec<Pair>,
    pub trains: Trains,
    pub blows: Blows,
    /// The places at which bodies were near tracks when they last looked.
    pub footholds: Vec<Pair>,
    /// What the pairs have done in this step.
    pub exchanges: Scratch<Vec<Exchange>>,
    /// The sticky pairs that met in this substep, each with the place of its weld among the links' records.
    pub welded: Scratch<Vec<([u32; 2], usize)>>,
    /// The pairs of the list before, by their keys.
    former_pairs: Scratch<Vec<Pair>>,
    grouping: Scratch<Grouping>,
    pub(super) work: Scratch<Workspace>,
    /// For each of `slots`: the change of velocity and spin that forces other than the steady ones make.
    pub(super) pushes: Scratch<Vec<DVec3>>,
    /// The island, the slot and the path of each body that left its fat AABB in this substep.
    pub(super) escapes: Scratch<Vec<(usize, u32, [DVec2; 2])>>,
    pub(super) found: Scratch<Vec<u32>>,
    /// An island's links, with the welds that it has made in this substep.
    pub(super) welded_joints: Scratch<Vec<Joint>>,
    pub(super) before: Scratch<Checkpoint>,
}

#[derive(Clone)]
pub(super) struct Spans {
    pub slots: Range<usize>,
    pub joints: Range<usize>,
    pub pairs: Range<usize>,
}

/// All that a substep changes, as it was before.
#[derive(Default)]
pub(super) struct Checkpoint {
    pub bodies: Vec<(Motion, Ledger, DirectEntries)>,
    pub links: Vec<LinkMemory>,
    pub contacts: Vec<ContactForces>,
    pub footholds: Vec<Pair>,
    /// The lengths of those lists.
    pub reports: usize,
    pub exchanges: usize,
    pub records: usize,
}

impl SmallIslands {
    pub fn body_count(&self) -> usize {
        self.slots.len()
    }

    pub fn link_count(&self) -> usize {
        self.joints.len()
    }

    /// Their links, and the pairs that press on each other.
    pub fn constraint_count(&self) -> usize {
        self.joints.len() + self.pairs.iter().filter(|pair| pair.is_loaded()).count()
    }

    pub fn interval_count(&self) -> usize {
        self.work.solves
    }

    pub fn start_step(&mut self) {
        self.work.solves = 0;
    }

    /// Takes the islands that are small, given the pairs that were just found. Returns the
    /// [heat](Pair::unbooked_heat) that the iterating solver owes for them.
    pub fn choose(
        &mut self,
        store: &mut Store,
        joints: &mut Joints,
        broadphase: &Broadphase,
        contacts: &Contacts,
        (surfaces, settings, has_tracks): (&Surfaces, &SolverSettings, bool),
        watch: &mut Watch,
    ) -> f64 {
        std::mem::swap(&mut self.pairs, &mut self.former_pairs);
        self.former_pairs.sort_unstable_by_key(|pair| pair.keys);
        let (former_pairs, h) = (&self.former_pairs, watch.h);
        let foresee = |blows: &mut Blows, trains: &Trains, store: &Store| {
            blows.foresee(trains, store, watch, |slots| is_loaded(slots, store, former_pairs, contacts));
        };
        self.blows.forget_pairs();
        let of_trains = (&mut self.trains, &mut self.blows);
        self.grouping.choose(store, joints, broadphase, (settings, has_tracks), of_trains, foresee);
        joints.note_direct(store);
        self.slots.clone_from(&self.grouping.ordering.slots);
        self.pairs.clear();
        self.joints.clear();
        self.islands.clear();
        if self.slots.is_empty() {
            self.footholds.clear();
            return 0.0;
        }
        let (store, places, mut heat) = (&*store, &self.grouping.ordering.places, 0.0);
        let is_direct = |slot: usize| slot < store.awake && store.properties[slot].is_direct;
        let member = |slot: usize| if slot < store.dynamic { places[slot].1 as usize } else { 0 };

        let pairs = broadphase.pairs().filter(|[_, b]| is_direct(*b as usize));
        for slots in pairs.map(|[a, b]| store.ordered(a, b)).filter(|pair| needs_pair(*pair, store, joints)) {
            let pair = Pair::new(slots, slots.map(|slot| member(slot as usize)), store, surfaces);
            let remembered = || {
                let warm = contacts.remembered(slots, store)?;
                heat += pair.unbooked_heat(warm, store);
                Some(ContactForces::of(warm, h))
            };
            let is_edited = slots.iter().any(|slot| store.records[*slot as usize].edited);
            let known = (!is_edited).then(|| self.former(pair.keys).map(|former| former.forces).or_else(remembered));
            let forces = known.flatten().unwrap_or_default();
            self.pairs.push(Pair { forces, lasting: forces, ..pair });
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
        for (island, end) in self.grouping.ordering.ends.iter().enumerate() {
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
        for spans in &self.islands {
            if let Some(blow) = self.grouping.blow_on(self.slots[spans.slots.start] as usize) {
                self.blows.begin(blow, spans.pairs.clone(), &mut self.pairs, store);
            }
        }
        heat
    }

    /// Takes the last step's trains back to the large islands. Returns whether there were any. The `store` is `None` if its slots have changed.
    pub fn release_trains(&mut self, store: Option<&Store>, h: f64) -> bool {
        self.blows.end(&mut self.pairs, store, h)
    }

    /// Looks at the trains of the last list before a step. Returns whether the islands must be chosen again.
    pub fn watch_trains(&mut self, store: &Store, contacts: &Contacts, watch: &mut Watch) -> bool {
        self.blows.find_unfinished(&self.trains, store, watch);
        self.blows.foresee(&self.trains, store, watch, |slots| is_loaded(slots, store, &[], contacts));
        self.blows.are_any()
    }

    /// Gives what a pair carried before the islands were last chosen, by its keys, as the impulses of a substep of length `h`.
    /// `None` if they had no pairs.
    pub fn former_impulses(&self, h: f64) -> Option<impl Fn([u32; 2]) -> Option<WarmStart>> {
        (!self.former_pairs.is_empty()).then_some(move |keys| self.former(keys).map(|pair| pair.handed_over(h)))
    }

    /// Forgets the list before, once the contacts have taken over what they need.
    pub fn forget_former(&mut self) {
        self.former_pairs.clear();
    }

    fn former(&self, keys: [u32; 2]) -> Option<&Pair> {
        with_keys(&self.former_pairs, keys)
    }

    /// Every pair by its slots, with the impulses of a substep of length `h`.
    pub fn pairs(&self, h: f64) -> impl Iterator<Item = ([u32; 2], WarmStart)> + '_ {
        self.pairs.iter().map(move |pair| (pair.slots, pair.forces.warm_start(h)))
    }

    /// Every pair by its keys, with what it [hands over](Pair::handed_over).
    pub fn keyed_pairs(&self, h: f64) -> impl Iterator<Item = ([u32; 2], WarmStart)> + '_ {
        self.pairs.iter().map(move |pair| (pair.keys, pair.handed_over(h)))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.islands.as_slice()) + size_of_val(self.joints.as_slice()) + size_of_val(self.pairs.as_slice())
    }
}

fn with_keys(sorted: &[Pair], keys: [u32; 2]) -> Option<&Pair> {
    sorted.binary_search_by_key(&keys, |pair| pair.keys).ok().map(|index| &sorted[index])
}

/// In the last substep, as one of the direct solver's `former` pairs or as a contact.
fn is_loaded(slots: [u32; 2], store: &Store, former: &[Pair], contacts: &Contacts) -> bool {
    match with_keys(former, slots.map(|slot| store.properties[slot as usize].key)) {
        Some(pair) => pair.is_loaded(),
        None => contacts.remembered(slots, store).is_some_and(|warm| warm.load() > 0.0),
    }
}
