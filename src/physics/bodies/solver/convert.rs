//! Turns a body's components into the solver's terms.

use std::sync::Arc;

use bevy::math::DVec2;

use super::{
    geometry::Hull,
    store::{History, Motion, Record, Traits},
};
use crate::physics::bodies::{Body, Environment, Material, Materials, Shape, Walls};

/// The walls are boxes this many times as thick as the room is large, so that they act as half-planes.
const WALL_THICKNESS: f64 = 1e3;

/// The component as the solver last wrote it.
pub(super) fn current_body(record: &Record, traits: &Traits, motion: &Motion) -> Body {
    let Motion { position, velocity, angle, spin, .. } = *motion;
    if traits.is_static() {
        record.body.clone()
    } else {
        Body { position, velocity, angle, spin, ..record.body.clone() }
    }
}

pub(super) fn is_sound(body: &Body, traits: &Traits, is_static: bool) -> bool {
    let is_positive = |value: f64| value > 0.0 && value.is_finite();
    let has_extent =
        is_positive(traits.radius) && !matches!(body.shape, Shape::Box(size) if !is_positive(size.min_element()));
    let can_move = is_positive(traits.inverse_mass)
        && is_positive(traits.inverse_inertia)
        && body.velocity.extend(body.spin).is_finite();
    has_extent && body.position.extend(body.angle).is_finite() && (is_static || can_move)
}

pub(super) fn traits_of(
    body: &Body,
    key: u32,
    material: Material,
    is_static: bool,
    environment: &Environment,
    materials: &Materials,
) -> Traits {
    let rotation = if is_static { DVec2::from_angle(body.angle) } else { DVec2::X };
    let corners = body.shape.corners();
    let hull =
        (!corners.is_empty()).then(|| Arc::new(Hull::new(corners.iter().map(|corner| rotation.rotate(*corner)))));
    let radius = body.shape.bounding_radius();
    let fixed = Traits { radius, size: f64::INFINITY, hull, key, material, ..Traits::default() };
    if is_static {
        return fixed;
    }
    let density = materials.get(material).density;
    let inverse_mass = 1.0 / body.mass_at(density);
    let linear_drag = body.linear_drag.unwrap_or(environment.linear_drag);
    let quadratic_drag = body.quadratic_drag.unwrap_or(environment.quadratic_drag);
    Traits {
        inverse_mass,
        inverse_inertia: 1.0 / body.inertia_at(density),
        free_acceleration: environment.acting_gravity() + body.force * inverse_mass,
        drag: (DVec2::new(linear_drag, quadratic_drag) * inverse_mass).as_vec2(),
        swing: if fixed.hull.is_some() { radius } else { 0.0 },
        size: fixed.hull.as_deref().map_or(radius, Hull::inner_radius),
        ..fixed
    }
}

pub(super) fn motion_of(body: &Body, traits: &Traits) -> Motion {
    let at_rest = Motion { position: body.position, angle: body.angle, ..Motion::default() };
    if traits.is_static() {
        return at_rest;
    }
    Motion {
        velocity: body.velocity,
        spin: body.spin,
        acceleration: traits.free_acceleration,
        history: History::Struck,
        ..at_rest
    }
}

/// The left, right, lower and upper wall.
pub(super) fn wall_bodies(Walls { min, max }: Walls) -> [Body; 4] {
    let (centre, half) = (min.midpoint(max), (max - min) / 2.0);
    // A power of two, so that adding it and taking it away again rounds as little as can be.
    let reach = (WALL_THICKNESS * half.max_element()).log2().ceil().exp2();
    [DVec2::NEG_X, DVec2::X, DVec2::NEG_Y, DVec2::Y]
        .map(|outwards| Body::new(Shape::Box(DVec2::splat(2.0 * reach)), centre + outwards * (half + reach)))
}
