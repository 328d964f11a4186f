//! The forces for a table's first row.

use bevy::{ecs::component::Mutable, prelude::*};

use crate::physics::{
    self, Clock, Fault, SceneKind, Snapshot,
    bodies::{ForceState, Forces, LinkState, Solver},
};

/// Forces are means over the step before, and the first sample has none. While it is taken, the bodies and links
/// hold those of the step after, so that a plot of them does not start with a jump from zero.
pub(crate) fn with_coming_forces<R>(world: &mut World, sample: impl FnOnce(&mut World) -> R) -> R {
    if world.resource::<Clock>().kind != SceneKind::Bodies {
        return sample(world);
    }
    let now = Snapshot::capture(world);
    physics::step(world);
    let coming = world.resource::<Fault>().0.is_none().then(|| {
        let solver = std::mem::take(&mut *world.resource_mut::<Solver>());
        (copy::<Forces>(world), copy::<LinkState>(world), copy::<ForceState>(world), solver.without_sums())
    });
    now.restore(world);
    let Some((mut forces, mut links, mut parts, mut solver)) = coming else { return sample(world) };
    // Work adds up from the start, and is no mean.
    links.iter_mut().for_each(|(_, state)| state.work = 0.0);
    parts.iter_mut().for_each(|(_, state)| state.work = 0.0);
    let mut swap_all = |world: &mut World| {
        swap(world, &mut forces);
        swap(world, &mut links);
        swap(world, &mut parts);
        std::mem::swap(&mut *world.resource_mut::<Solver>(), &mut solver);
    };
    swap_all(world);
    let result = sample(world);
    swap_all(world);
    result
}

fn copy<C: Component + Copy>(world: &mut World) -> Vec<(Entity, C)> {
    world.query::<(Entity, &C)>().iter(world).map(|(entity, value)| (entity, *value)).collect()
}

fn swap<C: Component<Mutability = Mutable>>(world: &mut World, values: &mut [(Entity, C)]) {
    for (entity, value) in values {
        if let Some(mut held) = world.get_mut::<C>(*entity) {
            std::mem::swap(&mut *held, value);
        }
    }
}
