//! Rigid bodies against theory, through a headless app. `--nocapture` prints each measured error.

mod allocation;
mod backing;
mod books;
mod breakaway;
mod breaking;
mod carrying;
mod clumps;
mod components;
mod compounds;
mod contacts;
mod determinism;
mod dolls;
mod drives;
mod flight;
mod force_laws;
mod forces;
mod gas;
mod giants;
mod hubs;
mod impacts;
mod large;
mod links;
mod messages;
mod properties;
mod resting;
mod shapes;
mod sleep;
mod spans;
mod springs;
mod stacks;
mod sticking;
mod stops;
mod structures;
mod table;
mod tiles;
mod together;
mod trains;
mod webs;

use bevy::{math::DVec2, prelude::*};
use physics_lab::physics::{
    self, Compute, Snapshot,
    bodies::{
        Anchor, Body, Environment, Forces, Link, LinkKind, LinkState, Material, MaterialProperties, Materials, Preset,
        Shape, Solver, SolverSettings, Static, Walls,
    },
};

const G: f64 = 9.81;
const DENSITY: f64 = 1000.0;
const PRESETS: [Preset; 2] = [Preset::Accurate, Preset::Fast];

fn v(x: f64, y: f64) -> DVec2 {
    DVec2::new(x, y)
}

fn ball(radius: f64, x: f64, y: f64) -> Body {
    Body::new(Shape::Circle(radius), v(x, y)).with_mass(1.0)
}

fn block(width: f64, height: f64, x: f64, y: f64) -> Body {
    Body::new(Shape::Box(v(width, height)), v(x, y)).with_mass(1.0)
}

#[track_caller]
fn assert_within(what: &str, error: f64, allowed: f64) {
    println!("{what}: {:.2e}", error.abs());
    assert!(error.abs() <= allowed, "{what}: {error:e}, allowed {allowed:e}");
}

/// Holds an error to its row in the manual's table.
#[track_caller]
fn assert_as_published(test: &str, quantity: &str, error: f64) {
    /// The tests' own theory uses the system's `sin` and `exp`, which round differently elsewhere.
    const ROOM: f64 =
        if cfg!(all(target_os = "linux", target_env = "gnu", target_arch = "x86_64")) { 1.0 } else { 2.0 };
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/bodies.md")).unwrap();
    let start = format!("| {test} | {quantity} | ");
    let row = manual.lines().find_map(|line| line.strip_prefix(&start));
    let figure = row.unwrap_or_else(|| panic!("docs/bodies.md has no row {start}")).trim_end_matches([' ', '|']);
    assert_within(&format!("{test}, {quantity}"), error, ROOM * figure.parse::<f64>().unwrap());
}

/// Unlike a fold of `f64::max`, it passes over neither a NaN nor an empty list.
#[track_caller]
fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().inspect(|value| assert!(value.is_finite())).reduce(f64::max).expect("nothing was measured")
}

/// A scene of one material, with gravity and without sleep.
struct Lab {
    app: App,
    material: Material,
}

impl Lab {
    fn new(restitution: f64, friction: f64) -> Self {
        let mut app = physics::headless_app();
        let properties = MaterialProperties::new(DENSITY, restitution, friction);
        let material = app.world_mut().resource_mut::<Materials>().define("test", properties).unwrap();
        let mut lab = Self { app, material };
        lab.environment().wall_material = material;
        lab.settings().sleep = false;
        lab
    }

    fn weightless(mut self) -> Self {
        self.environment().gravity_on = false;
        self
    }

    fn with_preset(mut self, preset: Preset) -> Self {
        *self.settings() = preset.into();
        self.settings().sleep = false;
        self
    }

    /// Its top is at y = 0.
    fn with_floor(mut self) -> Self {
        self.fix(block(200.0, 1.0, 0.0, -0.5));
        self
    }

    fn with_walls(mut self, width: f64, height: f64) -> Self {
        self.environment().walls = Some(Walls::new(DVec2::ZERO, v(width, height)));
        self
    }

    /// A slope that falls to the right through the origin. Returns its normal.
    fn slope(&mut self, angle: f64) -> DVec2 {
        let normal = v(angle.sin(), angle.cos());
        self.fix(block(200.0, 1.0, -0.5 * normal.x, -0.5 * normal.y).with_angle(-angle));
        normal
    }

    fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    fn environment(&mut self) -> Mut<'_, Environment> {
        self.world().resource_mut()
    }

    fn settings(&mut self) -> Mut<'_, SolverSettings> {
        self.world().resource_mut()
    }

    fn properties(&mut self) -> &mut MaterialProperties {
        let material = self.material;
        self.world().resource_mut::<Materials>().into_inner().get_mut(material)
    }

    fn solver(&self) -> &Solver {
        self.app.world().resource()
    }

    fn add(&mut self, body: Body) -> Entity {
        self.app.world_mut().spawn((body, self.material)).id()
    }

    fn fix(&mut self, body: Body) -> Entity {
        self.app.world_mut().spawn((body, self.material, Static)).id()
    }

    fn link(&mut self, kind: LinkKind, a: Anchor, b: Anchor) -> Entity {
        self.world().spawn(Link::new(kind, a, b)).id()
    }

    /// Links a body's centre to a point of the world.
    fn hang(&mut self, kind: LinkKind, body: Entity, from: DVec2) -> Entity {
        self.link(kind, Anchor::on(body, DVec2::ZERO), Anchor::world(from))
    }

    fn join(&mut self, kind: LinkKind, a: Entity, b: Entity) -> Entity {
        self.link(kind, Anchor::on(a, DVec2::ZERO), Anchor::on(b, DVec2::ZERO))
    }

    fn hinge(&mut self, a: Entity, b: Option<Entity>, at: DVec2) -> Entity {
        let anchor = |body: Option<Entity>| {
            body.map_or(Anchor::world(at), |body| Anchor::on(body, self.body(body).to_local(at)))
        };
        let (a, b) = (anchor(Some(a)), anchor(b));
        self.link(LinkKind::Hinge { motor: None }, a, b)
    }

    fn body(&self, entity: Entity) -> &Body {
        self.app.world().get(entity).unwrap()
    }

    fn edit(&mut self, entity: Entity) -> Mut<'_, Body> {
        self.world().get_mut(entity).unwrap()
    }

    fn forces(&self, entity: Entity) -> Forces {
        *self.app.world().get(entity).unwrap()
    }

    fn state(&self, link: Entity) -> LinkState {
        *self.app.world().get(link).unwrap()
    }

    fn run(&mut self, seconds: f64) {
        self.watch(seconds, |_, _| ());
    }

    /// Calls `look` after every step, with the time since this call.
    fn watch(&mut self, seconds: f64, mut look: impl FnMut(&mut Self, f64)) {
        for step in 1..=(seconds * 120.0).round() as u32 {
            physics::step(self.world());
            look(self, f64::from(step) / 120.0);
        }
    }

    /// The largest size of `value` after any step.
    fn worst(&mut self, seconds: f64, mut value: impl FnMut(&mut Self, f64) -> f64) -> f64 {
        let mut worst = 0.0_f64;
        self.watch(seconds, |lab, time| {
            let value = value(lab, time);
            assert!(value.is_finite(), "not finite at {time} s");
            worst = worst.max(value.abs());
        });
        worst
    }

    /// The mean time between the upward zero crossings of `value`.
    fn period(&mut self, seconds: f64, value: impl Fn(&Self) -> f64) -> f64 {
        let (mut crossings, mut before) = (Vec::new(), value(self));
        self.watch(seconds, |lab, time| {
            let now = value(lab);
            if before < 0.0 && now >= 0.0 {
                crossings.push(time - now / (now - before) / 120.0);
            }
            before = now;
        });
        (crossings[crossings.len() - 1] - crossings[0]) / (crossings.len() - 1) as f64
    }

    /// Runs on, and then again from a snapshot with other threads and vectors.
    #[track_caller]
    fn assert_repeats_on_any_threads(&mut self, seconds: f64) {
        let snapshot = Snapshot::capture(self.world());
        self.run(seconds);
        let first = self.bodies();
        for compute in [Compute::with_threads(1), Compute::with_threads(3).with_baseline_simd()] {
            snapshot.restore(self.world());
            self.world().insert_resource(compute);
            self.run(seconds);
            assert!(self.bodies() == first);
        }
    }

    /// The moving bodies, oldest first.
    fn bodies(&mut self) -> Vec<Body> {
        let mut query = self.world().query_filtered::<(&physics::Id, &Body), Without<Static>>();
        query.iter(self.app.world()).sort::<&physics::Id>().map(|(_, body)| body.clone()).collect()
    }

    /// Kinetic, gravitational and elastic.
    fn energy(&mut self) -> f64 {
        let gravity = self.environment().acting_gravity();
        let of_body = |body: &Body| {
            let per_mass = body.velocity.length_squared() / 2.0 - gravity.dot(body.position);
            body.mass_at(DENSITY) * per_mass + body.inertia_at(DENSITY) * body.spin * body.spin / 2.0
        };
        let stored: f64 = self.world().query::<&LinkState>().iter(self.app.world()).map(|state| state.energy).sum();
        self.bodies().iter().map(of_body).sum::<f64>() + stored
    }

    /// The farthest that any body gets from where it is now.
    fn shift_in(&mut self, seconds: f64) -> f64 {
        let start = self.bodies();
        self.run(seconds);
        largest(self.bodies().iter().zip(start).map(|(now, then)| now.position.distance(then.position)))
    }

    fn fastest(&mut self) -> f64 {
        largest(self.bodies().iter().map(|body| body.velocity.length()))
    }

    fn widest_hinge(&mut self) -> f64 {
        largest(self.world().query::<&LinkState>().iter(self.app.world()).map(|state| state.length))
    }

    fn deepest_overlap(&self) -> f64 {
        largest(self.solver().contacts().map(|contact| -contact.gap))
    }

    /// The most by which a body's forces miss m·a after any step, against the size of m·a plus that of its weight.
    fn force_imbalance(&mut self, bodies: &[Entity], seconds: f64) -> f64 {
        let mut velocities: Vec<_> = bodies.iter().map(|entity| self.body(*entity).velocity).collect();
        self.worst(seconds, |lab, _| {
            largest(bodies.iter().zip(&mut velocities).map(|(entity, velocity)| {
                let body = lab.body(*entity);
                let mass = body.mass_at(DENSITY);
                let exact = (body.velocity - std::mem::replace(velocity, body.velocity)) * 120.0 * mass;
                lab.forces(*entity).net().distance(exact) / (exact.length() + mass * G)
            }))
        })
    }

    /// Balls of three sizes in rows above the floor of a box that is 0.13 m wide for each column.
    fn heap(columns: usize, count: usize, restitution: f64) -> Self {
        let mut lab = Lab::new(restitution, 0.5).with_walls(0.07 + 0.13 * columns as f64, 50.0);
        for index in 0..count {
            let (x, y) = (
                0.1 + 0.13 * (index % columns) as f64 + 0.004 * (index as f64).sin(),
                0.1 + 0.13 * (index / columns) as f64,
            );
            lab.add(ball(0.04 + 0.01 * (index * index % 7 % 3) as f64, x, y));
        }
        lab
    }
}
