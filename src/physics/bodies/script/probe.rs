//! What a formula can read at any instant within a substep: where bodies are, and how they move.

use bevy::{math::DVec2, prelude::*};

use crate::{
    math,
    physics::{
        Id, Ids,
        bodies::{
            body::{Body, Static},
            links::Link,
            material::{Material, Materials},
        },
    },
};

/// A body or a point of one, in SI units.
#[derive(Clone, Copy)]
pub struct State {
    pub position: DVec2,
    pub velocity: DVec2,
    pub angle: f64,
    pub spin: f64,
    pub mass: f64,
    pub inertia: f64,
}

/// Gives the state of a body that exists.
pub type Bodies<'a> = &'a dyn Fn(Id) -> Option<State>;

pub type Getter = fn(&State) -> f64;

/// The first five are those of a point too.
pub const KEYS: [(&str, Getter); 9] = [
    ("x", |it| it.position.x),
    ("y", |it| it.position.y),
    ("vx", |it| it.velocity.x),
    ("vy", |it| it.velocity.y),
    ("speed", |it| it.velocity.length()),
    ("angle", |it| it.angle),
    ("spin", |it| it.spin),
    ("m", |it| it.mass),
    ("I", |it| it.inertia),
];
pub const KEYS_OF_POINT: usize = 5;

impl State {
    /// At rest at the origin.
    pub const WORLD: Self =
        Self { position: DVec2::ZERO, velocity: DVec2::ZERO, angle: 0.0, spin: 0.0, mass: 0.0, inertia: 0.0 };

    pub fn new(body: &Body, density: f64, is_static: bool) -> Self {
        let (velocity, spin) = if is_static { (DVec2::ZERO, 0.0) } else { (body.velocity, body.spin) };
        let (mass, inertia) = (body.mass_at(density), body.inertia_at(density));
        Self { position: body.position, velocity, angle: body.angle, spin, mass, inertia }
    }

    pub fn in_world(world: &World, id: Id) -> Option<Self> {
        let entity = world.get_entity(world.resource::<Ids>().entity(id)?).ok()?;
        let density = world.resource::<Materials>().get(*entity.get::<Material>()?).density;
        Some(Self::new(entity.get()?, density, entity.contains::<Static>()))
    }

    /// From its centre to a point in its frame, in the world's axes.
    pub fn arm(&self, at: DVec2) -> DVec2 {
        if at == DVec2::ZERO { at } else { math::unit_vector(self.angle).rotate(at) }
    }

    /// That of a point in its frame.
    pub fn at(self, at: DVec2) -> Self {
        let arm = self.arm(at);
        Self { position: self.position + arm, velocity: self.velocity + arm.perp() * self.spin, ..self }
    }
}

#[derive(Clone)]
pub enum Probe {
    /// Of the body that a force acts on.
    Own(Getter),
    /// Of a point in a body's frame.
    Point(Id, DVec2, Getter),
    /// The length of a link between these bodies.
    Span(Box<Link>, [Option<Id>; 2]),
}

impl Probe {
    pub fn read(&self, own: &State, bodies: Bodies) -> Option<f64> {
        match self {
            Self::Own(get) => Some(get(own)),
            Self::Point(body, at, get) => Some(get(&bodies(*body)?.at(*at))),
            Self::Span(link, ends) => {
                let point = |body: Option<Id>, at| Some(body.map_or(Some(State::WORLD), bodies)?.at(at).position);
                Some(link.span(point(ends[0], link.a.at)?, point(ends[1], link.b.at)?))
            }
        }
    }
}
