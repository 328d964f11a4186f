//! Names of bodies, links and parts: files, tables and formulas refer to them, so each is unique and stays.

use std::collections::HashSet;

use bevy::prelude::*;

use super::invalid::Invalid;
use crate::physics::{
    Id,
    bodies::{AppliedForce, Body, Drive, Fluid, Link, Marker, SceneEvent, TextLabel, Track},
};

/// The most characters in the name of a body, link or material.
const MAX_NAME_CHARS: usize = 200;

pub(crate) fn check(name: &str) -> Result<(), Invalid> {
    if name.trim().is_empty() {
        Err(Invalid::EmptyName)
    } else if name.chars().count() > MAX_NAME_CHARS {
        Err(Invalid::LongName { limit: MAX_NAME_CHARS })
    } else {
        Ok(())
    }
}

/// Names the bodies and links that were spawned without a name: `body7`, `link3`. Cheap when there are none.
pub(crate) fn name_newcomers(world: &mut World) {
    name_unnamed::<Body>(world, "body");
    name_unnamed::<Link>(world, "link");
    name_unnamed::<Track>(world, "track");
    name_unnamed::<Fluid>(world, "fluid");
    name_unnamed::<AppliedForce>(world, "force");
    name_unnamed::<Drive>(world, "drive");
    name_unnamed::<Marker>(world, "marker");
    name_unnamed::<SceneEvent>(world, "event");
    name_unnamed::<TextLabel>(world, "label");
}

/// Also renames any that has a wrong name, or that of an older one.
pub(crate) fn make_unique(world: &mut World) {
    strip_unfit_names::<Body>(world);
    strip_unfit_names::<Link>(world);
    strip_unfit_names::<Track>(world);
    strip_unfit_names::<Fluid>(world);
    strip_unfit_names::<AppliedForce>(world);
    strip_unfit_names::<Drive>(world);
    strip_unfit_names::<Marker>(world);
    strip_unfit_names::<SceneEvent>(world);
    strip_unfit_names::<TextLabel>(world);
    name_newcomers(world);
}

/// The endless run of names `stem4`, `stem5`, … after the highest in any of some worlds.
pub(crate) fn unused<'s>(worlds: &mut [&mut World], stem: &'s str) -> impl Iterator<Item = Name> + use<'s> {
    let highest_in = |world: &mut &mut World| {
        let mut names = world.query_filtered::<&Name, With<Id>>();
        names.iter(world).filter_map(|name| name.strip_prefix(stem)?.parse::<u64>().ok()).max()
    };
    let highest = worlds.iter_mut().filter_map(highest_in).max();
    (highest.map_or(1, |highest| u128::from(highest) + 1)..).map(move |number| Name::new(format!("{stem}{number}")))
}

fn name_unnamed<C: Component>(world: &mut World, stem: &str) {
    let mut query = world.query_filtered::<(&Id, Entity), (With<C>, Without<Name>)>();
    let mut unnamed: Vec<(Id, Entity)> = query.iter(world).map(|(id, entity)| (*id, entity)).collect();
    if unnamed.is_empty() {
        return;
    }
    unnamed.sort();
    for ((_, entity), name) in unnamed.into_iter().zip(unused(&mut [world], stem)) {
        world.entity_mut(entity).insert(name);
    }
}

fn strip_unfit_names<C: Component>(world: &mut World) {
    let mut query = world.query_filtered::<(&Id, Entity, &Name), With<C>>();
    let mut seen = HashSet::new();
    let unfit: Vec<Entity> = (query.iter(world).sort::<&Id>())
        .filter(|(_, _, name)| check(name).is_err() || !seen.insert(name.as_str()))
        .map(|(_, entity, _)| entity)
        .collect();
    for entity in unfit {
        world.entity_mut(entity).remove::<Name>();
    }
}
