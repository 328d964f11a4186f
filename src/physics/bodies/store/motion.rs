//! Where a body is and how it moves.

use bevy::math::{DVec2, DVec3};

/// A body's state, and the parabola that led to it over the last substep.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    pub position: DVec2,
    pub velocity: DVec2,
    /// From forces, links and resting contacts. Impacts are not part of it.
    pub acceleration: DVec2,
    pub angle: f64,
    pub spin: f64,
    pub angular_acceleration: f64,
    pub last_change: LastChange,
}

/// What last happened to a body's velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LastChange {
    /// Only forces and resting contacts changed it.
    #[default]
    Smooth,
    /// It jumped, in an impact or an edit.
    Struck,
    /// The body used up its impacts, and the contact solver takes over.
    Spent,
}

impl Motion {
    /// x, y and the angle.
    pub fn pose(&self) -> DVec3 {
        self.position.extend(self.angle)
    }

    /// Their rates.
    pub fn twist(&self) -> DVec3 {
        self.velocity.extend(self.spin)
    }

    /// The state at which to evaluate a force, this many seconds on. The velocity is foreseen from the last substep's
    /// acceleration, which keeps a force that depends on it second order.
    pub fn foreseen(&self, seconds: f64) -> Self {
        let velocity = self.velocity + self.acceleration * seconds;
        Self { velocity, spin: self.spin + self.angular_acceleration * seconds, ..self.coasted(seconds) }
    }

    /// The state this many seconds earlier on the parabola.
    pub fn before(&self, seconds: f64) -> Self {
        let velocity = self.velocity - self.acceleration * seconds;
        let spin = self.spin - self.angular_acceleration * seconds;
        let position = self.position - (self.velocity + velocity) * (seconds / 2.0);
        let angle = self.angle - (self.spin + spin) * (seconds / 2.0);
        Self { position, velocity, angle, spin, ..*self }
    }

    /// Adds a jump of its velocity and spin that came so many seconds ago.
    #[inline]
    pub fn jump(&mut self, by: DVec3, ago: f64) {
        self.velocity += by.truncate();
        self.position += by.truncate() * ago;
        self.spin += by.z;
        self.angle += by.z * ago;
    }

    /// The state after coasting for this many seconds.
    pub fn coasted(&self, seconds: f64) -> Self {
        Self { position: self.position + self.velocity * seconds, angle: self.angle + self.spin * seconds, ..*self }
    }

    /// The velocity of the body's material at a world point.
    pub fn velocity_at(&self, point: DVec2) -> DVec2 {
        self.velocity + self.spin * (point - self.position).perp()
    }

    /// The rate at which forces change that velocity.
    pub fn acceleration_at(&self, point: DVec2) -> DVec2 {
        self.acceleration + self.angular_acceleration * (point - self.position).perp()
    }
}
