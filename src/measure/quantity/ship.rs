//! The ship's quantities for plots, and its parameters for formulas.

use bevy::prelude::*;

use crate::{
    measure::quantity::{Parameters, Probe, Quantity, Readings},
    physics::ship::Flight,
    scene::prediction::Subject,
};

pub(super) const PROBE: Probe = Probe { read, parameters };

fn read(world: &mut World, subject: Subject, out: &mut Readings) {
    match (subject, Flight::gather(world)) {
        (Subject::Ship, Some(flight)) => {
            read_motion(&flight, out);
            read_totals(&flight, out);
        }
        (Subject::Total, Some(flight)) => read_totals(&flight, out),
        _ => {}
    }
}

fn read_motion(flight: &Flight, out: &mut Readings) {
    let (ship, thrust, acceleration) = (&flight.ship, flight.thrust(), flight.acceleration());
    let centre = flight.space.planet.map(|planet| planet.position).unwrap_or_default();
    out(Quantity::new("speed", "Speed v", "m/s"), ship.velocity.length());
    out(Quantity::new("x", "Position x", "m"), ship.position.x);
    out(Quantity::new("y", "Position y", "m"), ship.position.y);
    out(Quantity::new("distance", "Distance flown s", "m"), ship.distance);
    out(Quantity::new("radius", "Distance from the planet or origin", "m"), ship.position.distance(centre));
    out(Quantity::new("vx", "Velocity x", "m/s"), ship.velocity.x);
    out(Quantity::new("vy", "Velocity y", "m/s"), ship.velocity.y);
    out(Quantity::new("acceleration", "Acceleration a", "m/s²"), acceleration.length());
    out(Quantity::new("ax", "Acceleration x", "m/s²"), acceleration.x);
    out(Quantity::new("ay", "Acceleration y", "m/s²"), acceleration.y);
    out(Quantity::new("angle", "Angle φ", "rad"), ship.angle);
    out(Quantity::new("spin", "Spin ω", "rad/s"), ship.spin);
    out(Quantity::new("alpha", "Angular acceleration ε", "rad/s²"), ship.angular_acceleration(thrust));
    out(Quantity::new("left", "Left thrust", "N"), thrust.left);
    out(Quantity::new("right", "Right thrust", "N"), thrust.right);
    out(Quantity::new("torque", "Torque", "N·m"), thrust.torque(ship.arm()));
    out(Quantity::new("mass", "Mass with fuel", "kg"), ship.total_mass());
    out(Quantity::new("fuel", "Fuel", "kg"), ship.fuel.map_or(0.0, |fuel| fuel.mass));
}

fn read_totals(flight: &Flight, out: &mut Readings) {
    let ship = &flight.ship;
    let (kinetic, potential) = (ship.kinetic_energy(), flight.space.potential_energy(ship));
    let (momentum, spin_momentum) = (ship.total_mass() * ship.velocity, ship.inertia() * ship.spin);
    let angular_momentum = ship.position.perp_dot(momentum) + spin_momentum;
    out(Quantity::new("energy", "Total energy", "J"), kinetic + potential);
    out(Quantity::new("kinetic", "Kinetic energy", "J"), kinetic);
    out(Quantity::new("rotational", "Kinetic energy of spin", "J"), spin_momentum * ship.spin / 2.0);
    out(Quantity::new("potential", "Gravitational energy", "J"), potential);
    out(Quantity::new("px", "Momentum x", "kg·m/s"), momentum.x);
    out(Quantity::new("py", "Momentum y", "kg·m/s"), momentum.y);
    out(Quantity::new("angular_momentum", "Angular momentum", "kg·m²/s"), angular_momentum);
}

fn parameters(world: &mut World, _: Subject, out: &mut Parameters) {
    let Some(flight) = Flight::gather(world) else { return };
    let (ship, thrust) = (&flight.ship, flight.thrust());
    out("m", ship.total_mass(), "kg");
    out("D", ship.base, "m");
    out("r", ship.arm(), "m");
    out("I", ship.inertia(), "kg·m²");
    out("F_left", thrust.left, "N");
    out("F_right", thrust.right, "N");
    out("F_max", flight.max_thrust(), "N");
    out("g", flight.space.gravity_at(ship.position).length(), "m/s²");
    if let Some(fuel) = ship.fuel {
        out("m_dry", ship.mass, "kg");
        out("u", fuel.exhaust_velocity, "m/s");
    }
    if let Some(planet) = flight.space.planet {
        out("mu", planet.mu, "m³/s²");
        out("R", planet.radius, "m");
    }
}
