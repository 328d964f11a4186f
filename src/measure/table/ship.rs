//! The ship's table.

use std::io;

use bevy::prelude::*;

use super::TableWriter;
use crate::physics::ship::Flight;

pub(super) const COLUMNS: &[&str] = &[
    "time_s",
    "name",
    "x_m",
    "y_m",
    "angle_rad",
    "vx_m_s",
    "vy_m_s",
    "spin_rad_s",
    "kinetic_j",
    "potential_j",
    "left_n",
    "right_n",
    "ax_m_s2",
    "ay_m_s2",
    "alpha_rad_s2",
    "distance_m",
    "mass_kg",
    "fuel_kg",
    "gates",
    "result",
];

pub(super) fn write_rows(world: &mut World, time: f64, table: &mut TableWriter) -> io::Result<()> {
    let Some(flight) = Flight::gather(world) else { return Ok(()) };
    let (ship, thrust, acceleration) = (&flight.ship, flight.thrust(), flight.acceleration());
    table.numbers([time])?;
    table.text("ship")?;
    table.numbers([ship.position.x, ship.position.y, ship.angle, ship.velocity.x, ship.velocity.y, ship.spin])?;
    table.numbers([ship.kinetic_energy(), flight.space.potential_energy(ship), thrust.left, thrust.right])?;
    table.numbers([acceleration.x, acceleration.y, ship.angular_acceleration(thrust), ship.distance])?;
    table.numbers([ship.total_mass(), ship.fuel.map_or(0.0, |fuel| fuel.mass), flight.progress.gates_passed.into()])?;
    table.numbers([match (flight.progress.won_at, flight.progress.touchdown) {
        (Some(_), _) => 1.0,
        (None, Some(_)) => -1.0,
        (None, None) => 0.0,
    }])?;
    table.end_row()
}
