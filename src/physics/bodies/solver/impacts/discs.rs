//! The impact of two discs without links. Its normal goes through both centres, so the normal impulse and the friction do
//! not act on each other, and the [`law`](super::law) has a closed form.

use bevy::math::{DVec2, DVec3};

use super::{blow::Blow, context::ImpactContext, law};
use crate::physics::bodies::{impact::Impact, store::Store};

/// When `left` seconds of the substep are left.
#[inline]
pub fn blow(pair: [u32; 2], left: f64, context: &ImpactContext) -> Blow {
    let store = &*context.store;
    let [first, second] = pair.map(|slot| &store.properties[slot as usize]);
    let [a, b] = pair.map(|slot| store.motions[slot as usize].before(left));
    let (offset, velocity) = (b.position - a.position, b.velocity - a.velocity);
    let distance = offset.length();
    let normal = if distance > 0.0 { offset / distance } else { DVec2::Y };
    // From each centre to the second disc's surface.
    let arms = [distance - second.radius, second.radius];

    let slip = normal.perp_dot(velocity) - arms[0] * a.spin - arms[1] * b.spin + Store::belt_speed(&store.belts, pair);
    let speeds = DVec2::new(normal.dot(velocity), slip);
    let turning = [first.inverse_inertia * arms[0], second.inverse_inertia * arms[1]];
    let of_masses = first.inverse_mass + second.inverse_mass;
    let mobility = DVec2::new(of_masses, of_masses + turning[0] * arms[0] + turning[1] * arms[1]);
    let surface = context.surfaces.between(first.material, second.material);
    let impulses = law::uncoupled_impulses(mobility, speeds, &surface);

    let whole = normal.rotate(impulses);
    let jump = |inverse_mass: f64, turning: f64| DVec3::from((whole * inverse_mass, -turning * impulses.y));
    Blow {
        jumps: [jump(-first.inverse_mass, turning[0]), jump(second.inverse_mass, turning[1])],
        heat: -impulses.dot(speeds + mobility * impulses / 2.0),
        surface,
        impact: Impact {
            bodies: [first.entity, second.entity],
            time: context.seconds_at(left),
            point: b.position - normal * second.radius,
            normal,
            impulse: impulses.x,
            friction_impulse: impulses.y,
        },
    }
}
