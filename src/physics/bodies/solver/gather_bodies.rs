//! Takes up the bodies that were added, edited or removed since the last step.

use bevy::{
    ecs::{
        change_detection::{ContiguousRef, Tick},
        system::SystemParam,
    },
    platform::collections::HashMap,
    prelude::*,
};

use super::{
    convert::{Identity, current_body, is_sound, motion_of},
    state::{Solver, Written},
};
use crate::physics::{
    Clock, FaultCause, Faults, Id,
    bodies::{
        body::{Body, MAX_BODIES, Static},
        forces::MOST_ATTRACTING,
        material::Material,
        store::{BodyProperties, BodyRecord, Ledger, Motion, Store},
        units::Units,
    },
};

#[derive(SystemParam)]
pub struct BodyQueries<'w, 's> {
    all: Query<'w, 's, (Entity, &'static Id, &'static Body, &'static Material, Has<Static>, Option<&'static Name>)>,
    ticks: Query<'w, 's, (Ref<'static, Body>, Ref<'static, Material>)>,
    statics: Query<'w, 's, Ref<'static, Static>, With<Body>>,
}

impl BodyQueries<'_, '_> {
    /// How many bodies there are, and how many static ones.
    fn counts(&self) -> (usize, usize) {
        (self.all.iter().len(), self.statics.iter().len())
    }

    /// Whether nothing but the solver has written to them.
    fn are_as(&self, written: &Written) -> bool {
        let Some(tick) = written.tick else { return false };
        let is_untouched = |(bodies, materials): (ContiguousRef<Body>, ContiguousRef<Material>)| {
            let is_new = |changed: &Tick| changed.is_newer_than(bodies.last_run_tick(), bodies.this_run_tick());
            // Without an early exit the loop is vectorised.
            let ticks = bodies.changed_ticks_slice().iter().zip(materials.changed_ticks_slice());
            !ticks.fold(false, |any, (body, material)| any | is_new(body) & (*body != tick) | is_new(material))
        };
        self.counts() == (written.bodies, written.statics)
            && !self.statics.iter().any(|marker| marker.is_added())
            && self.ticks.contiguous_iter().is_ok_and(|mut tables| tables.all(is_untouched))
    }
}

pub fn gather_bodies(mut solver: ResMut<Solver>, mut faults: Faults, bodies: BodyQueries, clock: Res<Clock>) {
    let solver = &mut *solver;
    let is_new_step = std::mem::replace(&mut solver.clock, clock.at(0)) != clock.at(0);
    if !is_new_step && bodies.are_as(&solver.written) {
        return;
    }
    let mut fault = take_up(solver, &bodies);
    if (is_new_step || solver.books.before_edits.is_some()) && solver.leg.resume.is_none() {
        let (units, old) = (solver.suitable_units(), solver.store.units);
        if units != old && (solver.books.start.is_none() || !units.is_near(old)) {
            solver.start_over_in(units);
            fault = take_up(solver, &bodies);
        }
    }
    solver.report(fault, &mut faults);
}

fn take_up(solver: &mut Solver, bodies: &BodyQueries) -> Option<FaultCause> {
    (solver.written.bodies, solver.written.statics) = bodies.counts();
    solver.needs.slots = true;

    let mut fault = (solver.written.bodies > MAX_BODIES).then_some(FaultCause::TooManyBodies { limit: MAX_BODIES });
    if solver.environment.gravitation != 0.0 && solver.written.bodies - solver.written.statics > MOST_ATTRACTING {
        fault = Some(FaultCause::TooManyAttracting { limit: MOST_ATTRACTING });
    }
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
        let properties = identity.properties(body, &solver.environment, &solver.surfaces.materials, solver.store.units);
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
    fault
}

fn slots_by_key(store: &Store) -> HashMap<u32, usize> {
    let is_body = |slot: &usize| !store.is_of_world(*slot) && !store.records[*slot].removed;
    (0..store.len()).filter(is_body).map(|slot| (store.properties[slot].key, slot)).collect()
}

impl Solver {
    fn suitable_units(&self) -> Units {
        let (store, units) = (&self.store, self.store.units);
        let moving =
            (0..store.len()).filter(|slot| !store.properties[*slot].is_static() && !store.records[*slot].removed);
        let sizes = moving.map(|slot| {
            let (body, speed) = (&store.properties[slot], store.motions[slot].velocity.length());
            [body.radius * units.length, units.mass / body.inverse_mass, speed * units.speed()]
        });
        Units::suiting(sizes, self.environment.acting_gravity().length(), self.clock)
    }

    /// Forgets all but the books.
    fn start_over_in(&mut self, units: Units) {
        self.note_edit();
        let Self { settings, books, tallies, welds_made, clock, has_fault, leg, environment, surfaces, .. } =
            std::mem::take(self);
        *self = Self { settings, books, tallies, welds_made, clock, has_fault, leg, ..default() };
        self.store.units = units;
        self.change_surroundings(&environment, &surfaces.materials);
    }

    fn is_unchanged(&self, slot: usize, body: &Body, identity: Identity) -> bool {
        let properties = &self.store.properties[slot];
        (properties.material, properties.is_static()) == (identity.material, identity.is_static)
            && *body == current_body(&self.store.records[slot], properties, &self.store.motions[slot], self.store.units)
    }

    fn add(&mut self, body: &Body, properties: BodyProperties) {
        let motion = motion_of(body, &properties, self.store.units);
        self.store.push(BodyRecord { edited: true, ..BodyRecord::new(body.clone()) }, properties, motion);
        self.needs.layout = true;
    }

    fn edit(&mut self, slot: usize, body: &Body, properties: BodyProperties) {
        let motion = motion_of(body, &properties, self.store.units);
        self.tally_edit(slot, &motion);
        let store = &mut self.store;
        let old = &store.properties[slot];
        self.needs.layout |= store.records[slot].body.surface_speed != body.surface_speed;
        self.needs.layout |= properties.is_static() || old.is_static() || old.is_linked;

        // A new force or drag leaves the motion as it was, and the contacts as they were.
        let state = |motion: &Motion| (motion.position, motion.velocity, motion.angle, motion.spin);
        let edited = state(&store.motions[slot]) != state(&motion)
            || (old.inverse_mass, old.radius) != (properties.inverse_mass, properties.radius);
        if edited {
            (store.motions[slot], store.ledgers[slot].last_drag) = (motion, Vec2::ZERO);
        }
        let account = store.records[slot].account.take().filter(|_| !edited);
        store.records[slot] =
            BodyRecord { edited, account, island: store.records[slot].island, ..BodyRecord::new(body.clone()) };
        store.properties[slot] = properties;
        store.ledgers[slot].peak_speeds = Ledger::RESTLESS;
    }

    fn remove(&mut self, slot: usize) {
        self.store.records[slot].removed = true;
        self.tallies.remove(self.store.properties[slot].key);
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
