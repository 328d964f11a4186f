//! Carries out one impact.

use bevy::math::{DMat3, DVec2, DVec3};

use super::{law, timing::Encounter};
use crate::physics::bodies::solver::{
    links::{Line, Links},
    store::Store,
    surfaces::Surfaces,
    tolerance::SLOP,
};

/// A line along which links leave less than this share of the free mobility cannot be moved along.
const LOCKED: f64 = 1e-6;

/// A jump in a body's velocity and spin.
pub type Jump = (u32, DVec3);

/// Replaces `jumps` with those of the impact of a pair, when `left` seconds of the substep are left, and notes the
/// impulses in the ledgers. Returns the restitution.
pub fn strike(
    pair: [u32; 2],
    left: f64,
    h: f64,
    store: &mut Store,
    links: &mut Links,
    surfaces: &Surfaces,
    jumps: &mut Vec<Jump>,
) -> f64 {
    let encounter = Encounter::of(pair, store, h);
    let (motions, manifold) = encounter.at(left);
    let (slots, traits, motions) = (manifold.roles(pair), manifold.roles(encounter.traits), manifold.roles(motions));
    let surface = surfaces.between(traits[0].material, traits[1].material);

    // A second point that is all but touching takes part, which keeps a flat landing flat.
    let lower = usize::from(manifold.gap(1) < manifold.gap(0));
    let has_second = manifold.count == 2 && manifold.gap(1 - lower) <= SLOP * encounter.size();
    let line = |index: usize, direction: DVec2| {
        let along =
            |side: usize| direction.extend((manifold.surface(index) - motions[side].position).perp_dot(direction));
        Line { slots, jacobian: [-along(0), along(1)] }
    };
    let second = line(1 - lower, if has_second { manifold.normal } else { DVec2::ZERO });
    let lines = [line(lower, manifold.normal), second, line(lower, manifold.normal.perp())];

    let weights = traits.map(|traits| DVec3::new(traits.inverse_mass, traits.inverse_mass, traits.inverse_inertia));
    let rows =
        [0, 1].map(|side| DMat3::from_cols(lines[0].jacobian[side], lines[1].jacobian[side], lines[2].jacobian[side]));
    let responses = [0, 1].map(|side| DMat3::from_diagonal(weights[side]) * rows[side]);
    let free = rows[0].transpose() * responses[0] + rows[1].transpose() * responses[1];
    let speeds = (0..2).map(|side| rows[side].transpose() * motions[side].velocity.extend(motions[side].spin)).sum();

    jumps.clear();
    let impulses = if traits[0].is_linked || traits[1].is_linked {
        links.share_impact(&lines, left, store, jumps, |held| {
            let mut mobility = free - held;
            for line in (0..3).filter(|line| (free - held).col(*line)[*line] < LOCKED * free.col(*line)[*line]) {
                *mobility.col_mut(line) = DVec3::ZERO;
                (0..3).for_each(|column| mobility.col_mut(column)[line] = 0.0);
            }
            law::impulses(mobility, speeds, &surface)
        })
    } else {
        law::impulses(free, speeds, &surface)
    };
    for side in (0..2).filter(|side| impulses != DVec3::ZERO && weights[*side].x > 0.0) {
        match jumps.iter_mut().find(|(slot, _)| *slot == slots[side]) {
            Some((_, jump)) => *jump += responses[side] * impulses,
            None => jumps.push((slots[side], responses[side] * impulses)),
        }
        let ledger = &mut store.ledgers[slots[side] as usize];
        ledger.friction += lines[2].jacobian[side].truncate() * impulses.z;
        ledger.touched = true;
    }
    surface.restitution
}

impl<'a> Encounter<'a> {
    pub fn of(pair: [u32; 2], store: &'a Store, h: f64) -> Self {
        let [a, b] = pair.map(|slot| slot as usize);
        Self { traits: [&store.traits[a], &store.traits[b]], ends: [&store.motions[a], &store.motions[b]], h }
    }
}
