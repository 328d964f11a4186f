//! The forces that depend on the motion: air drag and the hand that grabs.

use bevy::math::{DMat2, DVec2, DVec3};

use super::store::{Ledger, Motion, Traits};

/// The grab's spring has this angular frequency, in rad/s, whatever the mass, and is critically damped.
const GRAB_FREQUENCY: f64 = 20.0;
/// The most that it accelerates a body, in m/s², so that it cannot crush what is in the way.
const STRONGEST_GRAB: f64 = 400.0;
/// The rate at which a held body's spin dies away, in 1/s.
const GRAB_SPIN_DAMPING: f64 = 4.0;

/// The change of velocity by drag over `h`, for dv/dt = a − γ·v with γ = (b + c·|v|)/m. It is noted in the ledger.
#[inline(never)]
pub(super) fn drag_kick(motion: &Motion, traits: &Traits, ledger: &mut Ledger, h: f64) -> DVec2 {
    let (velocity, acceleration) = (motion.velocity, motion.acceleration - ledger.last_drag.as_dvec2());
    let DVec2 { x: linear, y: quadratic } = traits.drag.as_dvec2();
    // The speed halfway through solves s·(1 + γ(s)·h/2) = |v + a·h/2|.
    let (undamped, slowing) = ((velocity + acceleration * (h / 2.0)).length(), 1.0 + linear * h / 2.0);
    let speed = 2.0 * undamped / (slowing + (slowing * slowing + 2.0 * quadratic * h * undamped).sqrt());
    let rate = linear + quadratic * speed;

    // The exact solution for a constant rate, which is stable however strong the drag.
    let duration = if rate > 0.0 { -(-rate * h).exp_m1() / rate } else { h };
    let kick = (acceleration - rate * velocity) * duration - acceleration * h;
    ledger.drag += kick / traits.inverse_mass;
    ledger.last_drag = (kick / h).as_vec2();
    kick
}

/// A hold on the body with this key.
#[derive(Clone, Copy)]
pub(super) struct Hand {
    pub key: u32,
    pub slot: usize,
    pub at: DVec2,
    pub target: DVec2,
    /// What it gave the body in this step, in N·s.
    pub impulse: DVec2,
}

impl Hand {
    /// The change of velocity and spin over `h`.
    pub fn kick(&mut self, motion: &Motion, traits: &Traits, h: f64) -> DVec3 {
        let middle = motion.coasted(h / 2.0);
        let arm = DVec2::from_angle(middle.angle).rotate(self.at);
        let point = middle.position + arm;
        let pull = GRAB_FREQUENCY * (GRAB_FREQUENCY * (self.target - point) - 2.0 * middle.velocity_at(point));
        let lever = arm.perp() * traits.inverse_inertia;
        let mobility = DMat2::IDENTITY * traits.inverse_mass + DMat2::from_cols(lever * -arm.y, lever * arm.x);
        let impulse = mobility.inverse() * pull.clamp_length_max(STRONGEST_GRAB) * h;
        self.impulse += impulse;
        (impulse * traits.inverse_mass).extend(lever.dot(impulse) - GRAB_SPIN_DAMPING * middle.spin * h)
    }
}
