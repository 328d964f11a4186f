//! Sorts the links into blocks and compounds.

use std::sync::Arc;

use bevy::{
    math::DVec3,
    platform::collections::{HashMap, HashSet},
};

use super::{
    batch::HingeBatch,
    block::LinkBlock,
    compound::Compound,
    drives::{Driven, Role},
    graph::Graph,
    hubs::Hubs,
    joint::Joint,
    matrix::LinkMatrix,
    member::Member,
    pattern::Pattern,
    pucks::Pucks,
    record::LinkRecord,
    solve::Batch,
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
    (records, ends): (&[LinkRecord], &[[Option<usize>; 2]]),
    driven: &[Driven],
    store: &Store,
    is_rough: bool,
    patterns: &mut Patterns,
) -> (Vec<LinkBlock>, Vec<Compound>) {
    if records.is_empty() {
        return Default::default();
    }
    let members_of = |link: usize| match Pucks::slot_of(&records[link], ends[link], store) {
        Some(_) => [0; 2],
        None => ends[link].map(|end| end.filter(|slot| *slot < store.dynamic).map_or(0, |slot| slot + 1)),
    };
    let (mut links, bodies): (Vec<_>, _) = ((0..records.len()).map(members_of).collect(), store.dynamic);
    driven.iter().filter(|driven| driven.role == Role::Lone).for_each(|driven| links[driven.record] = [0; 2]);
    let graph = Graph::new(links.iter().copied(), bodies + 1);
    let mut builder = Builder {
        records,
        ends,
        store,
        is_rough,
        former: std::mem::take(patterns),
        patterns,
        member_of: vec![0; bodies],
        members: Vec::new(),
        joints: Vec::new(),
    };
    let (mut is_grouped, mut is_reached) = (vec![false; records.len()], vec![false; bodies + 1]);
    is_reached[0] = true;
    let (mut blocks, mut compounds, mut web) = (Vec::new(), Vec::new(), Vec::new());
    for seed in (0..records.len()).filter(|link| links[*link] != [0; 2]) {
        if std::mem::replace(&mut is_grouped[seed], true) {
            continue;
        }
        // Breadth first, so that links which share a body get rows close to each other.
        web.splice(.., [seed]);
        for next in 0.. {
            let Some(&link) = web.get(next) else { break };
            let new = links[link].into_iter().filter(|member| !std::mem::replace(&mut is_reached[*member], true));
            let neighbours = new.flat_map(|member| graph.edges_at(member)).map(|(_, link)| *link);
            web.extend(neighbours.filter(|link| !std::mem::replace(&mut is_grouped[*link], true)));
        }
        web.reverse();
        let is_whole = match web.iter().all(|link| matches!(records[*link].kind, AnyConstraint::Weld(_))) {
            true => builder.compound(&web).map(|compound| compounds.push(compound)),
            false => builder.block(&web, true).map(|block| blocks.push(block)),
        };
        if is_whole.is_none() {
            blocks.extend(web.iter().filter_map(|link| builder.block(&[*link], false)));
        }
    }
    (blocks, compounds)
}

/// Puts the blocks of free hinges that are joined alike side by side.
pub fn batch(blocks: &mut [LinkBlock]) -> Vec<Box<dyn Batch>> {
    let (mut kinds, mut kind_of) = (Vec::<(Arc<Pattern>, Vec<usize>)>::new(), HashMap::new());
    for (place, block) in blocks.iter().enumerate().filter(|(_, block)| block.joints.iter().all(Joint::is_free_pin)) {
        let Some(pattern) = block.matrix.plain_pattern() else { continue };
        let kind = *kind_of.entry(Arc::as_ptr(pattern)).or_insert(kinds.len());
        kinds.resize_with(kinds.len().max(kind + 1), || (pattern.clone(), Vec::new()));
        kinds[kind].1.push(place);
    }
    let mut batches: Vec<Box<dyn Batch>> = Vec::new();
    for (pattern, places) in
        kinds.iter().flat_map(|(pattern, places)| places.chunks(LANES).map(move |it| (pattern, it)))
    {
        places.iter().zip(0..).for_each(|(place, lane)| blocks[*place].lane = Some((batches.len(), lane)));
        batches.push(match places.len() {
            1 => Box::new(HingeBatch::<1>::new(places, blocks, pattern.clone())),
            _ => Box::new(HingeBatch::<LANES>::new(places, blocks, pattern.clone())),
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
    /// By slot, for the bodies of the web that is being joined. The others have zero.
    member_of: Vec<usize>,
    members: Vec<Member>,
    joints: Vec<Joint>,
}

impl Builder<'_> {
    /// Numbers the bodies of some links, and fills in the `members` and the `joints`.
    fn join(&mut self, web: &[usize]) {
        let Self { records, ends, store, member_of, members, joints, .. } = self;
        members.splice(.., [Member::default()]);
        let mut member = |slot: usize| {
            if member_of[slot] == 0 {
                let (body, index) = (&store.properties[slot], Indexing::whole(store).index(slot));
                let (inverse_masses, radius) = (body.inverse_masses(), body.radius);
                member_of[slot] = members.len();
                members.push(Member { slot, index, inverse_masses, radius, ..Member::default() });
            }
            member_of[slot]
        };
        joints.clear();
        joints.extend(web.iter().map(|&it| Joint::new(it, &records[it], ends[it], store, &mut member)));
        members[1..].iter().for_each(|member| member_of[member.slot] = 0);
    }

    /// `None` if it is not affordable.
    fn compound(&mut self, web: &[usize]) -> Option<Compound> {
        self.join(web);
        Compound::new(&self.members, &self.joints, is_narrow(&self.joints, self.members.len()))
    }

    /// The same.
    fn block(&mut self, web: &[usize], is_whole: bool) -> Option<LinkBlock> {
        self.join(web);
        let (members, mut joints, mut rows) = (self.members.clone(), self.joints.clone(), Vec::new());
        let singles = joints.iter().filter(|joint| joint.rows().len() == 1).count();
        let rows_per_node = if 2 * singles > web.len() { 1 } else { 2 };
        for joint in &mut joints {
            joint.row = rows.len();
            let impulses = self.records[joint.index].state.last_impulses.to_array();
            rows.extend(joint.new_rows().zip(impulses).map(|(row, impulse)| Row { impulse, ..row }));
            // An idle row fills up its last node.
            let idle = Row { members: joint.members, jacobian: [DVec3::ZERO; 2], is_held: true, ..Row::default() };
            rows.resize(rows.len().next_multiple_of(rows_per_node), idle);
        }
        let mut nodes: Vec<[usize; 2]> = rows.iter().step_by(rows_per_node).map(|row| row.members).collect();
        let hubs = Hubs::cut(&mut nodes, members.len(), rows_per_node);
        let per_node = AFFORDABLE_PER_NODE[usize::from(self.is_rough)];
        let most = (AFFORDABLE + per_node * nodes.len()) * if rows_per_node == 1 { SINGLES } else { 1 };
        let pattern = self.patterns.entry((nodes, most)).or_insert_with_key(|key| {
            self.former.remove(key).unwrap_or_else(|| Pattern::new(&key.0, most).map(Arc::new))
        });
        let is_narrow = is_whole && is_narrow(&joints, members.len());
        let links: HashSet<_> = web.iter().map(|index| self.records[*index].entity).collect();
        let matrix = LinkMatrix::new(pattern.clone()?, rows.len(), hubs);
        let mut block = LinkBlock::new(members, joints, links.len(), rows, matrix);
        (block.is_whole, block.is_narrow) = (is_whole, is_narrow);
        block.depth = depth(&block.joints, block.members.len());
        block.recall_give(self.records);
        Some(block)
    }
}

/// How far the farthest member is from the last joint, at which the search for the others began.
fn depth(joints: &[Joint], members: usize) -> u32 {
    let mut depths = vec![0; members];
    for ends in joints.iter().rev().map(|joint| joint.members) {
        let next = 1 + depths[ends[0]].max(depths[ends[1]]);
        for end in ends.into_iter().filter(|end| *end > 0) {
            depths[end] = if depths[end] == 0 { next } else { depths[end] };
        }
    }
    depths.into_iter().max().unwrap_or(1)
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
