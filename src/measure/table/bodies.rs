//! The tables of rigid bodies and of their links.

use std::io;

use bevy::{ecs::component::Mutable, prelude::*};

use super::TableWriter;
use crate::physics::{
    self, Clock, Fault, Id, SceneKind, Snapshot,
    bodies::{Body, Environment, Forces, Link, LinkState, Material, Materials, Static},
};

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
    "ax_m_s2",
    "ay_m_s2",
    "alpha_rad_s2",
    "weightx_n",
    "weighty_n",
    "normalx_n",
    "normaly_n",
    "frictionx_n",
    "frictiony_n",
    "linkx_n",
    "linky_n",
    "appliedx_n",
    "appliedy_n",
    "dragx_n",
    "dragy_n",
];

pub(super) const LINK_COLUMNS: &[&str] = &["time_s", "name", "length_m", "tension_n", "energy_j", "torque_n_m"];

pub(super) fn write_rows(world: &mut World, time: f64, table: &mut TableWriter) -> io::Result<()> {
    let mut bodies = world.query_filtered::<(&Id, &Name, &Body, &Material, &Forces), Without<Static>>();
    let (gravity, materials) = (world.resource::<Environment>().acting_gravity(), world.resource::<Materials>());
    for (_, name, body, material, forces) in bodies.iter(world).sort::<&Id>() {
        let density = materials.get(*material).density;
        let (mass, inertia) = (body.mass_at(density), body.inertia_at(density));
        let kinetic = (mass * body.velocity.length_squared() + inertia * body.spin * body.spin) / 2.0;
        let potential = -mass * gravity.dot(body.position);
        if !(kinetic + potential + forces.net().element_sum()).is_finite() {
            return Err(io::Error::other(format!("the motion of `{name}` is no longer finite at {time:.3} s")));
        }
        table.numbers([time])?;
        table.text(name)?;
        table.numbers([body.position.x, body.position.y, body.angle, body.velocity.x, body.velocity.y, body.spin])?;
        table.numbers([
            kinetic,
            potential,
            forces.acceleration.x,
            forces.acceleration.y,
            forces.angular_acceleration,
        ])?;
        for force in [forces.weight, forces.normal, forces.friction, forces.link, forces.applied, forces.drag] {
            table.numbers(force.to_array())?;
        }
        table.end_row()?;
    }
    Ok(())
}

pub(super) fn write_link_rows(world: &mut World, time: f64, table: &mut TableWriter) -> io::Result<()> {
    for (_, name, link, state) in world.query::<(&Id, &Name, &Link, &LinkState)>().iter(world).sort::<&Id>() {
        // Not the state's length, which in the first sample is that of a step later.
        let span = link.span(link.a.point(world), link.b.point(world));
        table.numbers([time])?;
        table.text(name)?;
        table.numbers([span, state.tension, link.energy(span), state.torque])?;
        table.end_row()?;
    }
    Ok(())
}

/// Forces are means over the step before, and the first sample has none. While it is taken, the bodies and links
/// hold those of the step after, so that a plot of them does not start with a jump from zero.
pub(crate) fn with_coming_forces<R>(world: &mut World, sample: impl FnOnce(&mut World) -> R) -> R {
    if world.resource::<Clock>().kind != SceneKind::Bodies {
        return sample(world);
    }
    let now = Snapshot::capture(world);
    physics::step(world);
    let coming = world.resource::<Fault>().0.is_none().then(|| (copy::<Forces>(world), copy::<LinkState>(world)));
    now.restore(world);
    let Some((mut forces, mut links)) = coming else { return sample(world) };
    let mut swap_all = |world: &mut World| {
        swap(world, &mut forces);
        swap(world, &mut links);
    };
    swap_all(world);
    let result = sample(world);
    swap_all(world);
    result
}

fn copy<C: Component + Copy>(world: &mut World) -> Vec<(Entity, C)> {
    world.query::<(Entity, &C)>().iter(world).map(|(entity, value)| (entity, *value)).collect()
}

fn swap<C: Component<Mutability = Mutable>>(world: &mut World, values: &mut [(Entity, C)]) {
    for (entity, value) in values {
        if let Some(mut held) = world.get_mut::<C>(*entity) {
            std::mem::swap(&mut *held, value);
        }
    }
}
