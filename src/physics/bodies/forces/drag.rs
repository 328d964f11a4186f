//! The air: F = −b·v − c·|v|·v, where v is the velocity against the wind.

use bevy::math::{DVec2, Vec2};

use super::{force::Force, target::Target};
use crate::{
    math,
    physics::bodies::{settings::Environment, store::Store},
};

#[derive(Clone, Default)]
pub struct Drag {
    /// b/m and c/m by slot, up to the last awake body that feels any drag.
    coefficients: Vec<Vec2>,
    wind: DVec2,
}

impl Force for Drag {
    type Input = ();

    fn bind(&mut self, store: &Store, environment: &Environment) {
        let units = store.units;
        self.wind = environment.wind / units.speed();
        let of_slot = |slot: usize| {
            let body = &store.records[slot].body;
            let linear = body.linear_drag.unwrap_or(environment.linear_drag);
            let quadratic = body.quadratic_drag.unwrap_or(environment.quadratic_drag);
            (DVec2::new(linear * units.time, quadratic * units.length) / units.mass
                * store.properties[slot].inverse_mass)
                .as_vec2()
        };
        let count = (0..store.awake).rposition(|slot| of_slot(slot) != Vec2::ZERO).map_or(0, |last| last + 1);
        self.coefficients.clear();
        self.coefficients.extend((0..count).map(of_slot));
    }

    #[inline(always)]
    fn on_each(&self) -> Option<impl Fn(&mut Target)> {
        (!self.coefficients.is_empty()).then_some(|body: &mut Target| {
            if let Some(coefficients) = self.coefficients.get(body.slot).filter(|it| **it != Vec2::ZERO) {
                body.out_of_line(|body| slow_down(body, coefficients.as_dvec2(), self.wind));
            }
        })
    }
}

/// Solves dv/dt = a − γ·v over the substep, with γ = (b + c·|v|)/m.
#[inline(never)]
fn slow_down(body: &mut Target, DVec2 { x: linear, y: quadratic }: DVec2, wind: DVec2) {
    let (h, velocity) = (body.time.h, body.motion.velocity - wind);
    let acceleration = body.motion.acceleration - body.ledger.last_drag.as_dvec2();
    // The speed halfway through solves s·(1 + γ(s)·h/2) = |v + a·h/2|.
    let (undamped, slowing) = ((velocity + acceleration * (h / 2.0)).length(), 1.0 + linear * h / 2.0);
    let speed = 2.0 * undamped / (slowing + (slowing * slowing + 2.0 * quadratic * h * undamped).sqrt());
    let rate = linear + quadratic * speed;

    // The exact solution for a constant rate, which is stable however strong the drag.
    let duration = if rate > 0.0 { -math::expm1(-rate * h) / rate } else { h };
    let change = (acceleration - rate * velocity) * duration - acceleration * h;
    body.ledger.last_drag = (change / h).as_vec2();
    body.slow_down(change, body.motion.velocity + (acceleration * h + change) / 2.0);
}
