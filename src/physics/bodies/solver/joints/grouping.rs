//! Sorts the links into blocks.

use std::collections::BTreeMap;

use bevy::platform::collections::HashMap;

use super::{
    block::{LinkBlock, Member},
    joint::Joint,
    record::LinkRecord,
};
use crate::physics::bodies::{links::Row, solver::solver_bodies::Indexing, store::Store};

/// A web is solved exactly if factoring it takes no more multiplications than this, plus the second for each row.
/// That is any chain, and a truss of a few hundred rods.
const AFFORDABLE: [usize; 2] = [300_000, 400];

/// `ends` are the slots of each link's bodies, or `None` for the world.
pub fn group(records: &[LinkRecord], ends: &[[Option<usize>; 2]], store: &Store) -> Vec<LinkBlock> {
    let moving = |link: usize| ends[link].into_iter().flatten().filter(|slot| *slot < store.dynamic);
    let mut links_of: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for link in 0..records.len() {
        moving(link).for_each(|slot| links_of.entry(slot).or_default().push(link));
    }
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
        match build(&web, records, ends, store) {
            Some(block) => blocks.push(LinkBlock { is_whole: true, ..block }),
            None => blocks.extend(web.iter().filter_map(|link| build(&[*link], records, ends, store))),
        }
    }
    blocks
}

/// `None` if it is not affordable.
fn build(web: &[usize], records: &[LinkRecord], ends: &[[Option<usize>; 2]], store: &Store) -> Option<LinkBlock> {
    let mut block = LinkBlock { members: vec![Member::default()], ..LinkBlock::default() };
    let mut member_of: HashMap<usize, usize> = HashMap::default();
    let (mut first_rows, mut first_columns) = (vec![usize::MAX], Vec::new());
    for &index in web {
        let (record, row) = (&records[index], first_columns.len());
        let member = |slot: usize| {
            *member_of.entry(slot).or_insert_with(|| {
                block.members.push(Member {
                    slot,
                    index: Indexing::Whole(store.tile_size).index(slot),
                    inverse_masses: store.properties[slot].inverse_masses(),
                    ..Member::default()
                });
                first_rows.push(row);
                block.members.len() - 1
            })
        };
        let joint = Joint { row, ..Joint::new(index, record, ends[index], store, member) };
        let first_column = first_rows[joint.members[0]].min(first_rows[joint.members[1]]);
        for (row, impulse) in joint.new_rows().zip(record.state.last_impulses.to_array()) {
            first_columns.push(first_column);
            block.rows.push(Row { impulse, ..row });
        }
        block.joints.push(joint);
    }
    let cost: usize = first_columns.iter().enumerate().map(|(row, first)| (row - first).pow(2) / 2).sum();
    (cost <= AFFORDABLE[0] + AFFORDABLE[1] * block.rows.len()).then(|| {
        block.matrix.reshape(first_columns.into_iter());
        LinkBlock { values: vec![0.0; block.rows.len()], ..block }
    })
}
