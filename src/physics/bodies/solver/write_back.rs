//! Copies the step's results into the components.

use bevy::{ecs::system::SystemChangeTick, math::DVec2, prelude::*};

use super::{sleep, state::Solver};
use crate::physics::{
    Clock, Compute, FaultCause, Faults, Id,
    bodies::{
        body::{Body, Forces, PreviousPose, Slot, Static},
        forces::{AllForces, Force},
        impact::{Impact, ImpactWriter},
        store::Cause,
    },
    prefetch::{prefetch, prefetch_later, prefetch_later_field},
    workers::Tiling,
};

/// The bodies are written in parts of this many, which threads share.
const PART: usize = 1024;
/// The components are not in the order of the slots, so the body so many places on is fetched ahead.
const BODIES_AHEAD: usize = 16;

pub fn write_slots(mut solver: ResMut<Solver>, mut bodies: Query<(&mut Slot, &mut Forces, &mut PreviousPose)>) {
    if !std::mem::take(&mut solver.needs.slots) {
        return;
    }
    bodies.iter_mut().for_each(|(mut slot, ..)| *slot = Slot::default());
    for (index, body) in solver.store.properties.iter().enumerate() {
        if let Some((mut slot, mut forces, mut previous)) = body.entity.and_then(|entity| bodies.get_mut(entity).ok()) {
            *slot = Slot(index as u32);
            if index >= solver.store.dynamic {
                (*forces, *previous) = default();
            }
        }
    }
}

type MovingBodies<'w, 's> =
    Query<'w, 's, (&'static Slot, &'static mut Body, &'static mut Forces, &'static mut PreviousPose), Without<Static>>;

/// What was found in the bodies that were written.
#[derive(Clone, Copy, Default)]
struct Findings {
    work: f64,
    heat: f64,
    /// The first whose state is not finite.
    first_broken: Option<Entity>,
}

impl Findings {
    fn merge(self, later: Self) -> Self {
        let first_broken = self.first_broken.or(later.first_broken);
        Self { work: self.work + later.work, heat: self.heat + later.heat, first_broken }
    }
}

pub fn write_bodies(
    (mut solver, mut faults): (ResMut<Solver>, Faults),
    mut bodies: MovingBodies,
    names: Query<(&Id, Option<&Name>)>,
    (clock, compute): (Res<Clock>, Res<Compute>),
    ticks: SystemChangeTick,
) {
    solver.written.tick = Some(ticks.this_run());
    let length = solver.leg.share * solver.step_length();
    solver.with_workers(&compute, |solver, workers| solver.tally_leg(length, workers));
    solver.keep_exchanges();
    if solver.store.awake == 0 {
        return;
    }
    let (rate, mut written) = (solver.leg_rate(), Findings::default());
    solver.with_workers(&compute, |solver, workers| {
        for (slots, mut bodies, mut forces, mut previous) in bodies.contiguous_iter_mut().into_iter().flatten() {
            let parts = Tiling::of_parts(workers, slots.len(), PART);
            let components = (&mut bodies[..], (&mut forces[..], &mut previous[..]));
            let of_table = parts.fold(components, Findings::merge, |first, (bodies, (forces, previous))| {
                solver.write_part(&slots[first..], bodies, forces, previous, rate)
            });
            written = written.merge(of_table);
        }
    });
    solver.books.work += written.work * solver.store.units.energy();
    solver.books.heat += written.heat * solver.store.units.energy();
    if let Some((id, name)) = written.first_broken.and_then(|entity| names.get(entity).ok()) {
        solver.report(Some(FaultCause::BodyNotFinite { id: *id, name: name.map(Name::to_string) }), &mut faults);
    }

    let looks = solver.settings.sleep && (clock.steps + 1).is_multiple_of(sleep::PERIOD);
    if looks && solver.leg.share == 1.0 && !solver.forbids_sleep() && solver.put_resting_islands_to_sleep(length) {
        solver.needs.layout = true;
        stop_new_sleepers(&solver, &mut bodies);
    }
}

fn stop_new_sleepers(solver: &Solver, bodies: &mut MovingBodies) {
    let store = &solver.store;
    let sleepers = (0..store.awake).filter(|slot| store.records[*slot].island.is_some());
    for entity in sleepers.filter_map(|slot| store.properties[slot].entity) {
        if let Ok((_, mut body, mut forces, mut previous)) = bodies.get_mut(entity) {
            (body.velocity, body.spin, *previous) = default();
            forces.come_to_rest();
        }
    }
}

impl Solver {
    /// The number of legs like the last one in a second.
    pub(super) fn leg_rate(&self) -> f64 {
        if self.leg.share > 0.0 { 1.0 / (self.leg.share * self.clock.step_seconds()) } else { 0.0 }
    }

    fn keep_exchanges(&mut self) {
        let unit = self.store.units.impulse();
        self.exchanges.0.extend(
            self.small_islands.exchanges.drain(..).map(|(keys, impulses)| (keys, impulses.map(|it| it * unit))),
        );
        self.exchanges.1 += self.leg.share * self.clock.step_seconds();
    }

    /// `rate` is [`Self::leg_rate`].
    fn write_part(
        &self,
        slots: &[Slot],
        bodies: &mut [Body],
        forces: &mut [Forces],
        previous: &mut [PreviousPose],
        rate: f64,
    ) -> Findings {
        let (count, mut written) = (bodies.len(), Findings::default());
        let (slots, forces, previous) = (&slots[..count], &mut forces[..count], &mut previous[..count]);
        let units = self.store.units;
        let (speed, per_second, per_force) = (units.speed(), 1.0 / units.time, 1.0 / units.force());
        let (wind, has_pushes) = (self.environment.wind / speed, self.has_pushes());
        for (index, body) in bodies.iter_mut().enumerate() {
            if let Some(later) =
                slots.get(index + BODIES_AHEAD).map(|slot| slot.0 as usize).filter(|it| *it < self.store.awake)
            {
                prefetch(&self.store.motions[later]);
                prefetch(&self.store.ledgers[later]);
                prefetch(&self.store.properties[later].inverse_mass);
                prefetch_later(&forces[index]);
                prefetch_later_field(body, &body.position);
                prefetch_later_field(body, &body.spin);
            }
            let slot = slots[index].0 as usize;
            if slot >= self.store.awake {
                continue;
            }
            let (motion, ledger) = (&self.store.motions[slot], &self.store.ledgers[slot]);
            (body.position, body.velocity, body.angle, body.spin) =
                (motion.position * units.length, motion.velocity * speed, motion.angle, motion.spin * per_second);
            previous[index].moved = ((motion.position - ledger.start_position) * units.length).as_vec2();
            previous[index].turned = (motion.angle - ledger.start_angle) as f32;
            forces[index] = self.mean_forces(slot, body, &forces[index], rate);
            if has_pushes {
                self.add_pushes(slot, &mut forces[index], rate);
            }
            let of_wind = ledger.impulses.drag.dot(wind);
            written.work += ledger.work + body.force.dot(motion.position - ledger.start_position) * per_force + of_wind;
            written.heat += ledger.heat + of_wind;
            if !((motion.position + motion.velocity).element_sum() + motion.angle + motion.spin).is_finite() {
                written.first_broken = written.first_broken.or(self.store.properties[slot].entity);
            }
        }
        written
    }

    /// The forces of this step. `before` are those of the body's last step awake.
    #[inline(always)]
    fn mean_forces(&self, slot: usize, body: &Body, before: &Forces, rate: f64) -> Forces {
        let (motion, ledger) = (&self.store.motions[slot], &self.store.ledgers[slot]);
        let units = self.store.units;
        let (acceleration, angular_acceleration) = (
            (motion.velocity - ledger.start_velocity) * (rate * units.speed()),
            (motion.spin - ledger.start_spin) * (rate / units.time),
        );
        let rate = rate * units.impulse();
        let mut forces = Forces {
            acceleration,
            angular_acceleration,
            weight: DVec2::ZERO,
            buoyancy: DVec2::ZERO,
            normal: ledger.impulses.normal * rate,
            friction: ledger.impulses.friction * rate,
            link: ledger.impulses.link * rate,
            applied: ledger.impulses.applied * rate,
            drag: ledger.impulses.drag * rate,
        };
        AllForces::report_steady(
            body,
            units.mass / self.store.properties[slot].inverse_mass,
            &self.environment,
            &mut forces,
        );
        if ledger.slept > 0.0 {
            forces.add_support(before, ledger.slept.into());
        }
        forces
    }

    fn add_pushes(&self, slot: usize, forces: &mut Forces, rate: f64) {
        let Some(account) = &self.store.records[slot].account else { return };
        let mean = |cause: Cause| account.pushed[cause] * rate * self.store.units.impulse();
        forces.weight += mean(Cause::Weight);
        forces.applied += mean(Cause::Applied);
        forces.drag += mean(Cause::Drag);
        forces.buoyancy += mean(Cause::Buoyancy);
    }
}

impl Forces {
    /// Adds what held a body for the fraction of the step that it slept through.
    fn add_support(&mut self, asleep: &Self, fraction: f64) {
        self.normal += asleep.normal * fraction;
        self.friction += asleep.friction * fraction;
        self.link += asleep.link * fraction;
    }

    /// Lets whatever holds the body take up the last trace of acceleration.
    fn come_to_rest(&mut self) {
        let net = self.net();
        *(if self.normal == DVec2::ZERO { &mut self.link } else { &mut self.normal }) -= net;
        (self.acceleration, self.angular_acceleration) = default();
    }
}

pub fn send_impacts(mut solver: ResMut<Solver>, mut writer: ImpactWriter) {
    let units = solver.store.units;
    writer.send(solver.impacts.reports.drain(..).map(|impact| Impact {
        point: impact.point * units.length,
        impulse: impact.impulse * units.impulse(),
        friction_impulse: impact.friction_impulse * units.impulse(),
        ..impact
    }));
}
