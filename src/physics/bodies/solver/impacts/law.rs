//! The impulses of one impact. Vectors hold the first normal, the second normal and the tangent, in that order.

use bevy::math::{DMat3, DVec2, DVec3};

use crate::physics::bodies::material::Surface;

/// Friction and the normal impulses are solved in turn, at most this often.
const MOST_ROUNDS: usize = 64;
/// After this one the rest are tried in one leap.
const LEAP: usize = 2;
/// They have converged when the friction changes by this share of the normal impulses.
const CONVERGED: f64 = 1e-12;
/// Two points count as one when their determinant falls below this share of the diagonal.
const SINGULAR: f64 = 1e-9;

/// Poisson's law: compression stops the approach, and restitution then adds e times that impulse.
///
/// `speeds` are the relative speeds before the impact, and `mobility` turns impulses into their changes. A missing
/// second point has zeros in both.
pub fn impulses(mobility: DMat3, speeds: DVec3, surface: &Surface) -> DVec3 {
    let rough = with_friction(mobility, speeds, surface.restitution, surface.friction);
    // The change of kinetic energy is P·u + P·K·P/2. Friction at a corner can make it positive; no real impact does.
    let (taken, returned) = (-rough.dot(speeds), rough.dot(mobility * rough) / 2.0);
    if returned <= taken {
        rough
    } else if taken > 0.0 {
        rough * (taken / returned)
    } else {
        with_friction(mobility, speeds, surface.restitution, 0.0)
    }
}

/// The same for one point whose normal and tangent do not act on each other. Vectors hold those two, and `mobility` is
/// the diagonal. Friction cannot add energy here.
#[inline]
pub fn uncoupled_impulses(mobility: DVec2, speeds: DVec2, surface: &Surface) -> DVec2 {
    let to_stop = -speeds / mobility;
    let normal = to_stop.x.max(0.0) * (1.0 + surface.restitution.min(1.0));
    let limit = surface.friction * normal;
    DVec2::new(normal, to_stop.y.max(-limit).min(limit))
}

pub fn heat(impulses: DVec3, mobility: DMat3, speeds: DVec3) -> f64 {
    -impulses.dot(speeds + mobility * impulses / 2.0)
}

fn with_friction(mobility: DMat3, speeds: DVec3, restitution: f64, friction: f64) -> DVec3 {
    let against_slip = |speeds: DVec3, normal: DVec2| {
        let (slip, limit) = (speeds.z + mobility.z_axis.truncate().dot(normal), friction * normal.element_sum());
        if mobility.z_axis.z > 0.0 { (-slip / mobility.z_axis.z).max(-limit).min(limit) } else { 0.0 }
    };
    let (mut compression, mut guess, mut last_change) = (DVec3::ZERO, 0.0, 0.0);
    for round in 0..MOST_ROUNDS {
        let normal = stop_approach(mobility, (speeds + mobility.z_axis * guess).truncate());
        compression = normal.extend(against_slip(speeds, normal));
        let change = compression.z - std::mem::replace(&mut guess, compression.z);
        if change.abs() <= CONVERGED * normal.element_sum() {
            break;
        }
        // While the same points push, the changes are a geometric series, and its sum can be taken at once.
        let ratio = change / std::mem::replace(&mut last_change, change);
        if round == LEAP && ratio.abs() < 1.0 {
            guess += change * ratio / (1.0 - ratio);
        }
    }
    let rebound = compression.truncate() * restitution;
    compression + rebound.extend(against_slip(speeds + mobility * compression, rebound))
}

/// The normal impulses, neither pulling, that leave neither point closing.
fn stop_approach(mobility: DMat3, speeds: DVec2) -> DVec2 {
    let (first, coupling, second) = (mobility.x_axis.x, mobility.x_axis.y, mobility.y_axis.y);
    let alone = |speed: f64, mobility: f64| if mobility > 0.0 { (-speed / mobility).max(0.0) } else { 0.0 };
    let determinant = first * second - coupling * coupling;
    let guess = if determinant > SINGULAR * first * second {
        ((coupling * speeds.y - second * speeds.x) / determinant).max(0.0)
    } else if speeds.x <= speeds.y {
        alone(speeds.x, first)
    } else {
        0.0
    };
    let on_second = alone(speeds.y + coupling * guess, second);
    DVec2::new(alone(speeds.x + coupling * on_second, first), on_second)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn the_closed_form_agrees_with_the_whole_law() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(15);
        let mut draw = |low, high| random.random_range(low..high);
        for _ in 0..1000 {
            let (restitution, friction) = (draw(0.0, 1.0), draw(-0.2, 1.5_f64).max(0.0));
            let surface =
                Surface { restitution, friction, static_friction: friction, rolling_resistance: 0.0, sticky: false };
            let mobility = DVec2::new(1.0, draw(1.0, 4.0)) * draw(0.01, 100.0);
            let speeds = DVec2::new(draw(-5.0, 1.0), draw(-9.0, 9.0));
            let spread = |it: DVec2| DVec3::new(it.x, 0.0, it.y);
            let whole = impulses(DMat3::from_diagonal(spread(mobility)), spread(speeds), &surface);
            let closed = spread(uncoupled_impulses(mobility, speeds, &surface));
            assert!(closed.distance(whole) <= 1e-12 * whole.length(), "{closed} for {whole}");
        }
    }
}
