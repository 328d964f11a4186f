//! The equations of motion, and their integration by the classical Runge-Kutta method.

use bevy::math::DVec2;

use super::{Ship, Space, Thrust};

/// The longest Runge-Kutta step, in s. It is a little above a step of the simulation, which then needs only one.
const LONGEST_STEP: f64 = 0.01;
/// The shortest, in s. It bounds the work for a ship that spins at thousands of turns a second.
const SHORTEST_STEP: f64 = 2e-5;
/// The most that the ship turns in one step, in rad. The thrust's direction is then integrated to about 1e-9.
const LARGEST_TURN: f64 = 0.05;
/// The largest share by which the mass or the distance to a planet changes in one step.
const LARGEST_CHANGE: f64 = 0.01;

/// How fast each part of the state changes.
#[derive(Clone, Copy)]
struct Rates {
    velocity: DVec2,
    acceleration: DVec2,
    spin: f64,
    angular_acceleration: f64,
}

impl Ship {
    /// a = (F_left + F_right)/m along the nose, plus gravity.
    pub fn acceleration(&self, thrust: Thrust, space: &Space) -> DVec2 {
        self.nose() * (thrust.total() / self.total_mass()) + space.gravity_at(self.position)
    }

    /// ε = r·(F_right − F_left)/I.
    pub fn angular_acceleration(&self, thrust: Thrust) -> f64 {
        thrust.torque(self.arm()) / self.inertia()
    }

    /// Flies for any number of seconds under constant thrust, or as far as the fuel lasts and then without.
    pub fn fly(&mut self, thrust: Thrust, space: &Space, seconds: f64) {
        let mut left = seconds;
        while left > 0.0 && left.is_finite() {
            left -= self.advance(thrust, space, left);
        }
    }

    /// Makes one Runge-Kutta step of at most `most` seconds, and returns its length.
    pub(super) fn advance(&mut self, thrust: Thrust, space: &Space, most: f64) -> f64 {
        let thrust = if self.is_dry() { Thrust::OFF } else { thrust };
        let flow = self.fuel.map_or(0.0, |fuel| thrust.total() / fuel.exhaust_velocity);
        let until_dry = self.fuel.filter(|_| flow > 0.0).map_or(f64::INFINITY, |fuel| fuel.mass / flow);
        let h = self.longest_step(thrust, space, flow).min(most).min(until_dry);

        let k1 = self.rates(thrust, space);
        let k2 = self.moved(k1, flow, h / 2.0).rates(thrust, space);
        let k3 = self.moved(k2, flow, h / 2.0).rates(thrust, space);
        let k4 = self.moved(k3, flow, h).rates(thrust, space);
        for (rates, weight) in [(k1, 1.0), (k2, 2.0), (k3, 2.0), (k4, 1.0)] {
            *self = self.moved(rates, flow, h * weight / 6.0);
        }
        if let Some(fuel) = &mut self.fuel {
            fuel.mass = if h == until_dry { 0.0 } else { fuel.mass.max(0.0) };
        }
        h
    }

    fn rates(&self, thrust: Thrust, space: &Space) -> Rates {
        Rates {
            velocity: self.velocity,
            acceleration: self.acceleration(thrust, space),
            spin: self.spin,
            angular_acceleration: self.angular_acceleration(thrust),
        }
    }

    /// The state after `h` seconds at constant rates.
    fn moved(mut self, rates: Rates, flow: f64, h: f64) -> Self {
        self.position += rates.velocity * h;
        self.velocity += rates.acceleration * h;
        self.angle += rates.spin * h;
        self.spin += rates.angular_acceleration * h;
        self.distance += rates.velocity.length() * h;
        if let Some(fuel) = &mut self.fuel {
            fuel.mass -= flow * h;
        }
        self
    }

    fn longest_step(&self, thrust: Thrust, space: &Space, flow: f64) -> f64 {
        let fastest_spin = self.spin.abs() + self.angular_acceleration(thrust).abs() * LONGEST_STEP;
        let turning = if thrust.total() > 0.0 { fastest_spin / LARGEST_TURN } else { 0.0 };
        let approach = space.planet.map_or(0.0, |planet| {
            let distance = self.position.distance(planet.position);
            (self.velocity.length() + (planet.mu / distance).sqrt()) / distance
        });
        let steps_per_second = turning.max(approach.max(flow / self.total_mass()) / LARGEST_CHANGE);
        steps_per_second.recip().clamp(SHORTEST_STEP, LONGEST_STEP)
    }
}
