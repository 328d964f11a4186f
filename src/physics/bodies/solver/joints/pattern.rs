//! The order in which a block's matrix is factored, and where its factors have entries. It depends only on which links
//! share bodies, so it is worked out once.
//!
//! A *node* is one row or two consecutive ones, such as those of a hinge, and an entry couples two nodes.

use std::{collections::BTreeSet, ops::Range};

/// A node's place among the nodes, and one of its two ends.
pub type NodeEnd = (u32, u8);

/// Where so many columns in a row have entries in the same rows, they are a *panel*. They change the columns after them
/// together, which spares most of the loads and stores.
pub const PANEL: usize = 4;
/// Under fewer such rows that is not worth its while.
const LEAST_SHARED: usize = 4;

pub struct Pattern {
    pub nodes: usize,
    /// In the order of elimination.
    pub columns: Vec<Column>,
    /// The most entries that one has under the diagonal.
    pub longest_column: usize,
    /// The node in whose row each entry under the diagonal stands. Those on the diagonal come before these.
    pub rows: Vec<u32>,
    /// Eliminating a column changes one entry for every two of its own. This lists them, column after column. Those that a
    /// panel changes together are listed with its last column alone.
    pub targets: Vec<u32>,
    /// Each entry under the diagonal whose nodes share a body, with the ends of its row and its column at that body.
    pub couplings: Vec<(u32, [NodeEnd; 2])>,
}

pub struct Column {
    pub node: usize,
    /// Its part of [`Pattern::rows`].
    pub below: Range<usize>,
    /// Its place in a panel, if it is in one.
    pub in_panel: Option<u8>,
}

impl Column {
    /// How many of the columns after it it changes by itself. In a panel those are the panel's own.
    #[inline(always)]
    pub fn changed_alone(&self) -> usize {
        self.in_panel.map_or(self.below.len(), |place| PANEL - 1 - usize::from(place))
    }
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
        let order = minimum_fill(&mut neighbours, ends, at_member.iter().map(Vec::len).collect(), most)?;

        let mut turns = vec![0; ends.len()];
        order.iter().enumerate().for_each(|(turn, node)| turns[*node] = turn);
        let turn = |node: &u32| turns[*node as usize];
        let (mut columns, mut rows) = (Vec::new(), Vec::new());
        for node in order {
            neighbours[node].sort_unstable_by_key(turn);
            columns.push(Column { node, below: rows.len()..rows.len() + neighbours[node].len(), in_panel: None });
            rows.extend(&neighbours[node]);
        }
        find_panels(&mut columns, &rows);
        let entry = |row: u32, column: u32| match columns[turn(&column)].below.clone() {
            _ if row == column => row,
            below => (ends.len() + below.start + rows[below].partition_point(|it| turn(it) < turn(&row))) as u32,
        };
        let mut targets = Vec::new();
        for column in &columns {
            let (below, alone) = (&rows[column.below.clone()], column.changed_alone());
            for (place, column) in below.iter().enumerate().take(if alone > 0 { alone } else { below.len() }) {
                targets.extend(below[place..].iter().map(|row| entry(*row, *column)));
            }
        }
        let couplings =
            sharing().filter(|[a, b]| turn(&a.0) > turn(&b.0)).map(|[a, b]| (entry(a.0, b.0), [a, b])).collect();
        let longest_column = columns.iter().map(|column| column.below.len()).max().unwrap_or(0);
        Some(Self { nodes: ends.len(), columns, longest_column, rows, targets, couplings })
    }
}

fn find_panels(mut columns: &mut [Column], rows: &[u32]) {
    let is_nested = |pair: &[Column]| {
        rows[pair[0].below.clone()].split_first() == Some((&(pair[1].node as u32), &rows[pair[1].below.clone()]))
    };
    while let Some(panel) = columns.first_chunk_mut::<PANEL>() {
        let is_panel = panel[PANEL - 1].below.len() >= LEAST_SHARED && panel.windows(2).all(is_nested);
        if is_panel {
            (0..).zip(panel).for_each(|(place, column)| column.in_panel = Some(place));
        }
        columns = &mut columns[if is_panel { PANEL } else { 1 }..];
    }
}

/// The neighbours of an eliminated node become each other's. This always takes a node that seems to *fill* the matrix with
/// the fewest new entries, and a chain or a tree gets none at all. Each node is left with the neighbours that it had in its
/// turn. `at_member` counts the nodes at each member.
fn minimum_fill(
    neighbours: &mut [Vec<u32>],
    ends: &[[usize; 2]],
    mut at_member: Vec<usize>,
    mut budget: usize,
) -> Option<Vec<usize>> {
    for list in neighbours.iter_mut() {
        list.sort_unstable();
        list.dedup();
    }
    // Of equals it takes the one that has waited longest. So a chain goes from both ends, and neither waits for the other.
    let key = |node: usize, degree: usize, clique: usize, at_member: &[usize], turn: usize| {
        let joined = ends[node].iter().map(|member| at_member[*member]).fold(clique, usize::max).saturating_sub(1);
        (pairs(degree).saturating_sub(pairs(joined)), degree, turn, node)
    };
    let mut keys: Vec<_> =
        neighbours.iter().enumerate().map(|(node, list)| key(node, list.len(), 0, &at_member, 0)).collect();
    let (mut queue, mut order) = (BTreeSet::from_iter(keys.iter().copied()), Vec::new());
    while let Some((_, degree, _, node)) = queue.pop_first() {
        budget = budget.checked_sub(pairs(degree + 1))?;
        order.push(node);
        ends[node].iter().filter(|member| **member > 0).for_each(|member| at_member[*member] -= 1);
        let clique = neighbours[node].clone();
        for other in clique.iter().map(|other| *other as usize) {
            let list = &mut neighbours[other];
            list.extend(&clique);
            list.retain(|it| *it as usize != other && *it as usize != node);
            list.sort();
            list.dedup();
            queue.remove(&keys[other]);
            keys[other] = key(other, list.len(), degree, &at_member, order.len());
            queue.insert(keys[other]);
        }
    }
    Some(order)
}

pub fn pairs(count: usize) -> usize {
    count * count.saturating_sub(1) / 2
}
