//! Stops a cloth that is stretched beyond all meaning, before it becomes shards that take for ever to untangle.

use bevy::prelude::*;

use super::{ClothSettings, Grab, Sheet, lanes::Slots, solver::Solver, triangles::Family};
use crate::physics::{FaultCause, Faults};

/// The threads may be so many times their length at rest, on average. The few beside a pin may be longer.
const LONGEST: u32 = 3;
/// About so many rows and columns stand for all.
const SAMPLED_LINES: usize = 16;
/// A fabric that its own weight stretches by more than this is at fault, and not the solver.
const SOFT: f64 = 0.5;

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
    let lines = || (0..layout.cells).step_by(layout.cells.div_ceil(SAMPLED_LINES).max(1));
    let (mut length, mut threads) = (0.0, 0.0);
    for family in [Family::AlongRow, Family::AlongColumn] {
        let (down, right) = family.ends()[1];
        let all = lines().flat_map(|row| lines().map(move |column| (row, column)));
        for (row, column) in all.filter(|(row, column)| sheet.triangles.width(family, *row, *column) > 0.0) {
            length += f64::from(position(row, column).distance(position(row + down, column + right)));
            threads += 1.0;
        }
    }
    if length > f64::from(LONGEST) * threads * layout.spacing() {
        let load = settings.fabric.density * settings.acting_gravity() * layout.size;
        let is_too_soft = settings.fabric.stretch_compliance * load > SOFT;
        faults.set(Some(FaultCause::ClothOverstretched { times: LONGEST, is_too_soft }));
    }
}
