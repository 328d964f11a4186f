//! The engines behind one interface. Each gets the same step, the same substeps and one thread, and never sleeps.

mod avian;
mod box2d;
mod lab;
mod rapier;

use clap::ValueEnum;

pub use lab::Lab;

use crate::setup::{Part, Setup};

/// In seconds.
pub const STEP: f64 = 1.0 / 120.0;

pub trait Engine {
    fn step(&mut self);

    /// Updates the positions, angles, velocities and spins of the setup's parts.
    fn read(&mut self, parts: &mut [Part]);
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Peer {
    Box2d,
    Rapier,
    Avian,
}

impl Peer {
    pub fn name(self) -> &'static str {
        match self {
            Self::Box2d => "Box2D",
            Self::Rapier => "Rapier",
            Self::Avian => "Avian",
        }
    }

    pub fn start(self, setup: &Setup) -> Box<dyn Engine> {
        match self {
            Self::Box2d => Box::new(box2d::Box2d::new(setup).expect("Box2D refused the scene")),
            Self::Rapier => Box::new(rapier::Rapier::new(setup)),
            Self::Avian => Box::new(avian::Avian::new(setup)),
        }
    }
}

impl Part {
    fn set_state(&mut self, position: [f32; 2], angle: f32, velocity: [f32; 2], spin: f32) {
        (self.body.position, self.body.velocity) = (position.map(f64::from).into(), velocity.map(f64::from).into());
        (self.body.angle, self.body.spin) = (angle.into(), spin.into());
    }
}
