//! Setting one property of some bodies.

use bevy::{math::DVec2, prelude::*};

use super::{check, check_given, check_vector, present};
use crate::{
    edit::{Edit, Scope},
    physics::{
        Id,
        bodies::{Body, Environment, Material, Shape, Static},
    },
    scene::rules,
};

/// A property of a [`Body`] with its new value. [`Place`](super::Place) sets the position and the angle.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum BodyField {
    Shape(Shape),
    Material(Material),
    Static(bool),
    Velocity(DVec2),
    Spin(f64),
    Mass(Option<f64>),
    Inertia(Option<f64>),
    Force(DVec2),
    LinearDrag(Option<f64>),
    QuadraticDrag(Option<f64>),
}

pub(crate) struct SetBody {
    pub(crate) ids: Vec<Id>,
    pub(crate) field: BodyField,
}

impl Edit for SetBody {
    fn label(&self) -> &'static str {
        match self.field {
            BodyField::Shape(_) => "Resize",
            BodyField::Material(_) => "Change material",
            BodyField::Static(true) => "Make static",
            BodyField::Static(false) => "Make movable",
            BodyField::Velocity(_) => "Set velocity",
            BodyField::Spin(_) => "Set spin",
            BodyField::Mass(_) => "Set mass",
            BodyField::Inertia(_) => "Set inertia",
            BodyField::Force(_) => "Set force",
            BodyField::LinearDrag(_) | BodyField::QuadraticDrag(_) => "Set drag",
        }
    }

    fn scope(&self) -> Scope {
        Scope::Setting
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        self.field.check()?;
        let mut entities = Vec::new();
        for (entity, body) in present(world, &self.ids) {
            if self.field == BodyField::Static(false) {
                check_position(world, body.position, false)?;
            }
            entities.push(entity);
        }
        for entity in entities {
            self.field.set(world.entity_mut(entity));
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.ids.as_slice())
    }
}

impl BodyField {
    fn check(&self) -> Result<(), String> {
        match self {
            Self::Shape(shape) => check_shape(shape),
            Self::Material(_) | Self::Static(_) => Ok(()),
            Self::Velocity(velocity) => check_vector("The velocity", rules::VELOCITY, *velocity),
            Self::Spin(spin) => check("The spin", rules::SPIN, *spin),
            Self::Mass(mass) => check_given("The mass", rules::MASS, *mass),
            Self::Inertia(inertia) => check_given("The inertia", rules::INERTIA, *inertia),
            Self::Force(force) => check_vector("The force", rules::FORCE, *force),
            Self::LinearDrag(drag) => check_given("Linear drag", rules::DAMPING, *drag),
            Self::QuadraticDrag(drag) => check_given("Quadratic drag", rules::QUADRATIC_DRAG, *drag),
        }
    }

    fn set(&self, mut entity: EntityWorldMut) {
        let Some(mut body) = entity.get_mut::<Body>() else { return };
        match self.clone() {
            Self::Shape(shape) => body.shape = shape,
            Self::Material(material) => _ = entity.insert(material),
            Self::Static(true) => {
                (body.velocity, body.spin) = (DVec2::ZERO, 0.0);
                entity.insert(Static);
            }
            Self::Static(false) => _ = entity.remove::<Static>(),
            Self::Velocity(velocity) => body.velocity = velocity,
            Self::Spin(spin) => body.spin = spin,
            Self::Mass(mass) => body.mass = mass,
            Self::Inertia(inertia) => body.inertia = inertia,
            Self::Force(force) => body.force = force,
            Self::LinearDrag(drag) => body.linear_drag = drag,
            Self::QuadraticDrag(drag) => body.quadratic_drag = drag,
        }
    }
}

pub(super) fn check_shape(shape: &Shape) -> Result<(), String> {
    match shape {
        Shape::Circle(radius) => check("The radius", rules::SIZE, *radius),
        Shape::Box(size) => check_vector("The width and the height", rules::SIZE, *size),
        Shape::Polygon(_) => check("The polygon's size", rules::SIZE, shape.bounding_radius()),
    }
}

/// A body that can move must also be inside the walls.
pub(super) fn check_position(world: &World, position: DVec2, fixed: bool) -> Result<(), String> {
    check_vector("The position", rules::POSITION, position)?;
    match world.resource::<Environment>().walls {
        Some(walls) if !fixed && position.clamp(walls.min, walls.max) != position => {
            Err("That is outside the walls. Stay inside them, or change them under Air and walls.".to_owned())
        }
        _ => Ok(()),
    }
}
