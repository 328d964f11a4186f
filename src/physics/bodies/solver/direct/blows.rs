//! The passes take a blow through a [train](super::trains) only a few bodies at a time, so it would be squeezed and spring apart, whatever its
//! restitution. A train that takes a blow therefore counts as a small island for one step.

use std::ops::Range;

use bevy::math::DVec2;

use super::{
    pair::{ContactForces, Pair},
    trains::{Coupling, Trains},
};
use crate::physics::bodies::{
    geometry::Manifold,
    solver::budget::Budget,
    store::Store,
    tolerance::{SLOP, TOUCH},
};

/// The passes cope with fewer contacts than this that close or carry a load.
const SEVERAL: usize = 4;
/// In a squeezed train they close, together, at this share of the differences between its bodies' velocities.
const SQUEEZED: f64 = 0.1;
/// Each pair costs as much of the [`Budget`] as the first, and the second for every other pair.
const COST: [f64; 2] = [5000.0, 10.0];
/// A body is looked for over so many times its way in a step, since it may speed up.
const FORESIGHT: f64 = 1.5;

#[derive(Clone, Copy, PartialEq)]
pub enum Blow {
    /// The train rests under a load and is about to be struck, which it then takes as one body.
    Foreseen,
    /// The passes have left it squeezed.
    Unfinished,
}

/// Those of this step.
#[derive(Clone, Default)]
pub struct Blows {
    /// Each by the key of one body in its train.
    chosen: Vec<(u32, Blow)>,
    /// Where their pairs are among the direct solver's, and what all these carried before.
    spans: Vec<(Range<usize>, Blow)>,
    loads_before: Vec<ContactForces>,
}

pub struct Watch<'a> {
    pub budget: &'a mut Budget,
    /// The lengths of a substep and of a step.
    pub h: f64,
    pub step: f64,
}

impl Blows {
    pub fn are_any(&self) -> bool {
        !self.chosen.is_empty()
    }

    /// That on the train with these bodies.
    pub(super) fn on(&self, slots: impl Iterator<Item = usize>, store: &Store) -> Option<Blow> {
        let mut keys = slots.take_while(|_| self.are_any()).map(|slot| store.properties[slot].key);
        keys.find_map(|key| self.chosen.iter().find(|chosen| chosen.0 == key)).map(|(_, blow)| *blow)
    }

    pub(super) fn find_unfinished(&mut self, trains: &Trains, store: &Store, watch: &mut Watch) {
        self.choose(Blow::Unfinished, trains, store, |train| {
            is_squeezed(train, store, watch.h) && watch.budget.spend(cost(train))
        });
    }

    /// `is_loaded` tells whether a pair of slots carried a load in the last substep.
    pub(super) fn foresee(
        &mut self,
        trains: &Trains,
        store: &Store,
        watch: &mut Watch,
        is_loaded: impl Fn([u32; 2]) -> bool,
    ) {
        self.choose(Blow::Foreseen, trains, store, |train| {
            let pairs = || train.iter().map(|(_, [a, b])| store.ordered(*a, *b));
            let loaded = || pairs().filter(|pair| is_loaded(*pair));
            pairs().any(|pair| closing_speed(pair, store, watch.h, FORESIGHT * watch.step).is_some())
                && loaded().all(|pair| move_as_one(pair, store, watch.h))
                && loaded().count() >= SEVERAL
                && watch.budget.spare(cost(train))
        });
    }

    fn choose(&mut self, blow: Blow, trains: &Trains, store: &Store, mut has_it: impl FnMut(&[Coupling]) -> bool) {
        for train in trains.each() {
            let slots = train.iter().flat_map(|(_, pair)| pair.map(|slot| slot as usize));
            if self.on(slots, store).is_none() && has_it(train) {
                self.chosen.push((store.properties[train[0].1[0] as usize].key, blow));
            }
        }
    }

    pub(super) fn forget_pairs(&mut self) {
        self.spans.clear();
        self.loads_before.clear();
    }

    /// Readies a `span` of the direct solver's `pairs` for one.
    pub(super) fn begin(&mut self, blow: Blow, span: Range<usize>, pairs: &mut [Pair], store: &Store) {
        for pair in &mut pairs[span.clone()] {
            self.loads_before.push(pair.forces);
            if blow == Blow::Unfinished {
                deaden(pair, store);
            }
        }
        self.spans.push((span, blow));
    }

    /// Leaves in the `pairs` the loads that the passes are to start from, and returns whether there were any blows. The `store` is
    /// `None` if its slots have changed.
    pub(super) fn end(&mut self, pairs: &mut [Pair], store: Option<&Store>, h: f64) -> bool {
        let mut before = self.loads_before.drain(..);
        for (span, blow) in self.spans.drain(..) {
            let moves = |pair: &Pair| store.is_some_and(|store| !move_as_one(pair.slots, store, h));
            // The loads of slipping and rocking end at once, and the passes would take long to be rid of them.
            let are_passing =
                blow == Blow::Foreseen && pairs[span.clone()].iter().any(|it| it.is_loaded() && moves(it));
            for (pair, before) in pairs[span].iter_mut().zip(before.by_ref()) {
                pair.forces = if are_passing { before } else { pair.lasting };
            }
        }
        self.chosen.drain(..).count() > 0
    }
}

fn cost(train: &[Coupling]) -> f64 {
    train.len() as f64 * (COST[0] + COST[1] * train.len() as f64)
}

/// What is left of a blow that the impacts have given up on does not bounce, as in the large islands.
fn deaden(pair: &mut Pair, store: &Store) {
    let [first, second] = pair.slots.map(|slot| store.properties[slot as usize].placed(&store.motions[slot as usize]));
    // The position passes may have opened a contact that carries a load.
    if pair.is_loaded() || Manifold::within(SLOP * pair.size, first, second, pair.size).is_some() {
        pair.surface.restitution = 0.0;
    }
}

fn is_squeezed(train: &[Coupling], store: &Store, h: f64) -> bool {
    let (mut closing, mut sum, mut least, mut most) = (0, 0.0, DVec2::MAX, DVec2::MIN);
    for (_, pair) in train {
        let [a, b] = pair.map(|slot| store.motions[slot as usize].velocity);
        (least, most) = (least.min(a.min(b)), most.max(a.max(b)));
        if let Some(speed) = closing_speed(*pair, store, h, 0.0) {
            (closing, sum) = (closing + 1, sum + speed);
        }
    }
    closing >= SEVERAL && sum >= SQUEEZED * least.distance(most)
}

fn size(pair: [u32; 2], store: &Store) -> f64 {
    store.properties[pair[0] as usize].size.min(store.properties[pair[1] as usize].size)
}

/// Whether their centres keep their offset through a substep of length `h`, as near as counts.
fn move_as_one(pair: [u32; 2], store: &Store, h: f64) -> bool {
    let [a, b] = pair.map(|slot| store.motions[slot as usize].velocity);
    a.distance_squared(b) < (TOUCH * size(pair, store) / h).powi(2)
}

/// That of two bodies that touch or will do so in `seconds`, and would notably sink into each other in a substep of length `h`.
fn closing_speed(pair: [u32; 2], store: &Store, h: f64, seconds: f64) -> Option<f64> {
    if move_as_one(pair, store, h) {
        return None;
    }
    let (size, motions) = (size(pair, store), pair.map(|slot| &store.motions[slot as usize]));
    let [first, second] = pair.map(|slot| store.properties[slot as usize].placed(&store.motions[slot as usize]));
    let reach = SLOP * size + seconds * motions[0].velocity.distance(motions[1].velocity);
    let manifold = Manifold::within(reach, first, second, size)?;
    let [reference, incident] = manifold.roles(motions);
    let of_point = |at: &DVec2| manifold.normal.dot(reference.velocity_at(*at) - incident.velocity_at(*at));
    manifold.points[..manifold.count].iter().map(of_point).reduce(f64::min).filter(|speed| *speed > TOUCH * size / h)
}
