//! The scenes that are timed, all with the default preset and without sleep.

use std::f64::consts::{FRAC_PI_2, TAU};

use bevy::math::DVec2;
use physics_lab::physics::bodies::{Body, Environment, MaterialProperties, Materials, Shape, SolverSettings, Walls};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::setup::{Part, Setup, USUAL_SECONDS};

pub const STANDARD: [&str; 10] =
    ["bridge", "span", "net", "chains", "dolls", "smash", "crates", "pyramid", "pile", "gas"];
const SEED: u64 = 1;

pub fn standard(name: &str) -> Option<Setup> {
    match name {
        "bridge" => Some(bridge()),
        "net" => Some(net(16)),
        "chains" => Some(chains(100)),
        "span" => Some(span()),
        "dolls" => Some(dolls(50)),
        "smash" => Some(smash(63)),
        "crates" => Some(crates(4_000)),
        "pyramid" => Some(pyramid(63)),
        "pile" => Some(pile(10_000)),
        "gas" => Some(gas(10_000)),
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

/// Balls that are all let go at one point, a metre above the floor.
pub fn clump(count: usize) -> Setup {
    let balls = (0..count).map(|_| Body::new(Shape::Circle(0.05), DVec2::new(20.0, 1.0)));
    setup("clump", balls, 0.3, 0.5, Some(DVec2::splat(40.0)))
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

/// Tumbling boxes of mixed sizes that fall into a heap.
pub fn crates(count: usize) -> Setup {
    let (mut random, columns) = (Xoshiro256PlusPlus::seed_from_u64(SEED), count / 25);
    let boxes = (0..count).map(|index| {
        let size = DVec2::new(random.random_range(0.1..0.2), random.random_range(0.1..0.2));
        let mut body = block(0.2 + cell(index, columns) * 0.3, size, 50.0 * size.element_product());
        body.angle = random.random_range(0.0..FRAC_PI_2);
        body
    });
    setup("crates", boxes, 0.1, 0.5, Some(DVec2::new(0.1 + 0.3 * columns as f64, 12.0)))
}

/// A heavy box that flies into a square of small ones, without gravity.
pub fn smash(side: usize) -> Setup {
    let boxes = (0..side * side)
        .map(|index| block(0.21 * (cell(index, side) - DVec2::Y * side as f64 / 2.0), DVec2::splat(0.2), 1.0));
    let hammer = block(DVec2::new(-3.0, -0.37), DVec2::splat(2.0), 800.0).with_velocity(DVec2::X * 15.0);
    let mut setup = setup("smash", boxes.chain([hammer]), 0.0, 0.5, None);
    setup.environment.gravity = DVec2::ZERO;
    setup
}

/// Chains of hinged bars that are let go level, too far apart to meet.
pub fn chains(count: usize) -> Setup {
    const BARS: usize = 20;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(SEED);
    let lengths: Vec<f64> = (0..count).map(|_| random.random_range(0.18..0.22)).collect();
    let along = |index: usize, share: f64| {
        DVec2::X * (10.0 * (index / BARS) as f64 + ((index % BARS) as f64 + share) * lengths[index / BARS])
    };
    let bars = (0..count * BARS).map(|index| block(along(index, 0.5), DVec2::new(lengths[index / BARS], 0.04), 1.0));
    let mut setup = setup("chains", bars, 0.0, 0.5, None);
    (0..count * BARS).for_each(|index| setup.hinge(index, (index % BARS > 0).then(|| index - 1), along(index, 0.0)));
    setup
}

/// Rag dolls, each a trunk and four limbs of two bars, that fall into a heap.
pub fn dolls(count: usize) -> Setup {
    // Where an arm and a leg begin, and each of their bars.
    const LIMBS: [[DVec2; 2]; 2] =
        [[DVec2::new(0.15, 0.25), DVec2::new(0.28, 0.0)], [DVec2::new(0.09, -0.3), DVec2::new(0.02, -0.4)]];
    let (mut random, mut bodies, mut hinges) = (Xoshiro256PlusPlus::seed_from_u64(SEED), Vec::new(), Vec::new());
    for doll in 0..count {
        let centre = DVec2::new(random.random_range(0.9..1.1), 1.5) + cell(doll, 10) * DVec2::new(1.5, 2.0);
        let trunk = bodies.len();
        bodies.push(block(centre, DVec2::new(0.3, 0.6), 13.0));
        for [root, along] in LIMBS.into_iter().flat_map(|limb| [limb, limb.map(|it| it.with_x(-it.x))]) {
            let (mut holder, mut joint) = (trunk, centre + root);
            for mass in [4.0, 1.5] {
                hinges.push((bodies.len(), holder, joint));
                let limb = block(joint + along / 2.0, DVec2::new(along.length(), 0.08), mass);
                (holder, joint) = (bodies.len(), joint + along);
                bodies.push(limb.with_angle(along.to_angle()));
            }
        }
    }
    let room = DVec2::new(16.0, 4.0 + 0.2 * count as f64);
    let mut setup = setup("dolls", bodies.into_iter(), 0.1, 0.5, Some(room));
    hinges.into_iter().for_each(|(limb, holder, at)| setup.hinge(limb, Some(holder), at));
    setup
}

/// A square of discs, each hinged to its neighbours, that swings from one corner.
pub fn net(side: usize) -> Setup {
    let place = |index: usize| cell(index, side) * DVec2::new(0.2, -0.2);
    let discs = (0..side * side).map(|index| Body::new(Shape::Circle(0.09), place(index)).with_mass(1.0));
    let mut setup = setup("net", discs, 0.0, 0.0, None);
    for index in 0..side * side {
        let neighbours = [(index % side > 0).then(|| index - 1), index.checked_sub(side)];
        for other in neighbours.into_iter().flatten() {
            setup.hinge(other, Some(index), place(index).midpoint(place(other)));
        }
    }
    setup.hinge(0, None, DVec2::ZERO);
    setup
}

/// A car that rolls to and fro on a bridge of planks, which begins exactly straight.
pub fn bridge() -> Setup {
    const PLANKS: usize = 12;
    let deck = Deck { left: DVec2::ZERO, planks: PLANKS };
    let axles = [1.03, 1.83].map(|x| DVec2::new(x, 0.23));
    let wheels = axles.map(|axle| Body::new(Shape::Circle(0.2), axle).with_mass(2.0));
    let car = block(DVec2::new(1.43, 0.35), DVec2::new(1.2, 0.2), 20.0);
    let mut setup = setup("bridge", deck.bodies().chain(wheels).chain([car]), 0.0, 0.8, None);
    deck.hinge(&mut setup);
    (PLANKS..).zip(axles).for_each(|(wheel, axle)| setup.hinge(wheel, Some(PLANKS + 2), axle));
    Setup { seconds: 40.0, ..setup }
}

/// Balls that are poured on a longer bridge, which begins as straight.
pub fn span() -> Setup {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(SEED);
    let deck = Deck { left: DVec2::new(0.01, 5.0), planks: 20 };
    let balls = (0..300).map(|index| {
        let position = DVec2::new(0.65 + random.random_range(-0.02..0.02), 5.5) + cell(index, 30) * 0.3;
        Body::new(Shape::Circle(0.1), position).with_mass(1.0)
    });
    let mut setup = setup("span", deck.bodies().chain(balls), 0.1, 0.6, Some(DVec2::new(10.02, 12.0)));
    deck.hinge(&mut setup);
    setup
}

/// A straight row of planks between two points of the world.
#[derive(Clone, Copy)]
struct Deck {
    left: DVec2,
    planks: usize,
}

impl Deck {
    fn joint(self, index: usize) -> DVec2 {
        self.left + DVec2::X * 0.5 * index as f64
    }

    fn bodies(self) -> impl Iterator<Item = Body> {
        (0..self.planks).map(move |index| block(self.joint(index) + DVec2::X * 0.25, DVec2::new(0.5, 0.06), 2.0))
    }

    /// Its bodies must be the first of the scene.
    fn hinge(self, setup: &mut Setup) {
        (0..self.planks).for_each(|index| setup.hinge(index, index.checked_sub(1), self.joint(index)));
        setup.hinge(self.planks - 1, None, self.joint(self.planks));
    }
}

fn block(position: DVec2, size: DVec2, mass: f64) -> Body {
    Body::new(Shape::Box(size), position).with_mass(mass)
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
    let (name, settings) = (name.to_owned(), SolverSettings::default());
    Setup { name, environment, settings, materials, parts, hinges: Vec::new(), seconds: USUAL_SECONDS }
        .with_sleep(false)
}
