//! Stops a cloth that is stretched beyond all meaning, before it becomes shards that take for ever to untangle.

use bevy::prelude::*;

use super::{ClothSettings, Grab, Sheet, lanes::Slots, solver::Solver, triangles::Family};
use crate::physics::{FaultCause, Faults};

/// The threads may be so many times their length at rest, on average. The few beside a pin may be longer.
const LONGEST: u32 = 3;
/// A fabric that its own weight would stretch by more than the first strain is at fault, and not the solver. Beyond the
/// second it is stopped as soon as it begins to give way.
const SOFT: [f64; 2] = [0.5, 2.0];
/// It gives way once a thread is so many times its length.
const GIVING_WAY: f64 = 10.0;
/// Unless it is that soft, about so many rows and columns stand for all.
const SAMPLED_LINES: usize = 16;

pub(super) fn stop_if_overstretched(
    (settings, sheet, solver, grab): (Res<ClothSettings>, Res<Sheet>, Res<Solver>, Res<Grab>),
    mut faults: Faults,
) {
    // Whoever pulls can see why it stretches, and let go.
    if !solver.is_sound || grab.0.is_some() {
        return;
    }
    let (layout, particles) = (&settings.layout, &solver.particles);
    let position = |row, column| particles.position.at(particles.slots[layout.index(row, column)]);
    let sag = settings.fabric.stretch_compliance * settings.fabric.density * settings.acting_gravity() * layout.size;
    let stride = if sag > SOFT[1] { 1 } else { layout.cells.div_ceil(SAMPLED_LINES).max(1) };
    let lines = || (0..layout.cells).step_by(stride);
    let (mut length, mut longest, mut threads) = (0.0, 0.0, 0.0);
    for family in [Family::AlongRow, Family::AlongColumn] {
        let (down, right) = family.ends()[1];
        let all = lines().flat_map(|row| lines().map(move |column| (row, column)));
        for (row, column) in all.filter(|(row, column)| sheet.triangles.width(family, *row, *column) > 0.0) {
            let own =
                f64::from(position(row, column).distance(position(row + down, column + right))) / layout.spacing();
            (length, longest, threads) = (length + own, own.max(longest), threads + 1.0);
        }
    }
    if length > f64::from(LONGEST) * threads || sag > SOFT[1] && longest > GIVING_WAY {
        faults.set(Some(FaultCause::ClothOverstretched { times: LONGEST, is_too_soft: sag > SOFT[0] }));
    }
}
