//! The order in which a block's matrix is factored, and where its factors have entries. It depends only on which links
//! share bodies, so it is worked out once.
//!
//! A *node* is one row or two consecutive ones, such as those of a hinge, and an entry couples two nodes.

use std::{collections::BTreeSet, ops::Range};

/// A node's place among the nodes, and one of its two ends.
pub type NodeEnd = (u32, u8);

pub struct Pattern {
    pub nodes: usize,
    /// In the order of elimination.
    pub columns: Vec<Column>,
    /// The most entries that one has under the diagonal.
    pub longest_column: usize,
    /// The node in whose row each entry under the diagonal stands. Those on the diagonal come before these.
    pub rows: Vec<u32>,
    /// Eliminating a column changes one entry for every two of its own. This lists them, column after column.
    pub targets: Vec<u32>,
    /// Each entry under the diagonal whose nodes share a body, with the ends of its row and its column at that body.
    pub couplings: Vec<(u32, [NodeEnd; 2])>,
}

pub struct Column {
    pub node: usize,
    /// Its part of [`Pattern::rows`].
    pub below: Range<usize>,
}

impl Pattern {
    /// `ends` are the two members of each node, of which the world is the first. `None` if factoring would multiply
    /// more than `most` pairs of entries.
    pub fn new(ends: &[[usize; 2]], most: usize) -> Option<Self> {
        let mut at_member = vec![Vec::new(); 1 + ends.iter().flatten().max().unwrap_or(&0)];
        for (node, members) in (0..).zip(ends) {
            let moving = (0..).zip(members).filter(|(_, member)| **member > 0);
            moving.for_each(|(end, member)| at_member[*member].push((node, end)));
        }
        if at_member.iter().map(|ends| ends.len().pow(2) / 2).sum::<usize>() > most {
            return None;
        }
        let sharing =
            || at_member.iter().flat_map(|ends| ends.iter().flat_map(move |a| ends.iter().map(move |b| [*a, *b])));
        let mut neighbours = vec![Vec::new(); ends.len()];
        sharing().filter(|[a, b]| a.0 != b.0).for_each(|[a, b]: [NodeEnd; 2]| neighbours[a.0 as usize].push(b.0));
        let order = minimum_degree(&mut neighbours, most)?;

        let mut turns = vec![0; ends.len()];
        order.iter().enumerate().for_each(|(turn, node)| turns[*node] = turn);
        let turn = |node: &u32| turns[*node as usize];
        let (mut columns, mut rows) = (Vec::new(), Vec::new());
        for node in order {
            neighbours[node].sort_unstable_by_key(turn);
            columns.push(Column { node, below: rows.len()..rows.len() + neighbours[node].len() });
            rows.extend(&neighbours[node]);
        }
        let entry = |row: u32, column: u32| match columns[turn(&column)].below.clone() {
            _ if row == column => row,
            below => (ends.len() + below.start + rows[below].partition_point(|it| turn(it) < turn(&row))) as u32,
        };
        let mut targets = Vec::new();
        for below in columns.iter().map(|column| &rows[column.below.clone()]) {
            for (place, column) in below.iter().enumerate() {
                targets.extend(below[place..].iter().map(|row| entry(*row, *column)));
            }
        }
        let couplings =
            sharing().filter(|[a, b]| turn(&a.0) > turn(&b.0)).map(|[a, b]| (entry(a.0, b.0), [a, b])).collect();
        let longest_column = columns.iter().map(|column| column.below.len()).max().unwrap_or(0);
        Some(Self { nodes: ends.len(), columns, longest_column, rows, targets, couplings })
    }
}

/// Always eliminates a node with the fewest neighbours, which become each other's. A chain or a tree then gets no new
/// entries at all. Each node is left with the neighbours that it had in its turn.
fn minimum_degree(neighbours: &mut [Vec<u32>], mut budget: usize) -> Option<Vec<usize>> {
    for list in neighbours.iter_mut() {
        list.sort_unstable();
        list.dedup();
    }
    // Of equals it takes the one that has waited longest. So a chain goes from both ends, and neither waits for the other.
    let mut keys: Vec<_> = neighbours.iter().enumerate().map(|(node, list)| (list.len(), 0, node)).collect();
    let (mut queue, mut order) = (BTreeSet::from_iter(keys.iter().copied()), Vec::new());
    while let Some((degree, _, node)) = queue.pop_first() {
        budget = budget.checked_sub(degree * (degree + 1) / 2)?;
        order.push(node);
        let clique = neighbours[node].clone();
        for &other in &clique {
            let (list, key) = (&mut neighbours[other as usize], &mut keys[other as usize]);
            list.extend(&clique);
            list.retain(|it| *it != other && *it as usize != node);
            list.sort();
            list.dedup();
            queue.remove(key);
            *key = (list.len(), order.len(), other as usize);
            queue.insert(*key);
        }
    }
    Some(order)
}
