//! Lines on standard error about what is allowed but probably not meant. They never change the exit status.

use bevy::prelude::World;

use super::failure::tell;
use crate::{
    measure::{balance::Balance, traps::traps},
    physics::Clock,
    text::{self, Text, amount, t},
};

/// Further traps are only counted.
const MOST_TRAPS: usize = 10;
/// Rounding to whole steps may change a duration by this share without a word.
const QUIET_ROUNDING: f64 = 0.01;

pub(super) fn warn(message: Text) {
    tell(t!("cli-warning", message));
}

pub(super) fn of_traps(world: &mut World) {
    let traps = traps(world);
    let count = traps.len().saturating_sub(MOST_TRAPS);
    traps.into_iter().take(MOST_TRAPS).for_each(|trap| warn(trap.text));
    if count > 0 {
        warn(t!("cli-more-warnings", count));
    }
}

pub(super) fn of_balance(balance: &Balance, world: &World) {
    balance.warning(world).into_iter().for_each(warn);
}

/// The whole number of steps, and at least `least`, that stands for an option's seconds.
pub(super) fn steps_in(option: &str, seconds: f64, least: u64, clock: Clock) -> u64 {
    let steps = clock.steps_in(seconds).max(least);
    let rounded = steps as f64 * clock.step_seconds();
    if (rounded - seconds).abs() > QUIET_ROUNDING * seconds {
        let [given, rounded, step] = [seconds, rounded, clock.step_seconds()].map(|it| amount(text::number(it), "s"));
        warn(t!("cli-rounded", option, given, rounded, step));
    }
    steps
}
