//! Puts into the components what the solver found in a leg.

use bevy::prelude::*;

use super::blame;
use crate::physics::{
    Id,
    bodies::{body::Body, links::Link, solver::Solver},
};

pub fn settle_leg(world: &mut World) {
    let leg = &mut world.resource_mut::<Solver>().into_inner().leg;
    let (broken, stuck, not_finite) =
        (std::mem::take(&mut leg.broken), std::mem::take(&mut leg.stuck), leg.not_finite.take());
    for link in broken {
        world.get_mut::<Link>(link).into_iter().for_each(|mut link| link.is_broken = true);
    }
    for [a, b] in stuck {
        let body = |entity: Option<Entity>| Some((entity?, world.get::<Body>(entity?)?));
        let Some(weld) = body(b).map(|moving| Link::weld(moving, body(a))) else { continue };
        let count = &mut world.resource_mut::<Solver>().into_inner().welds_made;
        *count += 1;
        let components = (weld, Id::of_solver(*count), Name::new(format!("stuck{count}")));
        world.spawn(components);
    }
    if let Some(not_finite) = not_finite {
        blame::halt(world, blame::of_not_finite(world, not_finite));
    }
}
