//! The quantities and families that several kinds of subject have.

use super::row::{Quantity, constant, plotted};
use crate::text::{Phrase, t};

pub(super) const POSITIONS: Phrase = t!("family-position");
pub(super) const VELOCITIES: Phrase = t!("family-velocity");
pub(super) const ACCELERATIONS: Phrase = t!("family-acceleration");
pub(super) const FORCES: Phrase = t!("family-force");
pub(super) const ENERGIES: Phrase = t!("family-energy");
pub(super) const MOMENTA: Phrase = t!("family-momentum");

pub(super) const ALONG_X: Phrase = t!("short-x");
pub(super) const ALONG_Y: Phrase = t!("short-y");
pub(super) const ALONG_Z: Phrase = t!("short-z");
const SIZE: Phrase = t!("short-size");

pub(super) const X: Quantity = plotted("x", t!("quantity-x"), "m").of(POSITIONS, ALONG_X);
pub(super) const Y: Quantity = plotted("y", t!("quantity-y"), "m").of(POSITIONS, ALONG_Y);
pub(super) const VX: Quantity = plotted("vx", t!("quantity-vx"), "m/s").of(VELOCITIES, ALONG_X);
pub(super) const VY: Quantity = plotted("vy", t!("quantity-vy"), "m/s").of(VELOCITIES, ALONG_Y);
pub(super) const SPEED: Quantity = plotted("speed", t!("quantity-speed"), "m/s").of(VELOCITIES, SIZE);
pub(super) const AX: Quantity = plotted("ax", t!("quantity-ax"), "m/s²").of(ACCELERATIONS, ALONG_X);
pub(super) const AY: Quantity = plotted("ay", t!("quantity-ay"), "m/s²").of(ACCELERATIONS, ALONG_Y);
pub(super) const ACCELERATION: Quantity =
    plotted("acceleration", t!("quantity-acceleration"), "m/s²").of(ACCELERATIONS, SIZE);
pub(super) const ANGLE: Quantity = plotted("angle", t!("quantity-angle"), "rad");
pub(super) const SPIN: Quantity = plotted("spin", t!("quantity-spin"), "rad/s");
pub(super) const ALPHA: Quantity = plotted("alpha", t!("quantity-alpha"), "rad/s²");

pub(super) const ENERGY: Quantity = plotted("energy", t!("quantity-energy"), "J").of(ENERGIES, t!("short-energy"));
pub(super) const KINETIC: Quantity = plotted("kinetic", t!("quantity-kinetic"), "J").of(ENERGIES, t!("short-kinetic"));
pub(super) const ROTATIONAL: Quantity =
    plotted("rotational", t!("quantity-rotational"), "J").of(ENERGIES, t!("short-rotational"));
pub(super) const POTENTIAL: Quantity =
    plotted("potential", t!("quantity-potential"), "J").of(ENERGIES, t!("short-potential"));
pub(super) const ELASTIC: Quantity = plotted("elastic", t!("quantity-elastic"), "J").of(ENERGIES, t!("short-elastic"));
pub(super) const PX: Quantity = plotted("px", t!("quantity-px"), "kg·m/s").of(MOMENTA, ALONG_X);
pub(super) const PY: Quantity = plotted("py", t!("quantity-py"), "kg·m/s").of(MOMENTA, ALONG_Y);
pub(super) const ANGULAR_MOMENTUM: Quantity = plotted("angular_momentum", t!("quantity-angular-momentum"), "kg·m²/s");

pub(super) const MASS: Quantity = constant("m", t!("quantity-mass"), "kg");
pub(super) const TOTAL_MASS: Quantity = constant("M", t!("quantity-total-mass"), "kg");
pub(super) const INERTIA: Quantity = constant("I", t!("quantity-inertia"), "kg·m²");
pub(super) const GRAVITY: Quantity = constant("g", t!("quantity-gravity"), "m/s²");

/// A force as its mean over the last step.
pub(super) const fn mean_force(key: &'static str, label: Phrase, short_label: Phrase) -> Quantity {
    plotted(key, label, "N").of(FORCES, short_label).step_mean()
}
