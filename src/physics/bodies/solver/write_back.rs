//! Copies the step's results into the components.

use bevy::{ecs::system::SystemChangeTick, math::DVec2, prelude::*};

use super::{Solver, sleep, workers::Tiling};
use crate::physics::{
    Clock, Compute, Fault, Id,
    bodies::{Body, Forces, Link, LinkState, PreviousPose, Static},
};

/// Where the solver keeps a body.
#[derive(Component, Clone, Copy)]
pub(in crate::physics::bodies) struct Slot(u32);

impl Default for Slot {
    fn default() -> Self {
        Self(u32::MAX)
    }
}

/// The bodies are written in parts of this many, which threads share.
const PART: usize = 1024;

pub(super) fn write_slots(mut solver: ResMut<Solver>, mut bodies: Query<(&mut Slot, &mut Forces, &mut PreviousPose)>) {
    if !std::mem::take(&mut solver.needs.slots) {
        return;
    }
    bodies.iter_mut().for_each(|(mut slot, ..)| *slot = Slot::default());
    for (index, record) in solver.store.records.iter().enumerate() {
        if let Some((mut slot, mut forces, mut previous)) = record.entity.and_then(|entity| bodies.get_mut(entity).ok())
        {
            *slot = Slot(index as u32);
            if index >= solver.store.dynamic {
                (*forces, *previous) = default();
            }
        }
    }
}

pub(super) fn write_bodies(
    (mut solver, mut fault): (ResMut<Solver>, ResMut<Fault>),
    mut bodies: Query<(&Slot, &mut Body, &mut Forces, &mut PreviousPose), Without<Static>>,
    names: Query<(&Id, Option<&Name>)>,
    (clock, compute): (Res<Clock>, Res<Compute>),
    ticks: SystemChangeTick,
) {
    solver.written.tick = Some(ticks.this_run());
    if solver.store.awake == 0 {
        return;
    }
    let (rate, mut first_broken) = (1.0 / clock.step_seconds(), None);
    solver.with_workers(&compute, |solver, workers| {
        for (slots, mut bodies, mut forces, mut previous) in bodies.contiguous_iter_mut().into_iter().flatten() {
            let parts = Tiling { workers, tiles: slots.len().div_ceil(PART), tile_size: PART };
            let components = (&mut bodies[..], (&mut forces[..], &mut previous[..]));
            first_broken =
                first_broken.or(parts.fold(components, Option::or, |first, (bodies, (forces, previous))| {
                    let mut broken = None;
                    for (((slot, body), forces), previous) in
                        slots[first..].iter().zip(bodies).zip(forces).zip(previous)
                    {
                        if (slot.0 as usize) < solver.store.awake
                            && !solver.write(slot.0 as usize, rate, body, forces, previous)
                        {
                            broken = broken.or(solver.store.records[slot.0 as usize].entity);
                        }
                    }
                    broken
                }));
        }
    });
    if let Some((id, name)) = first_broken.and_then(|entity| names.get(entity).ok()) {
        let problem = format!("{} no longer has a finite position or velocity.", super::describe(*id, name));
        solver.report(Some(problem), &mut fault);
    }

    let looks = solver.settings.sleep && (clock.steps + 1).is_multiple_of(sleep::PERIOD);
    if looks && solver.put_resting_islands_to_sleep(clock.step_seconds()) {
        solver.needs.layout = true;
        for record in solver.store.records[..solver.store.awake].iter().filter(|record| record.island.is_some()) {
            if let Some((_, mut body, mut forces, mut previous)) =
                record.entity.and_then(|entity| bodies.get_mut(entity).ok())
            {
                (body.velocity, body.spin, *previous) = default();
                forces.come_to_rest();
            }
        }
    }
}

impl Solver {
    /// `rate` is the number of steps in a second. Returns whether the body's state is finite.
    #[inline]
    fn write(&self, slot: usize, rate: f64, body: &mut Body, forces: &mut Forces, previous: &mut PreviousPose) -> bool {
        let (motion, ledger) = (&self.store.motions[slot], &self.store.ledgers[slot]);
        (body.position, body.velocity, body.angle, body.spin) =
            (motion.position, motion.velocity, motion.angle, motion.spin);
        previous.moved = (motion.position - ledger.start_position).as_vec2();
        previous.turned = (motion.angle - ledger.start_angle) as f32;

        let mass = 1.0 / self.store.traits[slot].inverse_mass;
        let mut known = Forces {
            acceleration: (motion.velocity - ledger.start_velocity) * rate,
            angular_acceleration: (motion.spin - ledger.start_spin) * rate,
            weight: self.environment.acting_gravity() * mass,
            normal: DVec2::ZERO,
            friction: ledger.friction * rate,
            link: ledger.link * rate,
            applied: self
                .hand
                .filter(|hand| hand.slot == slot)
                .map_or(body.force, |hand| body.force + hand.impulse * rate),
            drag: ledger.drag * rate,
        };
        if ledger.touched {
            known.normal = known.acceleration * mass - known.net();
        }
        *forces = known;
        ((motion.position + motion.velocity).element_sum() + motion.angle + motion.spin).is_finite()
    }
}

impl Forces {
    /// Lets whatever holds the body take up the last trace of acceleration.
    fn come_to_rest(&mut self) {
        let net = self.net();
        *(if self.normal == DVec2::ZERO { &mut self.link } else { &mut self.normal }) -= net;
        (self.acceleration, self.angular_acceleration) = default();
    }
}

pub(super) fn write_links(
    solver: Res<Solver>,
    mut links: Query<(&Link, &mut LinkState)>,
    bodies: Query<&Body>,
    clock: Res<Clock>,
) {
    for tie in &solver.links.ties {
        if let Ok((link, mut state)) = links.get_mut(tie.entity) {
            state.measure(link, &bodies);
            (state.tension, state.torque) = (tie.pull() / clock.step_seconds(), tie.drive() / clock.step_seconds());
        }
    }
}
