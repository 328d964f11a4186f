//! Turns a body's components into the solver's terms.

use std::sync::Arc;

use bevy::{math::DVec2, prelude::Entity};

use crate::{
    math,
    physics::bodies::{
        body::Body,
        forces::{AllForces, Force},
        geometry::Hull,
        material::{Material, Materials},
        settings::{Environment, Walls},
        shape::Shape,
        store::{BodyProperties, BodyRecord, LastChange, Motion},
        units::Units,
    },
};

/// The keys of the four walls start here, beyond all ids. Those of the tracks' chords come just before.
pub const FIRST_WALL: u32 = u32::MAX - 3;
/// The walls are boxes this many times as thick as the room is large, so that they act as half-planes.
const WALL_THICKNESS: f64 = 1e3;

/// The component as the solver last wrote it.
pub fn current_body(record: &BodyRecord, properties: &BodyProperties, motion: &Motion, units: Units) -> Body {
    let (position, angle) = (motion.position * units.length, motion.angle);
    let (velocity, spin) = (motion.velocity * units.speed(), motion.spin / units.time);
    if properties.is_static() {
        record.body.clone()
    } else {
        Body { position, velocity, angle, spin, ..record.body.clone() }
    }
}

pub fn is_sound(body: &Body, properties: &BodyProperties, is_static: bool) -> bool {
    let is_positive = |value: f64| value > 0.0 && value.is_finite();
    let has_extent =
        is_positive(properties.radius) && !matches!(body.shape, Shape::Box(size) if !is_positive(size.min_element()));
    let can_move = is_positive(properties.inverse_mass)
        && is_positive(properties.inverse_inertia)
        && body.velocity.extend(body.spin).is_finite();
    has_extent && body.position.extend(body.angle).is_finite() && (is_static || can_move)
}

/// What a body's other components say.
#[derive(Clone, Copy)]
pub struct Identity {
    pub key: u32,
    pub entity: Option<Entity>,
    pub material: Material,
    pub is_static: bool,
}

impl Identity {
    pub fn of(body: &BodyProperties) -> Self {
        Self { key: body.key, entity: body.entity, material: body.material, is_static: body.is_static() }
    }

    pub fn properties(
        self,
        body: &Body,
        environment: &Environment,
        materials: &Materials,
        units: Units,
    ) -> BodyProperties {
        let Self { key, entity, material, is_static } = self;
        let rotation = if is_static { math::unit_vector(body.angle) } else { DVec2::X };
        let corners = body.shape.corners();
        let hull = (!corners.is_empty())
            .then(|| Arc::new(Hull::new(corners.iter().map(|corner| rotation.rotate(*corner / units.length)))));
        let radius = body.shape.bounding_radius() / units.length;
        let fixed =
            BodyProperties { radius, size: f64::INFINITY, hull, key, entity, material, ..BodyProperties::default() };
        if is_static {
            return fixed;
        }
        let density = materials.get(material).density;
        let inverse_mass = 1.0 / body.mass_at(density);
        let mut steady_acceleration = DVec2::ZERO;
        AllForces::add_steady(body, inverse_mass, environment, &mut steady_acceleration);
        BodyProperties {
            inverse_mass: inverse_mass * units.mass,
            inverse_inertia: units.inertia() / body.inertia_at(density),
            steady_acceleration: steady_acceleration / units.acceleration(),
            swing: if fixed.hull.is_some() { radius } else { 0.0 },
            size: fixed.hull.as_deref().map_or(radius, Hull::inner_radius),
            ..fixed
        }
    }
}

pub fn motion_of(body: &Body, properties: &BodyProperties, units: Units) -> Motion {
    let at_rest = Motion { position: body.position / units.length, angle: body.angle, ..Motion::default() };
    if properties.is_static() {
        return at_rest;
    }
    Motion {
        velocity: body.velocity / units.speed(),
        spin: body.spin * units.time,
        acceleration: properties.steady_acceleration,
        last_change: LastChange::Struck,
        ..at_rest
    }
}

/// The left, right, lower and upper wall.
pub fn wall_bodies(Walls { min, max }: Walls) -> [Body; 4] {
    let (centre, half) = (min.midpoint(max), (max - min) / 2.0);
    // A power of two, so that adding it and taking it away again rounds as little as can be.
    let reach = math::next_power_of_two(WALL_THICKNESS * half.max_element());
    [DVec2::NEG_X, DVec2::X, DVec2::NEG_Y, DVec2::Y]
        .map(|outwards| Body::new(Shape::Box(DVec2::splat(2.0 * reach)), centre + outwards * (half + reach)))
}
