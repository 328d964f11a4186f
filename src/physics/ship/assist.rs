//! Steering with nothing but the two engines.

use std::f64::consts::{PI, TAU};

use bevy::prelude::*;

use super::{Ship, Thrust};

/// A correction within this share of nothing or of full thrust is rounded to that, so the engines come to rest.
const DEAD_BAND: f64 = 1e-7;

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
}

impl Assist {
    /// The F_right − F_left to use for the next `h` seconds, at most `limit` either way.
    pub(super) fn imbalance(self, ship: &Ship, limit: f64, h: f64) -> Option<f64> {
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
