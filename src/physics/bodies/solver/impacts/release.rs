//! A body that an impact knocks off the ground must not be carried by it for the rest of the substep: that force
//! would do work.

use bevy::math::DVec2;

use super::{context::ImpactContext, timing::Encounter};

/// Takes back the last `left` seconds of the resting impulses from static bodies that this body is now leaving.
pub fn release(slot: u32, left: f64, context: &mut ImpactContext) {
    let store = &*context.store;
    let (properties, mut motion) = (&store.properties[slot as usize], store.motions[slot as usize]);
    let (mut normal, mut friction) = (DVec2::ZERO, DVec2::ZERO);
    for pair in context.contacts.supports_of(slot, store) {
        let Some(warm) = context.contacts.warm(pair, store).filter(|warm| warm.normal != [0.0; 2]) else { continue };
        let (_, manifold) = Encounter::of(pair, store, context.time.h).at(left);
        let warm = warm.flipped_if(manifold.flipped);
        let outwards = manifold.normal_from_first();
        let slant = outwards.perp() * f64::from(warm.friction / warm.load());
        for index in 0..manifold.count {
            let (point, load) = (manifold.surface(index), f64::from(warm.normal[index]) * left / context.time.h);
            let (impulse, mut released) = ((outwards + slant) * load, motion);
            let turn = (point - motion.before(left).position).perp_dot(impulse) * properties.inverse_inertia;
            released.velocity -= impulse * properties.inverse_mass;
            released.position -= impulse * properties.inverse_mass * (left / 2.0);
            released.spin -= turn;
            released.angle -= turn * (left / 2.0);
            if released.velocity_at(point + motion.velocity * left).dot(outwards) > 0.0 {
                (motion, normal, friction) = (released, normal + outwards * load, friction + slant * load);
            }
        }
    }
    context.store.motions[slot as usize] = motion;
    let impulses = &mut context.store.ledgers[slot as usize].impulses;
    impulses.normal -= normal;
    impulses.friction -= friction;
}
