//! The cloth against theory, in a headless app.

mod collisions;
mod fabric;
mod repeatability;
mod tearing;
mod waves;
mod wind;

use bevy::prelude::*;
use physics_lab::{
    physics::{
        self, Fault,
        cloth::{ClothSettings, ClothVertex, Sheet},
    },
    scene::Scene,
};

const G: f32 = 9.81;
/// The keys of a cloth that only gravity moves.
const HANGING: &str = "driven = false\ngravity_on = true";
const FLOOR: &str = "[[obstacle]]\nkind = 'floor'\nheight = 0";

struct Lab(App);

fn scene_text(lines: &[&str]) -> String {
    format!("format = 1\nkind = 'cloth'\n[cloth]\n{}\n", lines.join("\n").replace("; ", "\n"))
}

impl Lab {
    /// Lines of a scene file from its `[cloth]` table on. A semicolon also ends a line.
    fn new(lines: &[&str]) -> Self {
        Self::with(&Scene::parse(&scene_text(lines)).unwrap())
    }

    fn with(scene: &Scene) -> Self {
        let mut app = physics::headless_app();
        scene.spawn(app.world_mut());
        Self(app)
    }

    fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    fn step(&mut self) -> &mut Self {
        physics::step(self.world());
        assert_eq!(self.world().resource::<Fault>().0, None);
        self
    }

    fn run(&mut self, seconds: f32) -> &mut Self {
        (0..(seconds * 60.0).round() as usize).fold(self, |lab, _| lab.step())
    }

    fn settings(&mut self) -> Mut<'_, ClothSettings> {
        self.world().resource_mut()
    }

    fn vertex(&mut self, row: usize, column: usize) -> Mut<'_, ClothVertex> {
        Sheet::vertex_mut(self.world(), row, column).unwrap()
    }

    fn vertices(&self) -> Vec<ClothVertex> {
        Sheet::vertices(self.0.world()).copied().collect()
    }

    fn positions(&self) -> Vec<Vec3> {
        Sheet::positions(self.0.world())
    }

    fn sheet(&self) -> &Sheet {
        self.0.world().resource()
    }

    fn launch(&mut self, velocity: Vec3) -> &mut Self {
        let world = self.world();
        world.query::<&mut ClothVertex>().iter_mut(world).for_each(|mut vertex| vertex.velocity = velocity);
        self
    }

    fn lowest(&self) -> f32 {
        self.positions().iter().map(|position| position.z).fold(f32::MAX, f32::min)
    }

    fn top_speed(&self) -> f32 {
        self.vertices().iter().map(|vertex| vertex.velocity.length()).fold(0.0, f32::max)
    }

    fn pin_force(&self) -> Vec3 {
        self.vertices().iter().map(ClothVertex::pin_force).sum()
    }
}

/// Where docs/cloth.md gives the error, the tolerance is the largest that rounds to that figure.
#[track_caller]
fn assert_near(what: &str, measured: f32, expected: f32, tolerance: f32) {
    let error = (measured / expected - 1.0).abs();
    println!("{what}: {measured} against {expected}, off by {error:.2e}");
    assert!(error <= tolerance, "{what}: {measured} is not within {tolerance} of {expected}");
}
