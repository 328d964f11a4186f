//! Identities that outlive an `Entity`: undo and rewind bring a body back under the same [`Id`].

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    platform::collections::HashMap,
    prelude::*,
};

/// Numbers bodies, links and the other parts of a scene in the order of their creation, which is their order in the solver, in files and in
/// tables. It is given out on spawning.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[component(on_add = register, on_remove = unregister)]
pub struct Id(u32);

impl Id {
    pub(super) const FIRST: Self = Self(1);

    /// The solver numbers the welds that it makes from here on, so that a rewind gives them the same ids again.
    const FIRST_OF_SOLVER: u32 = 1 << 31;

    /// That of the thing which a scene spawns after so many others.
    pub(crate) fn after(others: usize) -> Self {
        Self(Self::FIRST.0 + others as u32)
    }

    pub(super) fn of_solver(count: u32) -> Self {
        Self(Self::FIRST_OF_SOLVER + count)
    }

    pub(super) fn with_number(number: u32) -> Self {
        Self(number)
    }

    /// Counts from 1.
    pub fn number(self) -> u32 {
        self.0
    }
}

/// Finds the entity that has an [`Id`].
#[derive(Resource)]
pub struct Ids {
    next: Id,
    entities: HashMap<Id, Entity>,
}

impl Default for Ids {
    fn default() -> Self {
        Self { next: Id::FIRST, entities: HashMap::default() }
    }
}

impl Ids {
    /// The entity, if it exists now.
    pub fn entity(&self, id: Id) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    /// What the next spawn gets.
    pub(crate) fn next(&self) -> Id {
        self.next
    }

    pub(crate) fn restart_at(&mut self, next: Id) {
        self.next = next;
    }
}

fn register(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let asked = world.get::<Id>(entity).copied().unwrap_or_default();
    let Some(mut ids) = world.get_resource_mut::<Ids>() else { return };
    let is_free = asked != Id::default() && !ids.entities.contains_key(&asked);
    let id = if is_free { asked } else { ids.next };
    if id.0 < Id::FIRST_OF_SOLVER {
        ids.next = ids.next.max(Id(id.0 + 1));
    }
    ids.entities.insert(id, entity);
    if let Some(mut slot) = world.get_mut::<Id>(entity) {
        *slot = id;
    }
}

fn unregister(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let (Some(id), Some(mut ids)) = (world.get::<Id>(entity).copied(), world.get_resource_mut::<Ids>()) {
        ids.entities.remove(&id);
    }
}
