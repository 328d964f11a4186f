//! Copies the step's results into the components.

use bevy::{ecs::system::SystemChangeTick, math::DVec2, prelude::*};

use super::{Solver, sleep};
use crate::physics::{
    Clock, Fault, Id,
    bodies::{Body, Forces, Link, LinkState, PreviousPose},
};

/// Where the solver keeps a body.
#[derive(Component, Clone, Copy)]
pub(in crate::physics::bodies) struct Slot(u32);

impl Default for Slot {
    fn default() -> Self {
        Self(u32::MAX)
    }
}

pub(super) fn write_bodies(
    mut solver: ResMut<Solver>,
    mut fault: ResMut<Fault>,
    mut bodies: Query<(&mut Slot, &mut Body, &mut Forces, &mut PreviousPose)>,
    names: Query<(&Id, Option<&Name>)>,
    clock: Res<Clock>,
    ticks: SystemChangeTick,
) {
    let solver = &mut *solver;
    let (store, rate) = (&mut solver.store, 1.0 / clock.step_seconds());
    solver.written.tick = Some(ticks.this_run());
    if std::mem::take(&mut solver.needs.slots) {
        bodies.iter_mut().for_each(|(mut slot, ..)| *slot = Slot::default());
        for (index, record) in store.records.iter().enumerate() {
            if let Some((mut slot, _, mut forces, mut previous)) =
                record.entity.and_then(|entity| bodies.get_mut(entity).ok())
            {
                *slot = Slot(index as u32);
                if index >= store.dynamic {
                    (*forces, *previous) = default();
                }
            }
        }
    }
    if store.awake == 0 {
        return;
    }

    let (gravity, mut broken) = (solver.environment.acting_gravity(), None);
    let (held, grab) = solver.hand.map_or((usize::MAX, DVec2::ZERO), |hand| (hand.slot, hand.impulse * rate));
    bodies.iter_mut().for_each(|(slot, mut body, mut forces, mut previous)| {
        let slot = slot.0 as usize;
        if slot >= store.awake {
            return;
        }
        let (motion, traits, ledger) = (&store.motions[slot], &store.traits[slot], &mut store.ledgers[slot]);
        let body = &mut *body;
        (body.position, body.velocity, body.angle, body.spin) =
            (motion.position, motion.velocity, motion.angle, motion.spin);
        let (moved, turned) =
            ((motion.position - ledger.start_position).as_vec2(), (motion.angle - ledger.start_angle) as f32);
        *previous = PreviousPose { moved, turned };
        let speed = (moved.abs().max_element() + turned.abs() * traits.radius as f32) * rate as f32;
        ledger.peak_speeds[0] = ledger.peak_speeds[0].max(speed);
        if !(motion.position + motion.velocity).extend(motion.angle + motion.spin).element_sum().is_finite() {
            broken = Some(broken.map_or(slot, |other: usize| other.min(slot)));
        }

        let mass = 1.0 / traits.inverse_mass;
        let mut known = Forces {
            acceleration: (motion.velocity - ledger.start_velocity) * rate,
            angular_acceleration: (motion.spin - ledger.start_spin) * rate,
            weight: gravity * mass,
            normal: DVec2::ZERO,
            friction: ledger.friction * rate,
            link: ledger.link * rate,
            applied: if slot == held { body.force + grab } else { body.force },
            drag: ledger.drag * rate,
        };
        if ledger.touched {
            known.normal = known.acceleration * mass - known.net();
        }
        *forces = known;
    });

    if let Some((id, name)) = broken.and_then(|slot| names.get(store.records[slot].entity?).ok()) {
        let problem = format!("{} no longer has a finite position or velocity.", super::describe(*id, name));
        solver.report(Some(problem), &mut fault);
    }
    if solver.settings.sleep && (clock.steps + 1).is_multiple_of(sleep::PERIOD) && solver.put_resting_islands_to_sleep()
    {
        solver.needs.layout = true;
        let store = &solver.store;
        for record in store.records[..store.awake].iter().filter(|record| record.island.is_some()) {
            if let Some((_, mut body, mut forces, mut previous)) =
                record.entity.and_then(|entity| bodies.get_mut(entity).ok())
            {
                (body.velocity, body.spin, *previous) = default();
                forces.come_to_rest();
            }
        }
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
            (state.tension, state.torque) = (tie.pull() / clock.step_seconds(), tie.impulses.z / clock.step_seconds());
        }
    }
}
