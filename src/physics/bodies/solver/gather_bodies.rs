//! Takes up the bodies that were added, edited or removed since the last step.

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};

use super::{
    convert::{Identity, current_body, is_sound, motion_of},
    state::{Solver, Written},
};
use crate::physics::{
    FaultCause, Faults, Id,
    bodies::{
        body::{Body, MAX_BODIES, Static},
        material::Material,
        store::{BodyProperties, BodyRecord, Ledger, Motion, Store},
    },
};

#[derive(SystemParam)]
pub struct BodyQueries<'w, 's> {
    all: Query<'w, 's, (Entity, &'static Id, &'static Body, &'static Material, Has<Static>, Option<&'static Name>)>,
    changed: Query<'w, 's, Ref<'static, Body>, Changed<Body>>,
    other_changes: Query<'w, 's, (), (With<Body>, Or<(Changed<Material>, Added<Static>)>)>,
    statics: Query<'w, 's, (), (With<Body>, With<Static>)>,
}

impl BodyQueries<'_, '_> {
    /// How many bodies there are, and how many static ones.
    fn counts(&self) -> (usize, usize) {
        (self.all.iter().len(), self.statics.iter().len())
    }

    /// Whether nothing but the solver has written to them.
    fn are_as(&self, written: &Written) -> bool {
        let Some(tick) = written.tick else { return false };
        self.counts() == (written.bodies, written.statics)
            && self.other_changes.is_empty()
            && self.changed.iter().all(|body| body.last_changed() == tick)
    }
}

pub fn gather_bodies(mut solver: ResMut<Solver>, mut faults: Faults, bodies: BodyQueries) {
    let solver = &mut *solver;
    if bodies.are_as(&solver.written) {
        return;
    }
    (solver.written.bodies, solver.written.statics) = bodies.counts();
    solver.needs.slots = true;

    let mut fault = (solver.written.bodies > MAX_BODIES).then_some(FaultCause::TooManyBodies { limit: MAX_BODIES });
    let mut unseen = slots_by_key(&solver.store);
    let mut disturbed = Vec::new();
    for (entity, id, body, material, is_static, name) in &bodies.all {
        let identity = Identity { key: id.number(), entity: Some(entity), material: *material, is_static };
        let slot = unseen.remove(&identity.key);
        if let Some(slot) = slot
            && solver.is_unchanged(slot, body, identity)
        {
            // A snapshot may have brought it back as another entity.
            solver.store.properties[slot].entity = Some(entity);
            continue;
        }
        solver.note_edit();
        let properties = identity.properties(body, &solver.environment, &solver.surfaces.materials);
        if !is_sound(body, &properties, is_static) {
            fault = Some(FaultCause::InvalidBody { id: *id, name: name.map(Name::to_string) });
            disturbed.extend(slot.inspect(|slot| solver.remove(*slot)));
        } else if let Some(slot) = slot {
            solver.edit(slot, body, properties);
            disturbed.push(slot);
        } else {
            disturbed.extend(is_static.then_some(solver.store.len()));
            solver.add(body, properties);
        }
    }
    if !unseen.is_empty() {
        solver.note_edit();
    }
    disturbed.extend(unseen.into_values().inspect(|slot| solver.remove(*slot)));
    solver.wake_around(disturbed);
    solver.report(fault, &mut faults);
}

/// Without the walls.
fn slots_by_key(store: &Store) -> HashMap<u32, usize> {
    let is_body = |slot: &usize| store.properties[*slot].entity.is_some() && !store.records[*slot].removed;
    (0..store.len()).filter(is_body).map(|slot| (store.properties[slot].key, slot)).collect()
}

impl Solver {
    fn is_unchanged(&self, slot: usize, body: &Body, identity: Identity) -> bool {
        let properties = &self.store.properties[slot];
        (properties.material, properties.is_static()) == (identity.material, identity.is_static)
            && *body == current_body(&self.store.records[slot], properties, &self.store.motions[slot])
    }

    fn add(&mut self, body: &Body, properties: BodyProperties) {
        let motion = motion_of(body, &properties);
        self.store.push(BodyRecord { edited: true, ..BodyRecord::new(body.clone()) }, properties, motion);
        self.needs.layout = true;
    }

    fn edit(&mut self, slot: usize, body: &Body, properties: BodyProperties) {
        let store = &mut self.store;
        let (motion, old) = (motion_of(body, &properties), &store.properties[slot]);
        self.needs.layout |= properties.is_static() || old.is_static() || old.is_linked;

        // A new force or drag leaves the motion as it was, and the contacts as they were.
        let state = |motion: &Motion| (motion.position, motion.velocity, motion.angle, motion.spin);
        let edited = state(&store.motions[slot]) != state(&motion)
            || (old.inverse_mass, old.radius) != (properties.inverse_mass, properties.radius);
        if edited {
            (store.motions[slot], store.ledgers[slot].last_drag) = (motion, Vec2::ZERO);
        }
        store.records[slot] =
            BodyRecord { edited, island: store.records[slot].island, ..BodyRecord::new(body.clone()) };
        store.properties[slot] = properties;
        store.ledgers[slot].peak_speeds = Ledger::RESTLESS;
    }

    fn remove(&mut self, slot: usize) {
        self.store.records[slot].removed = true;
        self.needs.layout = true;
    }

    /// Wakes whatever rested on or against these bodies.
    fn wake_around(&mut self, disturbed: Vec<usize>) {
        self.needs.edits |= self.needs.layout || !disturbed.is_empty();
        // What lay on a static body is not in its island, since it has none.
        if disturbed.iter().any(|slot| *slot >= self.store.dynamic || self.store.properties[*slot].is_static()) {
            self.wake_all();
        } else {
            self.needs.layout |= self.store.wake(disturbed.into_iter());
        }
    }
}
