//! Many bodies that were put in one place are a *clump*. Contacts would push it apart from the rim inwards, which takes
//! the longer the more they are. So it is spread over a honeycomb at once, as one large position correction.

use bevy::math::DVec2;

use super::{
    broadphase::Broadphase,
    burial::are_inside_each_other,
    honeycomb::{Honeycomb, Role},
};
use crate::physics::{
    bodies::{geometry::Aabb, store::Store},
    union_find::UnionFind,
};

/// Fewer bodies than this part soon enough by their contacts.
const FEWEST: usize = 50;
/// A clump's bodies cover its box so many times over, and would still do so after the second number of steps.
const LAYERS: f64 = 2.0;
const PATIENCE: f64 = 30.0;
/// Bodies share a honeycomb while their radii differ by less than this factor.
const ALIKE: f64 = 1.5;
/// A cell is so many times as wide as its body.
const ROOM: f64 = 1.02;

/// Spreads the clumps that edits have made, going by the pairs that were just found. Returns whether there were any.
pub fn spread_clumps(store: &mut Store, broadphase: &mut Broadphase, step: f64) -> bool {
    let overlapping = overlapping_groups(store, broadphase);
    let clumps: Vec<_> =
        overlapping.chunk_by(|a, b| a.group == b.group).filter(|it| is_clump(it, store, step)).collect();
    if clumps.is_empty() {
        return false;
    }
    let mut roles = vec![Role::Obstacle; store.len()];
    clumps.iter().copied().flatten().for_each(|member| roles[member.slot] = Role::Waiting);
    broadphase.forget_escaped(store);
    for mut rest in clumps {
        let centre = rest.iter().map(|member| store.motions[member.slot].position).sum::<DVec2>() / rest.len() as f64;
        while let Some(smallest) = rest.first() {
            let alike;
            (alike, rest) = rest.split_at(rest.partition_point(|it| it.radius() <= ALIKE * smallest.radius()));
            let radius = ROOM * alike[alike.len() - 1].radius();
            let cells = Honeycomb { radius, store, broadphase, roles: &roles }.empty_cells(centre, alike.len());
            // In too small a vessel several share a cell, and the contacts do what they can.
            for (member, cell) in alike.iter().zip(cells.iter().cycle()) {
                (store.motions[member.slot].position, roles[member.slot]) = (*cell, Role::Spread);
                broadphase.add_escaped(member.slot as u32, Aabb::new(cell - radius, cell + radius));
            }
        }
    }
    true
}

/// Ordered by group and then by radius, since the bits of a positive float sort like the number.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    group: usize,
    radius_bits: u64,
    slot: usize,
}

impl Member {
    fn radius(&self) -> f64 {
        f64::from_bits(self.radius_bits)
    }
}

/// The bodies without links that an edit has put inside each other, in order.
fn overlapping_groups(store: &Store, broadphase: &Broadphase) -> Vec<Member> {
    let (mut groups, mut is_member) = (UnionFind::default(), vec![false; store.awake]);
    groups.reset(store.awake);
    for [a, b] in broadphase.awake_pairs().map(|pair| pair.map(|slot| slot as usize)) {
        let are_free = !store.properties[a].is_linked && !store.properties[b].is_linked;
        if are_free && are_inside_each_other([a, b], store) && (store.records[a].edited || store.records[b].edited) {
            groups.unite(a, b);
            (is_member[a], is_member[b]) = (true, true);
        }
    }
    let member =
        |slot: usize| Member { group: groups.root(slot), radius_bits: store.properties[slot].radius.to_bits(), slot };
    let mut members: Vec<_> = (0..store.awake).filter(|slot| is_member[*slot]).map(member).collect();
    members.sort_unstable();
    members
}

/// Not so bodies that merely lean into their neighbours, nor those that are fired from one point and part by themselves.
fn is_clump(group: &[Member], store: &Store, step: f64) -> bool {
    // The median body stands for all, or a large one that is set into a heap would make a clump of it.
    let typical = &store.properties[group[group.len() / 2].slot];
    let (area, width) = (group.len() as f64 * std::f64::consts::PI * typical.size.powi(2), 2.0 * typical.radius);
    let is_dense_after = |seconds: &f64| {
        let places = group.iter().map(|member| store.motions[member.slot].coasted(*seconds).position);
        let (min, max) = places.fold((DVec2::MAX, DVec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        area > LAYERS * (max - min + width).element_product()
    };
    group.len() >= FEWEST && [0.0, PATIENCE * step].iter().all(is_dense_after)
}
