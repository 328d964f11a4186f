//! Bodies as a target for their properties.

use bevy::{math::DVec2, prelude::*};

use super::{
    arrange::rearrange,
    checks::{check_material, check_walls, has_run},
    lookup::owner,
};
use crate::{
    edit::{
        refusal::Refusal,
        set::{Change, MOST_COMPARED, Target, check_change},
    },
    physics::{Id, Ids, bodies::Drive},
    scene::bodies::body::BodyParts,
};

/// Some bodies. The first stands for all, and a change goes to each.
#[derive(Clone)]
pub(crate) struct Bodies(pub(crate) Vec<Id>);

impl Bodies {
    fn present<'a>(&'a self, world: &'a World) -> impl Iterator<Item = (Entity, BodyParts)> + 'a {
        let entities = self.0.iter().filter_map(|id| world.resource::<Ids>().entity(*id));
        entities.filter_map(|entity| Some((entity, BodyParts::of(world, entity)?)))
    }
}

impl Target for Bodies {
    type Item = BodyParts;

    fn item(&self, world: &mut World) -> Option<BodyParts> {
        self.present(world).next().map(|(_, parts)| parts)
    }

    fn others(&self, world: &mut World) -> Vec<BodyParts> {
        self.present(world).skip(1).take(MOST_COMPARED).map(|(_, parts)| parts).collect()
    }

    fn owner(&self, world: &World) -> Option<String> {
        owner(world, "body", *self.0.first().filter(|_| self.0.len() == 1)?)
    }

    fn change(&self, world: &mut World, change: Change<BodyParts>) -> Result<(), Refusal> {
        let changed = self.present(world).map(|(entity, old)| Ok((entity, changed(world, &old, change)?)));
        let changed = changed.collect::<Result<Vec<_>, Refusal>>()?;
        if changed.is_empty() {
            return Err(Refusal::Gone);
        }
        let mut drives = world.query::<&Drive>();
        if changed.iter().any(|(_, new)| new.is_static) && drives.iter(world).any(|drive| self.0.contains(&drive.body))
        {
            return Err(Refusal::CannotBeDriven);
        }
        let bodies: Vec<_> = changed.iter().map(|(entity, new)| (*entity, new.body.clone())).collect();
        rearrange(world, &bodies, |_| false)?;
        changed.iter().for_each(|(entity, new)| new.put_on(&mut world.entity_mut(*entity)));
        Ok(())
    }
}

fn changed(world: &World, old: &BodyParts, change: Change<BodyParts>) -> Result<BodyParts, Refusal> {
    let mut new = old.clone();
    change(&mut new)?;
    if new.is_static && !old.is_static {
        (new.body.velocity, new.body.spin) = (DVec2::ZERO, 0.0);
    }
    check_change(old, &new, |parts| parts.check(has_run(world)))?;
    check_material(world, new.material)?;
    if new.body.position.is_finite() && (new.body.position != old.body.position || new.is_static != old.is_static) {
        check_walls(world, new.body.position, new.is_static)?;
    }
    Ok(new)
}
