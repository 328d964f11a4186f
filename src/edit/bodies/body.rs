//! Bodies as a target for their properties.

use bevy::{math::DVec2, prelude::*};

use super::{
    arrange::rearrange,
    checks::{check_material, check_walls, has_run},
};
use crate::{
    edit::{
        refusal::Refusal,
        set::{Change, Target, check_change},
    },
    physics::{
        Id, Ids,
        bodies::{Material, Static},
    },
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

    fn change(&self, world: &mut World, change: Change<BodyParts>) -> Result<(), Refusal> {
        let changed = self.present(world).map(|(entity, old)| Ok((entity, changed(world, &old, change)?)));
        let changed = changed.collect::<Result<Vec<_>, Refusal>>()?;
        if changed.is_empty() {
            return Err(Refusal::Gone);
        }
        let bodies: Vec<_> = changed.iter().map(|(entity, new)| (*entity, new.body.clone())).collect();
        rearrange(world, &bodies, |_| false)?;
        for (entity, new) in changed {
            let mut entity = world.entity_mut(entity);
            entity.get_mut::<Material>().map(|mut material| material.set_if_neq(new.material));
            match (new.is_static, entity.contains::<Static>()) {
                (true, false) => _ = entity.insert(Static),
                (false, true) => _ = entity.remove::<Static>(),
                _ => {}
            }
        }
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
