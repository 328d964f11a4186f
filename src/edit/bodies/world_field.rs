//! Setting what all bodies share: the surroundings, the materials and the solver.

use bevy::{math::DVec2, prelude::*};

use super::{check, check_given, check_vector, names::check_name};
use crate::{
    edit::{Edit, Scope},
    physics::bodies::{Body, Environment, Material, Materials, PairOverride, SolverSettings, Static, Walls},
    scene::rules,
};

/// A property of the [`Environment`] with its new value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WorldField {
    /// Also switches gravity on.
    Gravity(DVec2),
    GravityOn(bool),
    Walls(Option<Walls>),
    WallMaterial(Material),
    LinearDrag(f64),
    QuadraticDrag(f64),
}

pub(crate) struct SetWorld(pub(crate) WorldField);

impl Edit for SetWorld {
    fn label(&self) -> &'static str {
        match self.0 {
            WorldField::Gravity(_) => "Set gravity",
            WorldField::GravityOn(_) => "Switch gravity",
            WorldField::Walls(_) | WorldField::WallMaterial(_) => "Change walls",
            WorldField::LinearDrag(_) | WorldField::QuadraticDrag(_) => "Set air drag",
        }
    }

    fn scope(&self) -> Scope {
        Scope::Setting
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        let mut new = world.resource::<Environment>().clone();
        match self.0 {
            WorldField::Gravity(gravity) => (new.gravity, new.gravity_on) = (gravity, true),
            WorldField::GravityOn(on) => new.gravity_on = on,
            WorldField::Walls(walls) => new.walls = walls.map(|walls| check_walls(world, walls)).transpose()?,
            WorldField::WallMaterial(material) => new.wall_material = material,
            WorldField::LinearDrag(drag) => new.linear_drag = drag,
            WorldField::QuadraticDrag(drag) => new.quadratic_drag = drag,
        }
        check_vector("Gravity", rules::GRAVITY, new.gravity)?;
        check("Linear drag", rules::DAMPING, new.linear_drag)?;
        check("Quadratic drag", rules::QUADRATIC_DRAG, new.quadratic_drag)?;
        world.insert_resource(new);
        Ok(())
    }
}

fn check_walls(world: &mut World, walls: Walls) -> Result<Walls, String> {
    check_vector("A corner of the walls", rules::POSITION, walls.min)?;
    check_vector("A corner of the walls", rules::POSITION, walls.max)?;
    check_vector("The distance between the walls", rules::SIZE, walls.max - walls.min)?;
    let mut bodies = world.query_filtered::<&Body, Without<Static>>();
    match bodies.iter(world).map(|body| body.position).find(|at| at.clamp(walls.min, walls.max) != *at) {
        Some(DVec2 { x, y }) => Err(format!("That would shut out the body at ({x:.2}, {y:.2}) m; move it first.")),
        None => Ok(walls),
    }
}

/// A property of a material with its new value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MaterialField {
    Density(f64),
    Restitution(f64),
    Friction(f64),
    StaticFriction(Option<f64>),
    RollingResistance(f64),
}

pub(crate) struct SetMaterial {
    pub(crate) material: Material,
    pub(crate) field: MaterialField,
}

impl Edit for SetMaterial {
    fn label(&self) -> &'static str {
        "Edit material"
    }

    fn scope(&self) -> Scope {
        Scope::Setting
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        let mut materials = world.resource_mut::<Materials>();
        let mut new = *materials.get(self.material);
        match self.field {
            MaterialField::Density(density) => new.density = density,
            MaterialField::Restitution(restitution) => new.restitution = restitution,
            MaterialField::Friction(friction) => new.friction = friction,
            MaterialField::StaticFriction(friction) => new.static_friction = friction,
            MaterialField::RollingResistance(resistance) => new.rolling_resistance = resistance,
        }
        check("The density", rules::DENSITY, new.density)?;
        check_coefficients(PairOverride {
            restitution: Some(new.restitution),
            friction: Some(new.friction),
            static_friction: new.static_friction,
            rolling_resistance: Some(new.rolling_resistance),
        })?;
        *materials.get_mut(self.material) = new;
        Ok(())
    }
}

/// Defines a custom material, starting from another's numbers.
pub(crate) struct AddMaterial {
    pub(crate) name: String,
    pub(crate) like: Material,
}

impl Edit for AddMaterial {
    fn label(&self) -> &'static str {
        "Add material"
    }

    fn scope(&self) -> Scope {
        Scope::Setting
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        let (name, mut materials) = (self.name.trim(), world.resource_mut::<Materials>());
        check_name(name)?;
        if materials.find(name).is_some() {
            return Err(format!("There is already a material called \"{name}\"; choose another name."));
        }
        let properties = *materials.get(self.like);
        let defined = materials.define(name, properties);
        defined.map(drop).ok_or_else(|| format!("A scene holds at most {} materials.", Materials::LIMIT))
    }
}

/// Gives exact coefficients for two materials; the default value returns them to the rules.
pub(crate) struct SetPair {
    pub(crate) materials: [Material; 2],
    pub(crate) values: PairOverride,
}

impl Edit for SetPair {
    fn label(&self) -> &'static str {
        "Set contact values"
    }

    fn scope(&self) -> Scope {
        Scope::Setting
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        check_coefficients(self.values)?;
        world.resource_mut::<Materials>().set_pair(self.materials[0], self.materials[1], self.values);
        Ok(())
    }
}

fn check_coefficients(values: PairOverride) -> Result<(), String> {
    check_given("Restitution", rules::RESTITUTION, values.restitution)?;
    check_given("Friction", rules::FRICTION, values.friction)?;
    check_given("Static friction", rules::FRICTION, values.static_friction)?;
    check_given("Rolling resistance", rules::ROLLING_RESISTANCE, values.rolling_resistance)
}

pub(crate) struct SetSolver(pub(crate) SolverSettings);

impl Edit for SetSolver {
    fn label(&self) -> &'static str {
        "Change solver"
    }

    fn scope(&self) -> Scope {
        Scope::Setting
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        check("The substeps", rules::SUBSTEPS, self.0.substeps.into())?;
        check("The velocity passes", rules::VELOCITY_PASSES, self.0.velocity_passes.into())?;
        check("The position passes", rules::POSITION_PASSES, self.0.position_passes.into())?;
        world.insert_resource(self.0);
        Ok(())
    }
}
