//! Finds the table of whatever a name stands for.

use bevy::prelude::*;

use super::{
    body::BodyView,
    link::LinkView,
    pair::PairView,
    part::{FORCE_QUANTITIES, MarkerView},
    totals::Totals,
};
use crate::physics::{
    Ids,
    bodies::{
        body::{Body, Static},
        script::Owner,
    },
    census,
    quantity::row::{Quantity, Reader},
};

/// Gives an owner's present values in the order of its table, and nothing if it does not exist.
pub(crate) fn read(world: &World, owner: Owner, reader: &mut Reader) {
    match owner {
        Owner::One(id) => {
            let Some(entity) = world.resource::<Ids>().entity(id) else { return };
            reader.read(BodyView::QUANTITIES, BodyView::of(world, entity).as_ref());
            reader.read(LinkView::QUANTITIES, LinkView::of(world, entity).as_ref());
            reader.read(FORCE_QUANTITIES, world.get(entity));
            reader.read(MarkerView::QUANTITIES, MarkerView::of(world, entity).as_ref());
        }
        Owner::Pair(a, b) => reader.read(PairView::QUANTITIES, PairView::of(world, a, b).as_ref()),
        Owner::Total => {
            let moving = census::each::<Body>(world).filter(|(entity, _)| world.get::<Static>(*entity).is_none());
            let bodies = moving.filter_map(|(entity, body)| Some((body, world.get(entity)?)));
            reader.read(Totals::QUANTITIES, Some(&Totals::new(world, bodies)));
        }
    }
}

/// The quantities that it has.
pub(crate) fn table(world: &World, owner: Owner) -> Vec<Quantity> {
    let mut table = Vec::new();
    read(
        world,
        owner,
        &mut Reader { wants: &|_| true, take: &mut |quantity, value| table.extend(value.and(Some(*quantity))) },
    );
    table
}

pub(crate) fn value(world: &World, owner: Owner, key: &str) -> Option<f64> {
    let mut found = None;
    read(world, owner, &mut Reader { wants: &|quantity| quantity.key == key, take: &mut |_, value| found = value });
    found
}
