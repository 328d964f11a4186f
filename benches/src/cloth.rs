//! The cloth's whole step, ECS included, against a plain scalar loop over a list of links.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use bevy::{math::DVec3, prelude::*};
use physics_lab::physics::{
    self, Compute, SceneKind,
    cloth::{self, ClothSettings, Fabric, Obstacle, Pins, Sheet, Solid},
};

use crate::timing::on_new_thread;

const STEP_SECONDS: f32 = 1.0 / 60.0;
/// Each figure covers this many steps from the start of its scene.
const STEPS: u32 = 180;
/// Each figure is the fastest of this many runs, which leaves out other programs' share of the machine.
const RUNS: usize = 3;

/// Prints the figures as a Markdown table.
pub fn report() {
    let baseline = fastest(|| time_baseline(&plain(128)));
    let with = |fabric: Fabric, classic_solver: bool| {
        let mut settings = plain(128);
        (settings.fabric, settings.classic_solver) = (fabric, classic_solver);
        settings
    };
    let sheets = [
        ("Plain PBD", plain(128)),
        ("Plain PBD", plain(256)),
        ("Cotton, classic solver", with(Fabric::COTTON, true)),
        ("Cotton", with(Fabric::COTTON, false)),
        ("Cotton folding on the floor, with self-collision", folding(64)),
    ];

    println!("| Cloth | Cells | ms per step | On two threads | Against the baseline |\n|---|--:|--:|--:|--:|");
    println!("| Baseline: a scalar loop over a list of links | 128 | {baseline:.2} | | |");
    for (name, settings) in sheets {
        let ([one, two], cells) =
            ([1, 2].map(|threads| fastest(|| time_lab(&settings, threads))), settings.layout.cells);
        let gains =
            if cells == 128 { format!("{:.1}×, {:.1}×", baseline / one, baseline / two) } else { String::new() };
        println!("| {name} | {cells} | {one:.2} | {two:.2} | {gains} |");
    }
}

fn plain(cells: usize) -> ClothSettings {
    let mut settings = ClothSettings::default();
    settings.layout.cells = cells;
    (settings.gravity_on, settings.classic_solver) = (true, true);
    settings
}

fn folding(cells: usize) -> ClothSettings {
    let mut settings = plain(cells);
    (settings.layout.pins, settings.layout.tilt_deg) = (Pins::None, 85.0);
    settings.layout.centre = DVec3::new(0.0, 0.0, 1.1);
    (settings.fabric, settings.driven, settings.self_collision) = (Fabric::COTTON, false, true);
    settings.classic_solver = false;
    settings.obstacles.push(Obstacle::new(Solid::Floor { height: 0.0 }, 0.6));
    settings
}

/// In ms per step.
fn fastest(mut run: impl FnMut() -> Duration) -> f64 {
    (0..RUNS).map(|_| run().as_secs_f64() * 1e3 / f64::from(STEPS)).fold(f64::INFINITY, f64::min)
}

fn time_steps(mut step: impl FnMut()) -> Duration {
    let start = Instant::now();
    (0..STEPS).for_each(|_| step());
    start.elapsed()
}

fn lab(settings: ClothSettings, threads: usize) -> App {
    let mut app = physics::headless_app();
    app.insert_resource(Compute::with_threads(threads));
    physics::reset(app.world_mut(), SceneKind::Cloth);
    cloth::spawn(app.world_mut(), settings);
    app
}

fn time_lab(settings: &ClothSettings, threads: usize) -> Duration {
    on_new_thread(|| {
        let mut app = lab(settings.clone(), threads);
        time_steps(|| physics::step(app.world_mut()))
    })
}

fn time_baseline(settings: &ClothSettings) -> Duration {
    let mut baseline = Baseline::new(settings);
    time_steps(|| black_box(&mut baseline).step(settings))
}

/// The same cloth as a textbook writes it: arrays of points, and a list of links in the order of the grid, one
/// kind after another. It pays for no ECS.
struct Baseline {
    positions: Vec<Vec3>,
    previous: Vec<Vec3>,
    inverse_masses: Vec<f32>,
    links: Vec<(u32, u32, f32)>,
    centre: usize,
    seconds: f32,
}

impl Baseline {
    fn new(settings: &ClothSettings) -> Self {
        let app = lab(settings.clone(), 1);
        let (world, middle) = (app.world(), settings.layout.cells / 2);
        let (positions, centre) = (Sheet::positions(world), settings.layout.index(middle, middle));
        let mut inverse_masses: Vec<f32> = Sheet::vertices(world)
            .map(
                |vertex| {
                    if vertex.pinned { 0.0 } else { settings.mass_at(vertex.row(), vertex.column()).recip() as f32 }
                },
            )
            .collect();
        inverse_masses[centre] = 0.0;
        let link = |[a, b]: [usize; 2]| (a as u32, b as u32, positions[a].distance(positions[b]));
        let links = world.resource::<Sheet>().triangles.links().map(link).collect();
        Self { previous: positions.clone(), positions, inverse_masses, links, centre, seconds: 0.0 }
    }

    fn step(&mut self, settings: &ClothSettings) {
        let h = STEP_SECONDS / settings.substeps as f32;
        let (decay, fall) = ((-settings.damping as f32 * h).exp(), Vec3::NEG_Z * settings.gravity as f32 * h * h);
        for _ in 0..settings.substeps {
            for ((position, previous), &w) in
                self.positions.iter_mut().zip(&mut self.previous).zip(&self.inverse_masses)
            {
                if w > 0.0 {
                    (*previous, *position) = (*position, *position + (*position - *previous) * decay + fall);
                }
            }
            self.seconds += h;
            let phase = std::f32::consts::TAU * settings.frequency as f32 * self.seconds;
            self.positions[self.centre].z = settings.amplitude as f32 * phase.sin();
            for _ in 0..settings.iterations {
                self.project_links();
            }
        }
    }

    fn project_links(&mut self) {
        for &(a, b, rest_length) in &self.links {
            let (a, b) = (a as usize, b as usize);
            let (w_a, w_b) = (self.inverse_masses[a], self.inverse_masses[b]);
            let span = self.positions[b] - self.positions[a];
            let length = span.length();
            if length > 0.0 && w_a + w_b > 0.0 {
                let push = span * ((rest_length - length) / (length * (w_a + w_b)));
                self.positions[a] -= push * w_a;
                self.positions[b] += push * w_b;
            }
        }
    }
}
