//! The quantities of the cloth and its vertices.

use bevy::{math::DVec3, prelude::*};

use super::{Parameters, Probe, Quantity, Readings};
use crate::{
    physics::cloth::{ClothSettings, ClothVertex, Sheet},
    scene::prediction::Subject,
};

pub(super) const PROBE: Probe = Probe { read, parameters };

fn read(world: &mut World, subject: Subject, out: &mut Readings) {
    match subject {
        Subject::Vertex { row, column } => {
            if let Some(vertex) = Sheet::vertex(world, row as usize, column as usize) {
                read_vertex(world, vertex, out);
            }
        }
        Subject::Total => read_totals(world, out),
        _ => {}
    }
}

fn read_vertex(world: &World, vertex: &ClothVertex, out: &mut Readings) {
    let (position, velocity) = (vertex.position.as_dvec3(), vertex.velocity.as_dvec3());
    out(Quantity::new("z", "Height z", "m"), position.z);
    out(Quantity::new("x", "Position x", "m"), position.x);
    out(Quantity::new("y", "Position y", "m"), position.y);
    out(Quantity::new("vx", "Velocity x", "m/s"), velocity.x);
    out(Quantity::new("vy", "Velocity y", "m/s"), velocity.y);
    out(Quantity::new("vz", "Velocity z", "m/s"), velocity.z);
    out(Quantity::new("speed", "Speed", "m/s"), velocity.length());
    out(Quantity::new("strain", "Strain", ""), Sheet::strain_at(world, vertex).into());
    let mut amounts = Amounts::default();
    amounts.add(vertex, world.resource::<ClothSettings>());
    amounts.read(None, out);
}

fn read_totals(world: &mut World, out: &mut Readings) {
    let mut amounts = Amounts::default();
    let mut vertices = world.query::<&ClothVertex>();
    let settings = world.resource::<ClothSettings>();
    // In the grid's order, so that the sums do not depend on how the entities are stored.
    for vertex in vertices.iter_many(world, world.resource::<Sheet>().entities()) {
        amounts.add(vertex, settings);
    }
    amounts.read(Some(Sheet::elastic_energy(world)), out);
    out(Quantity::new("weight", "Weight", "N"), settings.weight());
}

/// The quantities that add up over vertices.
#[derive(Default)]
struct Amounts {
    kinetic: f64,
    potential: f64,
    momentum: DVec3,
    /// About the origin.
    angular_momentum: DVec3,
    pin_force: DVec3,
}

impl Amounts {
    fn add(&mut self, vertex: &ClothVertex, settings: &ClothSettings) {
        let (position, velocity) = (vertex.position.as_dvec3(), vertex.velocity.as_dvec3());
        let mass = settings.mass_at(vertex.row(), vertex.column());
        self.kinetic += mass * velocity.length_squared() / 2.0;
        self.potential += mass * settings.acting_gravity() * position.z;
        self.momentum += mass * velocity;
        self.angular_momentum += mass * position.cross(velocity);
        self.pin_force += vertex.pin_force().as_dvec3();
    }

    fn read(&self, elastic: Option<f64>, out: &mut Readings) {
        out(Quantity::new("energy", "Total energy", "J"), self.kinetic + self.potential + elastic.unwrap_or(0.0));
        out(Quantity::new("kinetic", "Kinetic energy", "J"), self.kinetic);
        out(Quantity::new("potential", "Gravitational energy", "J"), self.potential);
        if let Some(elastic) = elastic {
            out(Quantity::new("elastic", "Elastic energy", "J"), elastic);
        }
        out(Quantity::new("px", "Momentum x", "kg·m/s"), self.momentum.x);
        out(Quantity::new("py", "Momentum y", "kg·m/s"), self.momentum.y);
        out(Quantity::new("pz", "Momentum z", "kg·m/s"), self.momentum.z);
        out(Quantity::new("angular_momentum", "Angular momentum about z", "kg·m²/s"), self.angular_momentum.z);
        out(Quantity::new("pin_x", "Pin force x", "N").step_mean(), self.pin_force.x);
        out(Quantity::new("pin_y", "Pin force y", "N").step_mean(), self.pin_force.y);
        out(Quantity::new("pin_z", "Pin force z", "N").step_mean(), self.pin_force.z);
    }
}

fn parameters(world: &mut World, subject: Subject, out: &mut Parameters) {
    let settings = world.resource::<ClothSettings>();
    out("A", settings.amplitude, "m");
    out("f", settings.frequency, "Hz");
    out("g", settings.acting_gravity(), "m/s²");
    out("L", settings.layout.size, "m");
    out("M", settings.fabric.density * settings.layout.size.powi(2), "kg");
    out("density", settings.fabric.density, "kg/m²");
    out("damping", settings.damping, "1/s");
    out("stretch_compliance", settings.fabric.stretch_compliance, "m/N");
    let Subject::Vertex { row, column } = subject else { return };
    if let Some(vertex) = Sheet::vertex(world, row as usize, column as usize) {
        out("m", settings.mass_at(vertex.row(), vertex.column()), "kg");
        for (name, start) in ["x0", "y0", "z0"].into_iter().zip(vertex.position.to_array()) {
            out(name, start.into(), "m");
        }
    }
}
