//! The ship in a headless app.

mod files;
mod fleet;
mod goals;
mod laws;

use bevy::prelude::*;
use physics_lab::{
    physics::{self, Clock, ship::Ship},
    scene::Scene,
};

struct Lab(App);

impl Lab {
    fn of(scene: &Scene) -> Self {
        let mut app = physics::headless_app();
        scene.spawn(app.world_mut());
        Self(app)
    }

    fn new(tables: &str) -> Self {
        Self::of(&Scene::parse(&file(tables)).unwrap())
    }

    fn run(&mut self, seconds: f64) -> Ship {
        for _ in 0..self.0.world().resource::<Clock>().steps_in(seconds) {
            physics::step(self.0.world_mut());
        }
        self.ship()
    }

    fn ship(&mut self) -> Ship {
        *self.0.world_mut().query::<&Ship>().single(self.0.world()).unwrap()
    }
}

fn file(tables: &str) -> String {
    format!("format = 1\nkind = 'ship'\n{tables}")
}

#[track_caller]
fn assert_near(measured: f64, exact: f64, tolerance: f64) {
    let error = (measured - exact).abs();
    assert!(error <= tolerance, "{measured} is {error:e} from {exact}, and {tolerance:e} is allowed");
}
