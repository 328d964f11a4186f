//! The components of a rigid body.

use bevy::{math::DVec2, prelude::*};

use super::{
    material::Material,
    shape::{SLAB_THICKNESS, Shape},
};
use crate::{math, physics::Id};

/// The most bodies that a scene may hold.
pub const MAX_BODIES: usize = 200_000;

/// A rigid body. Edit any field and the next step uses it.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Id, Material, Forces, PreviousPose, Slot)]
#[non_exhaustive]
pub struct Body {
    /// Its outline, around the centre of mass.
    pub shape: Shape,
    /// The centre of mass, in m.
    pub position: DVec2,
    /// Counter-clockwise, in rad, and never wrapped.
    pub angle: f64,
    /// In m/s.
    pub velocity: DVec2,
    /// In rad/s.
    pub spin: f64,
    /// In kg; replaces the mass that follows from the density.
    pub mass: Option<f64>,
    /// In kg·m² about the centre of mass; replaces the inertia of the uniform shape.
    pub inertia: Option<f64>,
    /// A constant force on the centre of mass, in N.
    pub force: DVec2,
    /// In N·s/m; replaces [`Environment::linear_drag`](super::Environment::linear_drag).
    pub linear_drag: Option<f64>,
    /// In N·s²/m²; replaces [`Environment::quadratic_drag`](super::Environment::quadratic_drag).
    pub quadratic_drag: Option<f64>,
    /// In m/s, clockwise round it: the top of a belt carries things to the right.
    pub surface_speed: f64,
    /// Red, green and blue, in place of its material's colour.
    pub colour: Option<[u8; 3]>,
}

impl Body {
    /// A body at rest.
    pub fn new(shape: Shape, position: DVec2) -> Self {
        Self {
            shape,
            position,
            angle: 0.0,
            velocity: DVec2::ZERO,
            spin: 0.0,
            mass: None,
            inertia: None,
            force: DVec2::ZERO,
            linear_drag: None,
            quadratic_drag: None,
            surface_speed: 0.0,
            colour: None,
        }
    }

    /// The same body with a velocity.
    pub fn with_velocity(self, velocity: DVec2) -> Self {
        Self { velocity, ..self }
    }

    /// The same body, turned.
    pub fn with_angle(self, angle: f64) -> Self {
        Self { angle, ..self }
    }

    /// The same body, spinning.
    pub fn with_spin(self, spin: f64) -> Self {
        Self { spin, ..self }
    }

    /// The same body with an explicit mass.
    pub fn with_mass(self, mass: f64) -> Self {
        Self { mass: Some(mass), ..self }
    }

    /// The mass in kg when made of a material of this density.
    pub fn mass_at(&self, density: f64) -> f64 {
        self.mass.unwrap_or_else(|| density * self.shape.area() * SLAB_THICKNESS)
    }

    /// The moment of inertia in kg·m² when made of a material of this density.
    pub fn inertia_at(&self, density: f64) -> f64 {
        self.inertia.unwrap_or_else(|| self.mass_at(density) * self.shape.inertia_per_mass())
    }

    /// Converts a point from the body's frame to the world's.
    pub fn to_world(&self, local: DVec2) -> DVec2 {
        self.position + math::unit_vector(self.angle).rotate(local)
    }

    /// Converts a point from the world's frame to the body's.
    pub fn to_local(&self, point: DVec2) -> DVec2 {
        math::unit_vector(-self.angle).rotate(point - self.position)
    }

    /// Whether a world point lies inside it.
    pub fn contains(&self, point: DVec2) -> bool {
        self.shape.contains(self.to_local(point))
    }
}

/// Marks a body that never moves, whatever its velocity says.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Static;

/// The mean forces on a body over the last step, in N. Each is measured where it arises, and they sum to mass times
/// [`Self::acceleration`] but for rounding.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Forces {
    /// The change of velocity over the step, in m/s².
    pub acceleration: DVec2,
    /// The change of spin over the step, in rad/s².
    pub angular_acceleration: f64,
    /// Gravity, and the attraction of other bodies.
    pub weight: DVec2,
    /// Contacts and impacts, along their normals.
    pub normal: DVec2,
    /// Contacts and impacts along their surfaces, rails and the table.
    pub friction: DVec2,
    /// Links of every kind.
    pub link: DVec2,
    /// [`Body::force`], the grab, formulas, a drive and every [`ForceLaw`](super::ForceLaw).
    pub applied: DVec2,
    /// The air, and fluids.
    pub drag: DVec2,
    /// Archimedes' force.
    pub buoyancy: DVec2,
}

impl Forces {
    /// The sum of all of them.
    pub fn net(&self) -> DVec2 {
        self.weight + self.normal + self.friction + self.link + self.applied + self.drag + self.buoyancy
    }

    /// These, and `other` times a share.
    pub(super) fn plus(self, other: &Self, share: f64) -> Self {
        Self {
            acceleration: self.acceleration + other.acceleration * share,
            angular_acceleration: self.angular_acceleration + other.angular_acceleration * share,
            weight: self.weight + other.weight * share,
            normal: self.normal + other.normal * share,
            friction: self.friction + other.friction * share,
            link: self.link + other.link * share,
            applied: self.applied + other.applied * share,
            drag: self.drag + other.drag * share,
            buoyancy: self.buoyancy + other.buoyancy * share,
        }
    }
}

/// How a body moved in the last step, for drawing between steps.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct PreviousPose {
    // Kept as a difference, so that a body that is spawned or moved by hand is drawn where it is.
    pub(super) moved: Vec2,
    pub(super) turned: f32,
}

impl PreviousPose {
    /// The position and angle at a blend between the previous step (0) and the latest (1).
    pub fn blend(&self, body: &Body, blend: f64) -> (DVec2, f64) {
        let back = 1.0 - blend;
        (body.position - back * self.moved.as_dvec2(), body.angle - back * f64::from(self.turned))
    }
}

/// Where the solver keeps a body.
#[derive(Component, Clone, Copy)]
pub(super) struct Slot(pub u32);

impl Default for Slot {
    fn default() -> Self {
        Self(u32::MAX)
    }
}
