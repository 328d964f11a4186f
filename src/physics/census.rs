//! Finds components where there is only a `&World`, and so no query.

use bevy::prelude::*;

/// Every `C` of a world, in no fixed order. It allocates nothing, and is slower than a query.
pub(crate) fn each<C: Component>(world: &World) -> impl Iterator<Item = (Entity, &C)> {
    let id = world.component_id::<C>();
    let archetypes = world.archetypes().iter().filter(move |archetype| id.is_some_and(|id| archetype.contains(id)));
    archetypes.flat_map(|archetype| archetype.entities()).filter_map(|it| Some((it.id(), world.get(it.id())?)))
}
