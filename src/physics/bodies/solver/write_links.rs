//! Copies what the links, the drives and the forces did into their components.

use bevy::prelude::*;

use super::{joints::is_awake, state::Solver};
use crate::physics::{
    Compute, Id,
    bodies::{
        body::Body,
        links::{AnyConstraint, EndFinder, Link, LinkKind, LinkState},
        parts::ForceState,
        script::Script,
    },
    workers::Tiling,
};

/// The links are written in parts of this many, which threads share.
const PART: usize = 256;
/// A drum is described anew once its rope has swung by this much, in rad: it can tell no more than half a turn.
const FARTHEST_SWING: f64 = 1.0;

pub fn write_links(
    mut solver: ResMut<Solver>,
    mut links: Query<(&Id, &Link, &mut LinkState)>,
    bodies: Query<&'static Body>,
    compute: Res<Compute>,
) {
    if links.is_empty() {
        return;
    }
    solver.with_workers(&compute, |solver, workers| {
        for (ids, links, mut states) in links.contiguous_iter_mut().into_iter().flatten() {
            Tiling::of_parts(workers, ids.len(), PART).each(&mut states[..], |first, states| {
                solver.write_states(&ids[first..], &links[first..], states, EndFinder::new(&bodies));
            });
        }
    });
}

impl Solver {
    fn write_states(&self, ids: &[Id], links: &[Link], states: &mut [LinkState], mut finder: EndFinder) {
        let (records, mut next) = (&self.joints.records, 0);
        let (units, rate_awake, rate_asleep) = (self.store.units, self.leg_rate(), 1.0 / self.clock.step_seconds());
        for ((id, link), state) in ids.iter().zip(links).zip(states) {
            *state = LinkState { work: state.work, ..default() };
            state.measure(link, finder.ends_of(link));
            // The links mostly come in the order of their records.
            let is_own = |index: usize| records.get(index).is_some_and(|record| record.key == id.number());
            let first = if is_own(next) { next } else { records.partition_point(|record| record.key < id.number()) };
            next = first;
            while is_own(next) {
                // A sleeping link still has the impulses of its last step.
                let is_awake = is_awake(&self.joints.ends[next], &self.store);
                let (record, rate) = (&records[next], if is_awake { rate_awake } else { rate_asleep });
                let (reading, work) =
                    (record.reading(), if is_awake { record.state.work * units.energy() } else { 0.0 });
                state.force += record.state.impulse * units.impulse() * rate;
                state.torque += reading.torque * units.impulse() * units.length * rate;
                state.tension =
                    if next == first { reading.pull * units.impulse() * rate } else { state.force.length() };
                (state.work, state.power) = (state.work + work, state.power + work * rate);
                next += 1;
            }
        }
    }
}

pub fn rewind_drums(mut links: Query<&mut Link>, bodies: Query<&'static Body>) {
    for mut link in links.iter_mut().filter(|link| matches!(link.kind, LinkKind::Drum { .. })) {
        let [(a, angle), (b, _)] = EndFinder::new(&bodies).ends_of(&link);
        if link.swung(a, b).is_some_and(|swung| swung.abs() > FARTHEST_SWING) {
            *link = link.wound_at([a, b], angle, None);
        }
    }
}

pub fn write_forces(solver: Res<Solver>, mut script: ResMut<Script>, mut states: Query<&mut ForceState>) {
    let (units, rate) = (solver.store.units, solver.leg_rate());
    let drives = solver
        .joints
        .records
        .iter()
        .take_while(|_| solver.is_scripted)
        .filter(|it| matches!(it.kind, AnyConstraint::Path(_)));
    let of_drives =
        drives.map(|it| (it.entity, (it.state.impulses * units.load() * units.time, it.state.work * units.energy())));
    let of_forces = script.forces.iter_mut().map(|force| (force.entity, std::mem::take(&mut force.sums)));
    for (entity, (impulse, work)) in of_drives.chain(of_forces) {
        if let Ok(mut state) = states.get_mut(entity) {
            *state = ForceState {
                force: impulse.truncate() * rate,
                torque: impulse.z * rate,
                power: work * rate,
                work: state.work + work,
            };
        }
    }
}
