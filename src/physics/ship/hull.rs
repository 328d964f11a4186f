//! The ship and its engines.

use bevy::{math::DVec2, prelude::*};

use crate::math;

/// The height of an equilateral triangle over its base.
const HEIGHT_PER_BASE: f64 = 0.866_025_403_784_438_6;

/// An equilateral triangle with an engine at each end of its base. Edit any field and the next step uses it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ship {
    /// In kg, without fuel.
    pub mass: f64,
    /// The distance between the engines, in m.
    pub base: f64,
    /// Where the mass sits.
    pub mass_model: MassModel,
    /// Without it the engines run for ever and the mass stays the same.
    pub fuel: Option<Fuel>,
    /// The centre of mass, in m.
    pub position: DVec2,
    /// In m/s.
    pub velocity: DVec2,
    /// Of the nose, counter-clockwise from +y, in rad, and never wrapped.
    pub angle: f64,
    /// In rad/s.
    pub spin: f64,
    /// The length of the path flown so far, in m.
    pub distance: f64,
}

impl Default for Ship {
    fn default() -> Self {
        Self::new(1000.0, 100.0)
    }
}

impl Ship {
    /// A ship at rest at the origin, with its nose along +y.
    pub fn new(mass: f64, base: f64) -> Self {
        let (position, velocity, mass_model) = default();
        Self { mass, base, mass_model, fuel: None, position, velocity, angle: 0.0, spin: 0.0, distance: 0.0 }
    }

    /// In kg, with the fuel.
    pub fn total_mass(&self) -> f64 {
        self.mass + self.fuel.map_or(0.0, |fuel| fuel.mass)
    }

    /// r, the distance of each engine from the centre line, in m.
    pub fn arm(&self) -> f64 {
        self.base / 2.0
    }

    /// In kg·m², about the centre of mass. Fuel is spread like the rest of the mass.
    pub fn inertia(&self) -> f64 {
        let point_masses = self.total_mass() * self.arm() * self.arm();
        match self.mass_model {
            MassModel::Points => point_masses,
            MassModel::Plate => point_masses / 3.0,
        }
    }

    /// The direction of the thrust.
    pub fn nose(&self) -> DVec2 {
        math::unit_vector(self.angle).perp()
    }

    /// The left engine, the right engine and the tip of the nose, in the world.
    pub fn corners(&self) -> [DVec2; 3] {
        let (forward, across) = (self.nose() * self.base * HEIGHT_PER_BASE, self.nose().perp() * self.arm());
        let middle_of_base = match self.mass_model {
            MassModel::Points => self.position,
            MassModel::Plate => self.position - forward / 3.0,
        };
        [middle_of_base + across, middle_of_base - across, middle_of_base + forward]
    }

    /// In J, with the spin's share.
    pub fn kinetic_energy(&self) -> f64 {
        (self.total_mass() * self.velocity.length_squared() + self.inertia() * self.spin * self.spin) / 2.0
    }

    pub(crate) fn is_dry(&self) -> bool {
        self.fuel.is_some_and(|fuel| fuel.mass <= 0.0)
    }
}

/// Where a ship's mass sits, which decides how readily it turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MassModel {
    /// Half at each engine: I = m·r².
    #[default]
    Points,
    /// Evenly over the triangle: I = m·r²/3.
    Plate,
}

/// What is left in the tank. A thrust F uses F / `exhaust_velocity` kilograms a second.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fuel {
    /// In kg.
    pub mass: f64,
    /// In m/s, relative to the ship.
    pub exhaust_velocity: f64,
}

impl Fuel {
    /// A tank that holds `mass` kilograms.
    pub fn new(mass: f64, exhaust_velocity: f64) -> Self {
        Self { mass, exhaust_velocity }
    }
}

/// An end of the base, as the pilot sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Its engine turns the ship clockwise.
    Left,
    /// Its engine turns the ship counter-clockwise.
    Right,
}

impl Side {
    /// Left, then right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];
}

/// An engine. It gives the sum of its throttle and the [`FlightPlan`](super::FlightPlan)'s burns, up to its limit.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Thruster {
    /// Where it sits.
    pub side: Side,
    /// In N.
    pub max_thrust: f64,
    /// The share of `max_thrust` that it is set to, from 0 to 1.
    pub throttle: f64,
    /// Full thrust whatever the throttle, as while its key is held.
    pub firing: bool,
}

impl Thruster {
    /// An engine that is off.
    pub fn new(side: Side, max_thrust: f64) -> Self {
        Self { side, max_thrust, throttle: 0.0, firing: false }
    }

    pub(super) fn by_hand(&self) -> f64 {
        if self.firing { self.max_thrust } else { self.throttle * self.max_thrust }
    }
}

/// The forces of the two engines, in N.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Thrust {
    /// F_left.
    pub left: f64,
    /// F_right.
    pub right: f64,
}

impl Thrust {
    /// Both engines off.
    pub const OFF: Self = Self::new(0.0, 0.0);

    /// The two forces.
    pub const fn new(left: f64, right: f64) -> Self {
        Self { left, right }
    }

    /// F_left + F_right.
    pub fn total(self) -> f64 {
        self.left + self.right
    }

    /// In N·m, counter-clockwise, for engines at ±`arm`.
    pub fn torque(self, arm: f64) -> f64 {
        arm * (self.right - self.left)
    }

    /// How far to the right of the centre line the total thrust acts, in m; nowhere with both engines off.
    ///
    /// This is r·(1 − 2z/(1 + z)) with z = F_left/F_right, multiplied out so that either engine may be off.
    pub fn lever_arm(self, arm: f64) -> Option<f64> {
        (self.total() > 0.0).then(|| self.torque(arm) / self.total())
    }
}
