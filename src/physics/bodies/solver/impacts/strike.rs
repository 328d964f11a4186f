//! Carries out one impact.

use bevy::math::{DMat3, DVec3};

use super::{collision::Collision, context::ImpactContext, law};
use crate::physics::bodies::{impact::Impact, material::Surface, solver::joints::Reaction, store::Store};

/// A line along which links leave less than this share of the free mobility cannot be moved along.
const LOCKED: f64 = 1e-6;

/// A jump in a body's velocity and spin.
pub type Jump = (u32, DVec3);

/// Replaces `jumps` with those of the impact of a pair, when `left` seconds of the substep are left. Books and reports
/// the impulses, and returns the restitution.
pub fn strike(
    pair: [u32; 2],
    left: f64,
    context: &mut ImpactContext,
    jumps: &mut Vec<Jump>,
    reports: &mut Vec<Impact>,
) -> f64 {
    let collision = Collision::of(pair, left, false, context);
    let Collision { slots, surface, lines, speeds, mobility, responses, .. } = &collision;
    let store = &mut *context.store;

    jumps.clear();
    // The mobility that the impulses meet, and the speeds at which they and the links' reactions work.
    let met = std::cell::Cell::new((*mobility, *speeds));
    let impulses = if store.properties[pair[0] as usize].is_linked || store.properties[pair[1] as usize].is_linked {
        let law = |reaction: Reaction| {
            let (mobility, working) = (mobility_left(*mobility, reaction.mobility_taken), *speeds + reaction.work);
            met.set((mobility, working));
            without_gain(law::impulses(mobility, *speeds, surface), mobility, working)
        };
        context.joints.share_impact(lines, left, store, jumps, law)
    } else {
        law::impulses(*mobility, *speeds, surface)
    };
    for (side, slot) in slots.iter().copied().enumerate() {
        if impulses == DVec3::ZERO || store.properties[slot as usize].is_static() {
            continue;
        }
        match jumps.iter_mut().find(|jump| jump.0 == slot) {
            Some((_, jump)) => *jump += responses[side] * impulses,
            None => jumps.push((slot, responses[side] * impulses)),
        }
        let booked = &mut store.ledgers[slot as usize].impulses;
        booked.normal += lines[0].jacobian[side].truncate() * (impulses.x + impulses.y);
        booked.friction += lines[2].jacobian[side].truncate() * impulses.z;
    }
    let (met, working) = met.get();
    store.ledgers[pair[1] as usize].heat -= impulses.dot(working + met * impulses / 2.0);
    store.ledgers[pair[1] as usize].work -= impulses.z * Store::belt_speed(&store.belts, pair);
    reports.extend(collision.report(impulses));
    surface.restitution
}

/// The contact solver spreads a landing over two substeps and mixes it with the load that follows. It is reported as
/// the impact without rebound that stops the two bodies, at the start of the first of those substeps.
pub fn describe_landing(pair: [u32; 2], context: &ImpactContext) -> Option<Impact> {
    let collision = Collision::of(pair, context.time.h, true, context);
    let surface = Surface { restitution: 0.0, ..collision.surface };
    collision.report(law::impulses(collision.mobility, collision.speeds, &surface))
}

/// Scales impulses down until they add no energy. A linkage that can hardly move along their line would fly apart.
fn without_gain(impulses: DVec3, mobility: DMat3, speeds: DVec3) -> DVec3 {
    let (linear, quadratic) = (impulses.dot(speeds), impulses.dot(mobility * impulses) / 2.0);
    if linear + quadratic > 0.0 { impulses * (-linear / quadratic.max(f64::MIN_POSITIVE)).max(0.0) } else { impulses }
}

/// What is left of the `free` mobility when links have `taken` their part.
fn mobility_left(free: DMat3, taken: DMat3) -> DMat3 {
    let mut mobility = free - taken;
    for line in (0..3).filter(|line| (free - taken).col(*line)[*line] < LOCKED * free.col(*line)[*line]) {
        *mobility.col_mut(line) = DVec3::ZERO;
        (0..3).for_each(|column| mobility.col_mut(column)[line] = 0.0);
    }
    mobility
}
