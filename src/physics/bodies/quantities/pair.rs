//! The quantities of two bodies against each other.

use bevy::prelude::*;

use crate::{
    physics::{
        Id, Ids,
        bodies::{
            material::{Material, Materials, Surface},
            parts::Track,
            settings::Environment,
            solver::Solver,
        },
        quantity::{
            common::mean_force,
            row::{Row, constant},
        },
    },
    text::t,
};

pub(super) struct PairView<'w> {
    solver: &'w Solver,
    ids: (Id, Option<Id>),
    surface: Surface,
}

impl<'w> PairView<'w> {
    pub(super) const QUANTITIES: &'w [Row<Self>] = &[
        mean_force("normal", t!("quantity-normal"), t!("short-normal")).is(|it| it.forces()[0]),
        mean_force("friction", t!("quantity-friction"), t!("short-friction")).is(|it| it.forces()[1]),
        constant("e", t!("quantity-restitution"), "").is(|it| it.surface.restitution),
        constant("mu", t!("quantity-kinetic-friction"), "").is(|it| it.surface.friction),
        constant("mu_s", t!("quantity-static-friction"), "").is(|it| it.surface.static_friction),
        constant("mu_r", t!("quantity-rolling-resistance"), "").is(|it| it.surface.rolling_resistance),
    ];

    /// Without a second, the other is the walls.
    pub(super) fn of(world: &'w World, a: Id, b: Option<Id>) -> Option<Self> {
        let material = |id: Id| {
            let entity = world.resource::<Ids>().entity(id)?;
            world.get::<Material>(entity).copied().or_else(|| Some(world.get::<Track>(entity)?.material))
        };
        let other = b.map_or(Some(world.resource::<Environment>().wall_material), material)?;
        let surface = world.resource::<Materials>().surface(material(a)?, other);
        Some(Self { solver: world.resource(), ids: (a, b), surface })
    }

    fn forces(&self) -> [f64; 2] {
        self.solver.forces_between(self.ids.0, self.ids.1)
    }
}
