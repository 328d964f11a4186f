//! Adds a force to the physics: a star's gravity, which holds a planet on Kepler's ellipse.
//!
//! `cargo run --example own_force --no-default-features`

use std::f64::consts::TAU;

use bevy::{math::DVec2, prelude::*};
use physics_lab::physics::{
    self, Clock,
    bodies::{AddForceLaw, Body, BodyState, Environment, ForceLaw, Load, Shape},
};

/// A star at the origin.
#[derive(Resource, Clone)]
struct Star {
    /// G·M, in m³/s².
    gm: f64,
}

impl ForceLaw for Star {
    fn load(&self, body: &BodyState) -> Load {
        Load::force(-self.gm * body.mass * body.position / body.position.length().powi(3))
    }
}

fn main() {
    let (gm, distance, speed) = (10.0, 2.0, 1.8);
    let mut app = physics::headless_app();
    app.add_force_law(Star { gm });

    let world = app.world_mut();
    world.resource_mut::<Environment>().gravity_on = false;
    let planet = Body::new(Shape::Circle(0.05), DVec2::X * distance).with_velocity(DVec2::Y * speed);
    let planet = world.spawn(planet).id();

    // The year is over when the planet rises through the x axis again.
    let mut was_below = false;
    let year = loop {
        physics::step(world);
        let planet = world.get::<Body>(planet).expect("nothing removes the planet");
        if was_below && planet.position.y >= 0.0 {
            break world.resource::<Clock>().seconds() - planet.position.y / planet.velocity.y;
        }
        was_below = planet.position.y < 0.0;
    };

    let semi_major_axis = 1.0 / (2.0 / distance - speed * speed / gm);
    println!("The year lasts {year:.4} s.");
    println!("Kepler's third law gives {:.4} s.", TAU * (semi_major_axis.powi(3) / gm).sqrt());
}
