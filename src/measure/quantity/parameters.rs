//! The names that a formula about rigid bodies may use: `g`, `m` of its own subject, `bob.m` of another, and
//! `block.slope.mu` of two that touch.

use bevy::prelude::*;

use super::{Parameters, bodies};
use crate::{
    physics::{
        Id, Ids,
        bodies::{Body, Environment, Link, LinkKind, Material, Materials, Shape, Static},
    },
    scene::prediction::Subject,
};

/// Only the first so many named bodies and links can be named in a formula.
const MOST_NAMED: usize = 200;
/// Only the first so many named bodies have names for their pairs, whose number grows with the square.
const MOST_PAIRED: usize = 24;

pub(super) fn list(world: &mut World, subject: Subject, out: &mut Parameters) {
    if let Subject::Body(id) | Subject::Link(id) = subject
        && let Some(entity) = world.resource::<Ids>().entity(id)
    {
        of_entity(world, entity, out);
        // A pendulum's bob knows its rod's `L`, and the rod its bob's `m`.
        if let Some(partner) = partner(world, entity) {
            of_entity(world, partner, out);
        }
    }
    of_scene(world, out);

    let mut named = world.query::<(&Id, Entity, &Name, Option<&Material>)>();
    let mut named: Vec<_> = named.iter(world).collect();
    named.sort_by_key(|(id, ..)| **id);
    for (_, entity, name, _) in named.iter().take(MOST_NAMED) {
        of_entity(world, *entity, &mut |key, value, unit| out(&format!("{name}.{key}"), value, unit));
    }
    let environment = world.resource::<Environment>();
    let walls = environment.walls.map(|_| ("wall", environment.wall_material));
    let bodies = named.iter().filter_map(|(_, _, name, material)| Some((name.as_str(), *(*material)?)));
    of_pairs(world.resource(), &bodies.take(MOST_PAIRED).chain(walls).collect::<Vec<_>>(), out);
}

/// A link's moving body, or a body's first link.
fn partner(world: &mut World, entity: Entity) -> Option<Entity> {
    let ends = |link: &Link| [link.a.body, link.b.body].into_iter().flatten();
    if let Some(link) = world.get::<Link>(entity) {
        return ends(link).find(|body| world.get::<Static>(*body).is_none());
    }
    let mut links = world.query::<(&Id, Entity, &Link)>();
    let attached = links.iter(world).filter(|(.., link)| ends(link).any(|body| body == entity));
    attached.min_by_key(|(id, ..)| **id).map(|(_, link, _)| link)
}

fn of_scene(world: &mut World, out: &mut Parameters) {
    let gravity = world.resource::<Environment>().acting_gravity();
    out("g", gravity.length(), "m/s²");
    out("gx", gravity.x, "m/s²");
    out("gy", gravity.y, "m/s²");
    let mut moving = world.query_filtered::<(&Body, &Material), Without<Static>>();
    let materials = world.resource::<Materials>();
    let masses = moving.iter(world).map(|(body, material)| body.mass_at(materials.get(*material).density));
    out("N", masses.len() as f64, "");
    out("M", masses.sum(), "kg");
    (bodies::PROBE.read)(world, Subject::Total, &mut |quantity, value| match quantity.key {
        "energy" => out("E0", value, quantity.unit),
        "kinetic" => out("Ek0", value, quantity.unit),
        _ => {}
    });
}

fn of_entity(world: &World, entity: Entity, out: &mut Parameters) {
    if let (Some(body), Some(material)) = (world.get(entity), world.get(entity)) {
        of_body(world, body, *material, out);
    } else if let Some(link) = world.get(entity) {
        of_link(world, link, out);
    }
}

fn of_body(world: &World, body: &Body, material: Material, out: &mut Parameters) {
    let (air, density) = (world.resource::<Environment>(), world.resource::<Materials>().get(material).density);
    out("m", body.mass_at(density), "kg");
    out("I", body.inertia_at(density), "kg·m²");
    if let Shape::Box(size) = body.shape {
        out("width", size.x, "m");
        out("height", size.y, "m");
    } else {
        out("r", body.shape.bounding_radius(), "m");
    }
    out("x0", body.position.x, "m");
    out("y0", body.position.y, "m");
    out("vx0", body.velocity.x, "m/s");
    out("vy0", body.velocity.y, "m/s");
    out("v0", body.velocity.length(), "m/s");
    out("angle0", body.angle, "rad");
    out("spin0", body.spin, "rad/s");
    out("Fx", body.force.x, "N");
    out("Fy", body.force.y, "N");
    out("b", body.linear_drag.unwrap_or(air.linear_drag), "N·s/m");
    out("c", body.quadratic_drag.unwrap_or(air.quadratic_drag), "N·s²/m²");
}

fn of_link(world: &World, link: &Link, out: &mut Parameters) {
    match link.kind {
        LinkKind::Rod { length } | LinkKind::Rope { length } | LinkKind::Pulley { length, .. } => out("L", length, "m"),
        LinkKind::Spring { length, stiffness, damping } => {
            out("L", length, "m");
            out("k", stiffness, "N/m");
            out("damping", damping, "N·s/m");
        }
        LinkKind::Hinge { motor } => out("speed", motor.map_or(0.0, |motor| motor.speed), "rad/s"),
    }
    out("L0", bodies::link_length(world, link), "m");
    out("theta0", bodies::link_angle(world, link), "rad");
}

fn of_pairs(materials: &Materials, bodies: &[(&str, Material)], out: &mut Parameters) {
    for (a, first) in bodies {
        for (b, second) in bodies.iter().filter(|(b, _)| b != a) {
            let surface = materials.surface(*first, *second);
            out(&format!("{a}.{b}.e"), surface.restitution, "");
            out(&format!("{a}.{b}.mu"), surface.friction, "");
            out(&format!("{a}.{b}.mu_s"), surface.static_friction, "");
            out(&format!("{a}.{b}.mu_r"), surface.rolling_resistance, "");
        }
    }
}
