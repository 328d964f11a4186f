//! Carries out one impact.

use bevy::math::{DMat3, DVec3};

use super::{
    backing::Backing, blow::Blow, collision::Collision, context::ImpactContext, discs, law, timing::Encounter,
};
use crate::physics::bodies::{impact::Impact, material::Surface, solver::joints::Reaction, store::Store};

/// A line along which links leave less than this share of the free mobility cannot be moved along.
const LOCKED: f64 = 1e-6;

/// A jump in a body's velocity and spin.
pub type Jump = (u32, DVec3);

/// Replaces `jumps` with those of the impact of a pair, when `left` seconds of the substep are left. Books and reports
/// the impulses, and returns the surface between the two.
pub fn strike(
    pair: [u32; 2],
    left: f64,
    context: &mut ImpactContext,
    backing: &mut Backing,
    jumps: &mut Vec<Jump>,
    reports: &mut Vec<Impact>,
) -> Surface {
    let encounter = Encounter::of(pair, context.store, context.time.h);
    let (is_linked, are_discs) = (encounter.properties.iter().any(|body| body.is_linked), encounter.are_discs());
    jumps.clear();
    let Blow { impact, jumps: own_jumps, heat, surface } = match (is_linked, are_discs) {
        (true, _) => blow_on_linkage(pair, left, context, jumps),
        (false, true) => discs::blow(pair, left, context),
        (false, false) => {
            let collision = Collision::of(pair, left, false, context);
            backing.blow(pair, &collision, context).unwrap_or_else(|| collision.without_links())
        }
    };
    if impact.impulse > 0.0 {
        let store = &mut *context.store;
        for ((slot, own), normal) in pair.into_iter().zip(own_jumps).zip([-impact.normal, impact.normal]) {
            if store.properties[slot as usize].is_static() {
                continue;
            }
            match jumps.iter_mut().find(|jump| jump.0 == slot) {
                _ if store.properties[slot as usize].is_driven() => {}
                None if own == DVec3::ZERO => {}
                Some((_, jump)) => *jump += own,
                None => jumps.push((slot, own)),
            }
            let booked = &mut store.ledgers[slot as usize].impulses;
            booked.normal += normal * impact.impulse;
            booked.friction += normal.perp() * impact.friction_impulse;
        }
        store.ledgers[pair[1] as usize].heat += heat;
        store.ledgers[pair[1] as usize].work -= impact.friction_impulse * Store::belt_speed(&store.belts, pair);
        reports.push(impact);
    }
    surface
}

/// Adds what the links' reactions do to `jumps`.
fn blow_on_linkage(pair: [u32; 2], left: f64, context: &mut ImpactContext, jumps: &mut Vec<Jump>) -> Blow {
    let collision = Collision::of(pair, left, false, context);
    let Collision { surface, lines, speeds, mobility, .. } = &collision;
    // The mobility that the impulses meet, and the speeds at which they and the links' reactions work.
    let met = std::cell::Cell::new((*mobility, *speeds));
    let law = |reaction: Reaction| {
        let (mobility, working) = (mobility_left(*mobility, reaction.mobility_taken), *speeds + reaction.work);
        met.set((mobility, working));
        (without_gain(law::impulses(mobility, *speeds, surface), mobility, working), mobility)
    };
    let impulses = context.joints.share_impact(lines, [left, context.time.h], context.store, jumps, law);
    let (mobility, working) = met.get();
    collision.blow(impulses, law::heat(impulses, mobility, working))
}

/// The contact solver spreads a landing over two substeps and mixes it with the load that follows. It is reported as
/// the impact without rebound that stops the two bodies, at the start of the first of those substeps.
pub fn describe_landing(pair: [u32; 2], context: &ImpactContext) -> Option<Impact> {
    let collision = Collision::of(pair, context.time.h, true, context);
    let surface = Surface { restitution: 0.0, ..collision.surface };
    Some(collision.report(law::impulses(collision.mobility, collision.speeds, &surface))).filter(|it| it.impulse > 0.0)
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
