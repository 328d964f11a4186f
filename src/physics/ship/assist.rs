//! Steering with nothing but the two engines.

use std::f64::consts::{PI, TAU};

use bevy::prelude::*;

use super::{Ship, Space, Thrust};
use crate::math;

/// A correction within this share of nothing or of full thrust is rounded to that, so the engines come to rest.
const DEAD_BAND: f64 = 1e-7;
/// The nose closes in on the velocity over about this many seconds. Every turn adds speed, and haste would spoil an orbit.
const CLOSING_TIME: f64 = 3.0;
/// A spin that is this near to the wanted one, in rad/s, is left alone. The velocity never stops turning in an orbit, and
/// the ship should still coast.
const NEAR_ENOUGH: f64 = 0.003;

/// Turns the ship by making one engine push harder than the other. Engines only push, so every turn also adds speed.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Assist {
    /// The pilot is alone.
    #[default]
    Off,
    /// Brakes any spin.
    StopSpin,
    /// Turns the short way to this angle, in rad, and stays there.
    HoldHeading(f64),
    /// Keeps the nose along the velocity, as for raising an orbit. A ship that hardly moves only has its spin braked.
    PointForwards,
}

impl Assist {
    /// The F_right − F_left to use for the next `h` seconds, at most `limit` either way.
    pub(super) fn imbalance(self, ship: &Ship, space: &Space, limit: f64, h: f64) -> Option<f64> {
        let most = ship.angular_acceleration(Thrust::new(0.0, limit));
        let wanted_spin = match self {
            _ if most <= 0.0 => return None,
            Self::Off => return None,
            Self::StopSpin => 0.0,
            Self::HoldHeading(heading) => {
                // The step turns by the mean of the old and the new spin. This is the turn left to the new one.
                let turn = wrap(heading - ship.angle) - ship.spin * h / 2.0;
                fastest_spin_that_stops_in(turn.abs(), most, h).copysign(turn)
            }
            // The engines' push in turning would swamp so small a velocity.
            Self::PointForwards if ship.velocity.length() < ship.base * NEAR_ENOUGH => 0.0,
            Self::PointForwards => {
                let off = math::angle_between(ship.nose(), ship.velocity);
                let drift = ship.velocity.perp_dot(space.gravity_at(ship.position)) / ship.velocity.length_squared();
                let closing = fastest_spin_that_stops_in(off.abs(), most, h).min(off.abs() / CLOSING_TIME);
                Some(drift + closing.copysign(off)).filter(|wanted| (wanted - ship.spin).abs() > NEAR_ENOUGH)?
            }
        };
        let share = (wanted_spin - ship.spin) / (most * h);
        Some(match share.abs() {
            size if size < DEAD_BAND => 0.0,
            size if size > 1.0 - DEAD_BAND => limit.copysign(share),
            _ => limit * share,
        })
    }
}

/// Solves turn = ω·h/2 + the angle that braking from ω takes, which is ω²/(2ε), or ω·h/2 if one step is enough.
fn fastest_spin_that_stops_in(turn: f64, braking: f64, h: f64) -> f64 {
    let half_step = braking * h / 2.0;
    (turn / h).min((half_step * half_step + 2.0 * braking * turn).sqrt() - half_step)
}

/// The same direction, within ±π.
fn wrap(angle: f64) -> f64 {
    (angle + PI).rem_euclid(TAU) - PI
}

/// Gives the engines this imbalance, and keeps their sum as near to what was asked as `limit` allows.
pub(super) fn steer(asked: Thrust, imbalance: f64, limit: f64) -> Thrust {
    let weaker = ((asked.total() - imbalance.abs()) / 2.0).min(limit - imbalance.abs()).max(0.0);
    let stronger = (weaker + imbalance.abs()).min(limit);
    if imbalance > 0.0 { Thrust::new(weaker, stronger) } else { Thrust::new(stronger, weaker) }
}
