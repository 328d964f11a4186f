//! Sorts the links into blocks.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{
    math::DVec3,
    platform::collections::{HashMap, HashSet},
};

use super::{
    batch::HingeBatch, block::LinkBlock, joint::Joint, member::Member, pattern::Pattern, pucks::Pucks,
    record::LinkRecord, solve::Batch,
};
use crate::physics::bodies::{
    links::{AnyConstraint, Row},
    solver::solver_bodies::Indexing,
    store::Store,
};

/// A web is solved exactly if factoring it takes no more products of entries than this,
const AFFORDABLE: usize = 40_000;
/// plus so many for each node: usually, and at rough settings. Beyond that, the passes over single links take much less time.
const AFFORDABLE_PER_NODE: [usize; 2] = [1000, 400];
/// Entries that are single numbers allow so many times as many.
const SINGLES: usize = 4;
/// The direct solver keeps its matrix as a band. It takes a web if factoring that needs no more multiplications than
/// this, plus the second for each row.
const NARROW: [usize; 2] = [100_000, 100];

/// So many linkages fill a vector register.
const LANES: usize = 4;

/// By the members of each node, and the products that are affordable. Blocks that are alike share one, and it outlives a change of slots.
pub type Patterns = HashMap<(Vec<[usize; 2]>, usize), Option<Arc<Pattern>>>;

/// `ends` are the slots of each link's bodies, or `None` for the world. `patterns` keeps those that are in use.
pub fn group(
    records: &[LinkRecord],
    ends: &[[Option<usize>; 2]],
    store: &Store,
    is_rough: bool,
    patterns: &mut Patterns,
) -> Vec<LinkBlock> {
    let needs_block = |link: usize| Pucks::slot_of(&records[link], ends[link], store).is_none();
    let moving =
        |link: usize| ends[link].into_iter().flatten().filter(move |slot| *slot < store.dynamic && needs_block(link));
    let mut links_of: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for link in 0..records.len() {
        moving(link).for_each(|slot| links_of.entry(slot).or_default().push(link));
    }
    let mut builder = Builder { records, ends, store, is_rough, former: std::mem::take(patterns), patterns };
    let mut is_grouped = vec![false; records.len()];
    let mut blocks = Vec::new();
    for seed in (0..records.len()).filter(|link| moving(*link).next().is_some()) {
        if std::mem::replace(&mut is_grouped[seed], true) {
            continue;
        }
        // Breadth first, so that links which share a body get rows close to each other.
        let (mut web, mut next) = (vec![seed], 0);
        while let Some(&link) = web.get(next) {
            let neighbours = moving(link).filter_map(|slot| links_of.remove(&slot)).flatten();
            web.extend(neighbours.filter(|link| !std::mem::replace(&mut is_grouped[*link], true)));
            next += 1;
        }
        web.reverse();
        match builder.build(&web, true) {
            Some(block) => blocks.push(block),
            None => blocks.extend(web.iter().filter_map(|link| builder.build(&[*link], false))),
        }
    }
    blocks
}

/// Puts the blocks of free hinges that are joined alike side by side.
pub fn batch(blocks: &mut [LinkBlock]) -> Vec<Box<dyn Batch>> {
    let (mut kinds, mut kind_of) = (Vec::<Vec<usize>>::new(), HashMap::new());
    for (place, block) in blocks.iter().enumerate().filter(|(_, block)| block.joints.iter().all(Joint::is_free_pin)) {
        let kind = *kind_of.entry(Arc::as_ptr(block.matrix.pattern())).or_insert(kinds.len());
        kinds.resize(kinds.len().max(kind + 1), Vec::new());
        kinds[kind].push(place);
    }
    let mut batches: Vec<Box<dyn Batch>> = Vec::new();
    for places in kinds.iter().flat_map(|places| places.chunks(LANES)) {
        places.iter().zip(0..).for_each(|(place, lane)| blocks[*place].lane = Some((batches.len(), lane)));
        batches.push(match places.len() {
            1 => Box::new(HingeBatch::<1>::new(places, blocks)),
            _ => Box::new(HingeBatch::<LANES>::new(places, blocks)),
        });
    }
    batches
}

struct Builder<'a> {
    records: &'a [LinkRecord],
    ends: &'a [[Option<usize>; 2]],
    store: &'a Store,
    is_rough: bool,
    former: Patterns,
    patterns: &'a mut Patterns,
}

impl Builder<'_> {
    /// `None` if it is not affordable.
    fn build(&mut self, web: &[usize], is_whole: bool) -> Option<LinkBlock> {
        let (mut members, mut joints, mut rows) = (vec![Member::default()], Vec::with_capacity(web.len()), Vec::new());
        let mut member_of: HashMap<usize, usize> = HashMap::default();
        let is_single = |index: &&usize| self.records[**index].kind.properties().rows.len() == 1;
        let rows_per_node = if 2 * web.iter().filter(is_single).count() > web.len() { 1 } else { 2 };
        for &index in web {
            let (record, store) = (&self.records[index], self.store);
            let member = |slot: usize| {
                *member_of.entry(slot).or_insert_with(|| {
                    let (body, index) = (&store.properties[slot], Indexing::whole(store.tile_size).index(slot));
                    let (inverse_masses, radius) = (body.inverse_masses(), body.radius);
                    members.push(Member { slot, index, inverse_masses, radius, ..Member::default() });
                    members.len() - 1
                })
            };
            let joint = Joint { row: rows.len(), ..Joint::new(index, record, self.ends[index], store, member) };
            let impulses = record.state.last_impulses.to_array();
            rows.extend(joint.new_rows().zip(impulses).map(|(row, impulse)| Row { impulse, ..row }));
            // An idle row fills up its last node.
            let idle = Row { members: joint.members, jacobian: [DVec3::ZERO; 2], is_held: true, ..Row::default() };
            rows.resize(rows.len().next_multiple_of(rows_per_node), idle);
            joints.push(joint);
        }
        let nodes: Vec<[usize; 2]> = rows.iter().step_by(rows_per_node).map(|row| row.members).collect();
        let per_node = AFFORDABLE_PER_NODE[usize::from(self.is_rough)];
        let most = (AFFORDABLE + per_node * nodes.len()) * if rows_per_node == 1 { SINGLES } else { 1 };
        let pattern = self.patterns.entry((nodes, most)).or_insert_with_key(|key| {
            self.former.remove(key).unwrap_or_else(|| Pattern::new(&key.0, most).map(Arc::new))
        });
        let is_narrow = is_whole && is_narrow(&joints, members.len());
        let links: HashSet<_> = web.iter().map(|index| self.records[*index].entity).collect();
        let mut block = LinkBlock::new(members, joints, links.len(), rows, pattern.clone()?);
        (block.is_whole, block.is_narrow) = (is_whole, is_narrow);
        block.is_compound = is_whole && block.joints.iter().all(|joint| matches!(joint.kind, AnyConstraint::Weld(_)));
        block.recall_give(self.records);
        Some(block)
    }
}

fn is_narrow(joints: &[Joint], members: usize) -> bool {
    let (mut first_rows, mut rows, mut cost) = (vec![usize::MAX; members], 0, 0);
    for joint in joints {
        let mut first = rows;
        for member in joint.members.into_iter().filter(|member| *member > 0) {
            first_rows[member] = first_rows[member].min(rows);
            first = first.min(first_rows[member]);
        }
        rows += joint.rows().len();
        cost += joint.rows().len() * (rows - first).pow(2) / 2;
    }
    cost <= NARROW[0] + NARROW[1] * rows
}
