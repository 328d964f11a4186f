//! The scenes that are timed, all with the `fast` preset and without sleep.

use std::f64::consts::TAU;

use bevy::math::DVec2;
use physics_lab::physics::bodies::{Body, Environment, MaterialProperties, Materials, Preset, Shape, Walls};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::setup::{Part, Setup};

pub const STANDARD: [&str; 3] = ["pile", "gas", "pyramid"];
const SEED: u64 = 1;

pub fn standard(name: &str) -> Option<Setup> {
    match name {
        "pile" => Some(pile(10_000)),
        "gas" => Some(gas(10_000)),
        "pyramid" => Some(pyramid(63)),
        _ => None,
    }
}

/// Balls of mixed sizes that fall into a heap about 40 deep.
pub fn pile(count: usize) -> Setup {
    heap("pile", count, count / 50)
}

/// The same balls in a shaft that is 20 wide, however many there are.
pub fn column(count: usize) -> Setup {
    heap("column", count, 20)
}

fn heap(name: &str, count: usize, columns: usize) -> Setup {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(SEED);
    let balls = (0..count).map(|index| {
        let radius = random.random_range(0.04..0.06);
        let position = 0.1 + cell(index, columns) * 0.13 + DVec2::X * random.random_range(-0.004..0.004);
        Body::new(Shape::Circle(radius), position).with_mass(400.0 * radius * radius)
    });
    let room = DVec2::new(0.07 + 0.13 * columns as f64, 5.5 + 0.13 * (count / columns) as f64);
    setup(name, balls, 0.3, 0.5, Some(room))
}

/// Sand that falls on boulders a hundred times its radius: one boulder for every 2,500 grains.
pub fn boulders(count: usize) -> Setup {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(SEED);
    let boulders = count / 2500;
    let columns = 80 * boulders;
    let large = (0..boulders).map(|index| Body::new(Shape::Circle(5.0), DVec2::new(5.2 + 10.4 * index as f64, 5.0)));
    let small = (0..count - boulders).map(|index| {
        let position = DVec2::new(0.1 + random.random_range(-0.01..0.01), 10.1) + cell(index, columns) * 0.13;
        Body::new(Shape::Circle(0.05), position)
    });
    setup("boulders", large.chain(small), 0.3, 0.5, Some(DVec2::new(0.07 + 0.13 * columns as f64, 20.0)))
}

/// Elastic discs in a closed box without gravity, with normally distributed velocities.
pub fn gas(count: usize) -> Setup {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(SEED);
    let side = (count as f64).sqrt().round() as usize;
    let discs = (0..side * side).map(|index| {
        let speed = (-2.0 * (1.0 - random.random::<f64>()).ln()).sqrt();
        let velocity = DVec2::from_angle(random.random_range(0.0..TAU)) * speed;
        Body::new(Shape::Circle(0.05), 0.2 + cell(index, side) * 0.2).with_mass(1.0).with_velocity(velocity)
    });
    let mut setup = setup("gas", discs, 1.0, 0.0, Some(DVec2::splat(0.2 * side as f64 + 0.2)));
    setup.environment.gravity = DVec2::ZERO;
    setup
}

/// A standing pyramid of boxes.
pub fn pyramid(rows: usize) -> Setup {
    let boxes = (0..rows).flat_map(|row| {
        (0..rows - row).map(move |place| {
            let position =
                DVec2::new(0.25 * place as f64 + 0.125 * (row as f64 - rows as f64), 0.125 + 0.25 * row as f64);
            Body::new(Shape::Box(DVec2::splat(0.25)), position).with_mass(1.0)
        })
    });
    let mut setup = setup("pyramid", boxes, 0.0, 0.6, None);
    let floor = Body::new(Shape::Box(DVec2::new(60.0, 1.0)), DVec2::new(0.0, -0.5));
    setup.parts.insert(0, Part { body: floor, material: setup.environment.wall_material, is_static: true });
    setup
}

fn cell(index: usize, columns: usize) -> DVec2 {
    DVec2::new((index % columns) as f64, (index / columns) as f64)
}

fn setup(
    name: &str,
    bodies: impl Iterator<Item = Body>,
    restitution: f64,
    friction: f64,
    room: Option<DVec2>,
) -> Setup {
    let (mut materials, mut environment) = (Materials::default(), Environment::default());
    let material = materials.define("test", MaterialProperties::new(1000.0, restitution, friction)).unwrap_or_default();
    (environment.walls, environment.wall_material) = (room.map(|corner| Walls::new(DVec2::ZERO, corner)), material);
    let parts = bodies.map(|body| Part { body, material, is_static: false }).collect();
    Setup { name: name.to_owned(), environment, settings: Preset::Fast.into(), materials, parts }.with_sleep(false)
}
