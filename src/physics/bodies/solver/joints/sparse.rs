//! A sparse symmetric matrix, and its L·D·Lᵀ factors in place.

use std::{slice, sync::Arc};

use super::{
    entry::Entry,
    pattern::{NodeEnd, PANEL, Pattern, pairs},
};
use crate::physics::bodies::scratch::Scratch;

/// It looks for idle columns only if rows `MAY_SIT_OUT`: that costs a wide web up to a tenth of its time.
#[derive(Clone)]
pub struct SparseMatrix<E, const MAY_SIT_OUT: bool> {
    pub pattern: Arc<Pattern>,
    entries: Scratch<Vec<E>>,
    /// The entries of the column that is being eliminated, before they are divided by its pivots.
    column: Scratch<Vec<E>>,
    /// The same for the rows that the columns of a panel share.
    panel: Scratch<Vec<[E; PANEL]>>,
}

impl<E: Entry, const MAY_SIT_OUT: bool> SparseMatrix<E, MAY_SIT_OUT> {
    pub fn new(pattern: Arc<Pattern>) -> Self {
        Self { pattern, entries: Scratch::default(), column: Scratch::default(), panel: Scratch::default() }
    }

    /// `coupling` gives what one body adds to an entry, and `raise` is added to a row's own element.
    #[inline(always)]
    pub fn factor(&mut self, coupling: impl Fn([NodeEnd; 2]) -> E, raise: impl Fn(usize, E::Number) -> E::Number) {
        let pattern = &*self.pattern;
        self.entries.resize(pattern.nodes + pattern.rows.len(), E::default());
        let (diagonal, below) = self.entries.split_at_mut(pattern.nodes);
        for (node, entry) in diagonal.iter_mut().enumerate() {
            let [a, b] = [(node as u32, 0), (node as u32, 1)];
            *entry = coupling([a, a]).plus(coupling([b, b])).raised(node, &raise);
        }
        below.fill(E::default());
        for &(entry, ends) in &pattern.couplings {
            let entry = &mut self.entries[entry as usize];
            *entry = entry.plus(coupling(ends));
        }
        self.eliminate();
    }

    #[inline(always)]
    fn eliminate(&mut self) {
        let (pattern, entries) = (&*self.pattern, &mut self.entries[..]);
        self.column.resize(pattern.longest_column, E::default());
        let (mut targets, mut pivots) = (pattern.targets.iter(), [E::default(); PANEL]);
        for column in &pattern.columns {
            let pivot = entries[column.node].to_pivot();
            entries[column.node] = pivot;
            let below = pattern.nodes + column.below.start..pattern.nodes + column.below.end;
            if MAY_SIT_OUT && pivot.is_idle() && column.in_panel.is_none() {
                targets = targets.as_slice()[pairs(below.len() + 1)..].iter();
                continue;
            }
            let eliminated = &mut self.column[..below.len()];
            for (eliminated, entry) in eliminated.iter_mut().zip(&entries[below.clone()]) {
                *eliminated = entry.eliminated(pivot);
            }
            let within = column.changed_alone();
            for (place, index) in below.clone().enumerate().take(within) {
                let factor = eliminated[place].divided(pivot);
                entries[index] = factor;
                for (other, target) in eliminated[place..].iter().zip(&mut targets) {
                    let target = &mut entries[*target as usize];
                    *target = target.less(*other, factor);
                }
            }
            let Some(place) = column.in_panel.map(|place| usize::from(place) % PANEL) else { continue };
            pivots[place] = pivot;
            self.panel.resize(below.len() - within, [E::default(); PANEL]);
            for ((shared, entry), eliminated) in
                self.panel.iter_mut().zip(&mut entries[below][within..]).zip(&eliminated[within..])
            {
                (shared[place], *entry) = (*eliminated, eliminated.divided(pivot));
            }
            if within == 0 {
                subtract_panel(&self.panel, pivots, &mut targets, entries);
            }
        }
    }

    /// The largest 1/D.
    pub fn largest_inverse(&self) -> E::Number {
        self.entries[..self.pattern.nodes].iter().fold(E::Number::default(), |so_far, it| it.largest_inverse(so_far))
    }

    /// Replaces the right-hand side with the solution.
    #[inline(always)]
    pub fn solve(&self, values: &mut [E::Value]) {
        let pattern = &*self.pattern;
        let (pivots, lower) = self.entries.split_at(pattern.nodes);
        for column in &pattern.columns {
            let [value, divided] = pivots[column.node].forward(values[column.node]);
            values[column.node] = divided;
            if MAY_SIT_OUT && pivots[column.node].is_idle() {
                continue;
            }
            for (entry, row) in lower[column.below.clone()].iter().zip(&pattern.rows[column.below.clone()]) {
                entry.take(value, &mut values[*row as usize]);
            }
        }
        for column in pattern.columns.iter().rev().filter(|column| !(MAY_SIT_OUT && pivots[column.node].is_idle())) {
            let mut products = E::default();
            for (entry, row) in lower[column.below.clone()].iter().zip(&pattern.rows[column.below.clone()]) {
                products = products.plus(entry.products(values[*row as usize]));
            }
            values[column.node] = pivots[column.node].backward(values[column.node], products);
        }
    }
}

/// Changes the columns after a panel, as its columns would one after another.
#[inline(always)]
fn subtract_panel<E: Entry>(
    panel: &[[E; PANEL]],
    pivots: [E; PANEL],
    targets: &mut slice::Iter<u32>,
    entries: &mut [E],
) {
    for (place, row) in panel.iter().enumerate() {
        let mut factors = *row;
        for (factor, pivot) in factors.iter_mut().zip(pivots) {
            *factor = factor.divided(pivot);
        }
        let (own, rest) = targets.as_slice().split_at(panel.len() - place);
        *targets = rest.iter();
        for (others, target) in panel[place..].iter().zip(own) {
            let mut entry = entries[*target as usize];
            for (other, factor) in others.iter().zip(factors) {
                entry = entry.less(*other, factor);
            }
            entries[*target as usize] = entry;
        }
    }
}
