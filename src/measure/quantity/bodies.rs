//! The quantities of rigid bodies and links.

use bevy::{math::DVec2, prelude::*};

use super::{Probe, Quantity, Readings, parameters, speeds};
use crate::{
    physics::{
        Ids,
        bodies::{Body, Environment, Forces, Link, LinkState, Material, Materials, Static},
    },
    scene::prediction::Subject,
};

pub(super) const PROBE: Probe = Probe { read, parameters: parameters::list };

fn read(world: &mut World, subject: Subject, out: &mut Readings) {
    let entity = |id| world.get_entity(world.resource::<Ids>().entity(id)?).ok();
    match subject {
        Subject::Body(id) => _ = entity(id).and_then(|entity| read_body(world, entity, out)),
        Subject::Link(id) => _ = entity(id).and_then(|entity| read_link(world, entity, out)),
        Subject::Total => read_totals(world, out),
        Subject::Speeds => speeds::read(world, out),
        _ => {}
    }
}

/// The quantities that add up over bodies.
#[derive(Default)]
struct Amounts {
    translation: f64,
    rotation: f64,
    potential: f64,
    momentum: DVec2,
    /// About the origin.
    angular_momentum: f64,
}

impl Amounts {
    fn add(&mut self, body: &Body, density: f64, gravity: DVec2) {
        let (mass, inertia) = (body.mass_at(density), body.inertia_at(density));
        self.translation += mass * body.velocity.length_squared() / 2.0;
        self.rotation += inertia * body.spin * body.spin / 2.0;
        self.potential -= mass * gravity.dot(body.position);
        self.momentum += mass * body.velocity;
        self.angular_momentum += mass * body.position.perp_dot(body.velocity) + inertia * body.spin;
    }

    fn read(&self, elastic: Option<f64>, out: &mut Readings) {
        let kinetic = self.translation + self.rotation;
        out(Quantity::new("energy", "Total energy", "J"), kinetic + self.potential + elastic.unwrap_or(0.0));
        out(Quantity::new("kinetic", "Kinetic energy", "J"), kinetic);
        out(Quantity::new("rotational", "Kinetic energy of spin", "J"), self.rotation);
        out(Quantity::new("potential", "Gravitational energy", "J"), self.potential);
        if let Some(elastic) = elastic {
            out(ELASTIC, elastic);
        }
        out(Quantity::new("px", "Momentum x", "kg·m/s"), self.momentum.x);
        out(Quantity::new("py", "Momentum y", "kg·m/s"), self.momentum.y);
        out(Quantity::new("angular_momentum", "Angular momentum", "kg·m²/s"), self.angular_momentum);
    }
}

const ELASTIC: Quantity = Quantity::new("elastic", "Spring energy", "J");

fn read_body(world: &World, entity: EntityRef, out: &mut Readings) -> Option<()> {
    let (body, material, forces) = (entity.get::<Body>()?, entity.get::<Material>()?, entity.get::<Forces>()?);
    out(Quantity::new("y", "Position y", "m"), body.position.y);
    out(Quantity::new("x", "Position x", "m"), body.position.x);
    out(Quantity::new("vx", "Velocity x", "m/s"), body.velocity.x);
    out(Quantity::new("vy", "Velocity y", "m/s"), body.velocity.y);
    out(Quantity::new("speed", "Speed", "m/s"), body.velocity.length());
    out(Quantity::new("ax", "Acceleration x", "m/s²").step_mean(), forces.acceleration.x);
    out(Quantity::new("ay", "Acceleration y", "m/s²").step_mean(), forces.acceleration.y);
    out(Quantity::new("acceleration", "Acceleration", "m/s²").step_mean(), forces.acceleration.length());
    out(Quantity::new("angle", "Angle", "rad"), body.angle);
    out(Quantity::new("spin", "Spin", "rad/s"), body.spin);
    out(Quantity::new("alpha", "Angular acceleration", "rad/s²").step_mean(), forces.angular_acceleration);
    for (key, label, value) in [
        ("fx", "Net force x", forces.net().x),
        ("fy", "Net force y", forces.net().y),
        ("normal", "Normal force", forces.normal.length()),
        ("friction", "Friction force", forces.friction.length()),
        ("link", "Force of links", forces.link.length()),
        ("applied", "Applied force", forces.applied.length()),
        ("drag", "Drag force", forces.drag.length()),
    ] {
        out(Quantity::new(key, label, "N").step_mean(), value);
    }
    let mut amounts = Amounts::default();
    let density = world.resource::<Materials>().get(*material).density;
    amounts.add(body, density, world.resource::<Environment>().acting_gravity());
    amounts.read(None, out);
    Some(())
}

fn read_link(world: &World, entity: EntityRef, out: &mut Readings) -> Option<()> {
    let (link, state) = (entity.get::<Link>()?, entity.get::<LinkState>()?);
    out(Quantity::new("tension", "Tension", "N").step_mean(), state.tension);
    out(Quantity::new("length", "Length", "m"), link_length(world, link));
    out(Quantity::new("angle", "Swing angle", "rad"), link_angle(world, link));
    out(ELASTIC, link.energy(link_length(world, link)));
    out(Quantity::new("torque", "Motor torque", "N·m").step_mean(), state.torque);
    Some(())
}

// Taken from the ends, since `LinkState` knows nothing of an edit until the next step.
pub(super) fn link_length(world: &World, link: &Link) -> f64 {
    link.span(link.a.point(world), link.b.point(world))
}

/// Counter-clockwise from straight down, seen from the end that is fixed, or else from the second.
pub(super) fn link_angle(world: &World, link: &Link) -> f64 {
    let is_fixed = link.a.body.is_none_or(|body| world.get::<Static>(body).is_some());
    let (pivot, end) = if is_fixed { (link.a, link.b) } else { (link.b, link.a) };
    let along = end.point(world) - pivot.point(world);
    along.x.atan2(0.0 - along.y)
}

fn read_totals(world: &mut World, out: &mut Readings) {
    let elastic = world.query::<&Link>().iter(world).fold(0.0, |sum, link| sum + link.energy(link_length(world, link)));
    let mut bodies = world.query_filtered::<(&Body, &Material), Without<Static>>();
    let (materials, gravity) = (world.resource::<Materials>(), world.resource::<Environment>().acting_gravity());
    let mut amounts = Amounts::default();
    for (body, material) in bodies.iter(world) {
        amounts.add(body, materials.get(*material).density, gravity);
    }
    amounts.read(Some(elastic), out);
}
