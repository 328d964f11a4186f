//! What all bodies share: the surroundings, the materials and the solver.

use bevy::prelude::*;

use super::checks::{check_material, is_inside};
use crate::{
    edit::{
        action::Edit,
        parameters::{follow_formulas, has_formulas},
        refusal::Refusal,
        set::{Change, Target},
    },
    physics::bodies::{
        Body, Environment, Material, MaterialProperties, Materials, PairOverride, SolverSettings, Static,
    },
    physics::{Clock, Parameters},
    scene::{
        bodies::materials::{MAX_PAIRS, Pair, pair_name},
        names,
    },
    text::{Text, digits, t, vector},
};

/// Gravity, the air and the walls. New gravity is also switched on.
#[derive(Clone)]
pub(crate) struct Surroundings;

impl Target for Surroundings {
    type Item = Environment;

    fn item(&self, world: &mut World) -> Option<Environment> {
        Some(world.resource::<Environment>().clone())
    }

    fn owner(&self, _: &World) -> Option<String> {
        Some("world".to_owned())
    }

    fn change(&self, world: &mut World, change: Change<Environment>) -> Result<(), Refusal> {
        let old = world.resource::<Environment>().clone();
        let mut new = old.clone();
        change(&mut new)?;
        new.gravity_on |= new.gravity != old.gravity;
        check_material(world, new.wall_material)?;
        if let Some(walls) = new.walls.filter(|_| new.walls != old.walls) {
            let mut movable = world.query_filtered::<&Body, Without<Static>>();
            if let Some(at) = movable.iter(world).map(|body| body.position).find(|at| !is_inside(walls, *at)) {
                return Err(Refusal::ShutsOut { position: vector(digits(at.x, 3), digits(at.y, 3)) });
            }
        }
        let gravity = new.acting_gravity().length();
        world.insert_resource(new);
        if gravity != old.acting_gravity().length() && has_formulas(world) {
            return follow_formulas(world).inspect_err(|_| world.insert_resource(old));
        }
        world.resource_mut::<Parameters>().gravity = Some(gravity);
        Ok(())
    }
}

/// The length of a step, which only a run that has not begun can change.
#[derive(Clone)]
pub(crate) struct TheClock;

impl Target for TheClock {
    type Item = Clock;

    fn item(&self, world: &mut World) -> Option<Clock> {
        Some(*world.resource())
    }

    fn owner(&self, _: &World) -> Option<String> {
        Some("solver".to_owned())
    }

    fn change(&self, world: &mut World, change: Change<Clock>) -> Result<(), Refusal> {
        if world.resource::<Clock>().steps > 0 {
            return Err(Refusal::StepAfterRun);
        }
        Ok(change(&mut world.resource_mut())?)
    }
}

#[derive(Clone)]
pub(crate) struct TheSolver;

impl Target for TheSolver {
    type Item = SolverSettings;

    fn item(&self, world: &mut World) -> Option<SolverSettings> {
        Some(*world.resource())
    }

    fn change(&self, world: &mut World, change: Change<SolverSettings>) -> Result<(), Refusal> {
        Ok(change(&mut world.resource_mut())?)
    }
}

#[derive(Clone)]
pub(crate) struct OneMaterial(pub(crate) Material);

impl Target for OneMaterial {
    type Item = MaterialProperties;

    fn item(&self, world: &mut World) -> Option<MaterialProperties> {
        check_material(world, self.0).ok().map(|()| *world.resource::<Materials>().get(self.0))
    }

    fn owner(&self, world: &World) -> Option<String> {
        Some(format!("material.{}", world.resource::<Materials>().name(self.0)))
    }

    fn change(&self, world: &mut World, change: Change<MaterialProperties>) -> Result<(), Refusal> {
        check_material(world, self.0)?;
        Ok(change(world.resource_mut::<Materials>().get_mut(self.0))?)
    }
}

/// The exact values for where two materials meet.
#[derive(Clone)]
pub(crate) struct MaterialPair(pub(crate) [Material; 2]);

impl Target for MaterialPair {
    type Item = Pair;

    fn item(&self, world: &mut World) -> Option<Pair> {
        self.0.iter().try_for_each(|material| check_material(world, *material)).ok()?;
        Some(Pair { materials: self.0, exact: world.resource::<Materials>().pair(self.0[0], self.0[1]) })
    }

    fn owner(&self, world: &World) -> Option<String> {
        Some(format!("pair.{}", pair_name(world.resource(), self.0)))
    }

    fn change(&self, world: &mut World, change: Change<Pair>) -> Result<(), Refusal> {
        let mut pair = self.item(world).ok_or(Refusal::UnknownMaterial)?;
        let mut materials = world.resource_mut::<Materials>();
        if pair.exact == PairOverride::default() && materials.pairs().count() >= MAX_PAIRS {
            return Err(Refusal::TooManyPairs { limit: MAX_PAIRS });
        }
        change(&mut pair)?;
        materials.set_pair(self.0[0], self.0[1], pair.exact);
        Ok(())
    }
}

/// Defines a custom material, starting from another's numbers.
pub(crate) struct AddMaterial {
    pub(crate) name: String,
    pub(crate) like: Material,
}

impl Edit for AddMaterial {
    fn label(&self) -> Text {
        t!("edit-add-material").into()
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        let properties = OneMaterial(self.like).item(world).ok_or(Refusal::UnknownMaterial)?;
        let (name, mut materials) = (self.name.trim(), world.resource_mut::<Materials>());
        names::check(name)?;
        if materials.find(name).is_some() {
            return Err(Refusal::MaterialExists { name: name.to_owned() });
        }
        materials.define(name, properties).map(drop).ok_or(Refusal::TooManyMaterials { limit: Materials::LIMIT })
    }
}
