//! Sorts the links into blocks.

use std::collections::BTreeMap;

use bevy::{math::DVec3, platform::collections::HashMap};

use super::{
    Tie,
    block::{Block, Member},
    joint::{Joint, Row},
    skyline::Skyline,
};
use crate::physics::bodies::{
    LinkKind,
    solver::{frame::Indexing, store::Store},
};

/// A web is solved exactly if factoring it takes no more multiplications than this, plus the second for each row.
/// That is any chain, and a truss of a few hundred rods.
const AFFORDABLE: [usize; 2] = [300_000, 400];

/// `ends` are the slots of each tie's bodies, or `None` for the world.
pub fn group(ties: &[Tie], ends: &[[Option<usize>; 2]], store: &Store) -> Vec<Block> {
    let moving = |tie: usize| ends[tie].into_iter().flatten().filter(|slot| *slot < store.dynamic);
    let mut ties_of: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for tie in 0..ties.len() {
        moving(tie).for_each(|slot| ties_of.entry(slot).or_default().push(tie));
    }
    let mut is_grouped = vec![false; ties.len()];
    let mut blocks = Vec::new();
    for seed in (0..ties.len()).filter(|tie| moving(*tie).next().is_some()) {
        if std::mem::replace(&mut is_grouped[seed], true) {
            continue;
        }
        // Breadth first, so that links which share a body get rows close to each other.
        let (mut web, mut next) = (vec![seed], 0);
        while let Some(&tie) = web.get(next) {
            let neighbours = moving(tie).filter_map(|slot| ties_of.remove(&slot)).flatten();
            web.extend(neighbours.filter(|tie| !std::mem::replace(&mut is_grouped[*tie], true)));
            next += 1;
        }
        web.reverse();
        match build(&web, ties, ends, store) {
            Some(block) => blocks.push(Block { is_whole: true, ..block }),
            None => blocks.extend(web.iter().filter_map(|tie| build(&[*tie], ties, ends, store))),
        }
    }
    blocks
}

/// `None` if it is not affordable.
fn build(web: &[usize], ties: &[Tie], ends: &[[Option<usize>; 2]], store: &Store) -> Option<Block> {
    let mut block = Block { members: vec![Member::default()], ..Block::default() };
    let mut member_of: HashMap<usize, usize> = HashMap::default();
    let (mut first_rows, mut first_columns) = (vec![usize::MAX], Vec::new());
    for &index in web {
        let (tie, row) = (&ties[index], first_columns.len());
        let mut joint = Joint { index, kind: tie.kind, members: [0; 2], anchors: tie.anchors, scale: 0.0, row };
        for (end, slot) in ends[index].into_iter().enumerate().filter_map(|(end, slot)| Some((end, slot?))) {
            let traits = &store.traits[slot];
            if traits.is_static() {
                joint.anchors[end] = store.records[slot].body.to_world(tie.anchors[end]);
                continue;
            }
            joint.scale = joint.scale.max(traits.radius);
            joint.members[end] = *member_of.entry(slot).or_insert_with(|| {
                let weight = DVec3::new(traits.inverse_mass, traits.inverse_mass, traits.inverse_inertia);
                block.members.push(Member {
                    slot,
                    index: Indexing::Whole(store.tile_size).index(slot),
                    weight,
                    ..Member::default()
                });
                first_rows.push(row);
                block.members.len() - 1
            });
        }
        if let LinkKind::Rod { length } | LinkKind::Rope { length } | LinkKind::Pulley { length, .. } = tie.kind {
            joint.scale = joint.scale.max(length);
        }
        let first_column = first_rows[joint.members[0]].min(first_rows[joint.members[1]]);
        for part in 0..Joint::row_count(&tie.kind) {
            first_columns.push(first_column);
            block.rows.push(Row { members: joint.members, impulse: tie.last_impulses[part], ..Row::default() });
        }
        block.joints.push(joint);
    }
    let cost: usize = first_columns.iter().enumerate().map(|(row, first)| (row - first).pow(2) / 2).sum();
    (cost <= AFFORDABLE[0] + AFFORDABLE[1] * block.rows.len()).then(|| Block {
        values: vec![0.0; block.rows.len()],
        matrix: Skyline::new(first_columns.into_iter()),
        ..block
    })
}
