//! The quantities and families that several kinds of subject have.

use super::row::{Quantity, constant, plotted};
use crate::text::{Phrase, t};

pub(crate) const POSITIONS: Phrase = t!("family-position");
pub(crate) const VELOCITIES: Phrase = t!("family-velocity");
pub(crate) const ACCELERATIONS: Phrase = t!("family-acceleration");
pub(crate) const FORCES: Phrase = t!("family-force");
pub(crate) const ENERGIES: Phrase = t!("family-energy");
pub(crate) const MOMENTA: Phrase = t!("family-momentum");

pub(crate) const ALONG_X: Phrase = t!("short-x");
pub(crate) const ALONG_Y: Phrase = t!("short-y");
pub(crate) const ALONG_Z: Phrase = t!("short-z");
const SIZE: Phrase = t!("short-size");

pub(crate) const X: Quantity = plotted("x", t!("quantity-x"), "m").of(POSITIONS, ALONG_X);
pub(crate) const Y: Quantity = plotted("y", t!("quantity-y"), "m").of(POSITIONS, ALONG_Y);
pub(crate) const VX: Quantity = plotted("vx", t!("quantity-vx"), "m/s").of(VELOCITIES, ALONG_X);
pub(crate) const VY: Quantity = plotted("vy", t!("quantity-vy"), "m/s").of(VELOCITIES, ALONG_Y);
pub(crate) const SPEED: Quantity = plotted("speed", t!("quantity-speed"), "m/s").of(VELOCITIES, SIZE);
pub(crate) const AX: Quantity = plotted("ax", t!("quantity-ax"), "m/s²").of(ACCELERATIONS, ALONG_X);
pub(crate) const AY: Quantity = plotted("ay", t!("quantity-ay"), "m/s²").of(ACCELERATIONS, ALONG_Y);
pub(crate) const ACCELERATION: Quantity =
    plotted("acceleration", t!("quantity-acceleration"), "m/s²").of(ACCELERATIONS, SIZE);
pub(crate) const ANGLE: Quantity = plotted("angle", t!("quantity-angle"), "rad");
pub(crate) const SPIN: Quantity = plotted("spin", t!("quantity-spin"), "rad/s");
pub(crate) const ALPHA: Quantity = plotted("alpha", t!("quantity-alpha"), "rad/s²");

pub(crate) const ENERGY: Quantity = plotted("energy", t!("quantity-energy"), "J").of(ENERGIES, t!("short-energy"));
pub(crate) const KINETIC: Quantity = plotted("kinetic", t!("quantity-kinetic"), "J").of(ENERGIES, t!("short-kinetic"));
pub(crate) const ROTATIONAL: Quantity =
    plotted("rotational", t!("quantity-rotational"), "J").of(ENERGIES, t!("short-rotational"));
pub(crate) const POTENTIAL: Quantity =
    plotted("potential", t!("quantity-potential"), "J").of(ENERGIES, t!("short-potential"));
pub(crate) const ELASTIC: Quantity = plotted("elastic", t!("quantity-elastic"), "J").of(ENERGIES, t!("short-elastic"));
pub(crate) const PX: Quantity = plotted("px", t!("quantity-px"), "kg·m/s").of(MOMENTA, ALONG_X);
pub(crate) const PY: Quantity = plotted("py", t!("quantity-py"), "kg·m/s").of(MOMENTA, ALONG_Y);
pub(crate) const ANGULAR_MOMENTUM: Quantity = plotted("angular_momentum", t!("quantity-angular-momentum"), "kg·m²/s");

pub(crate) const FORCE_X: Quantity = mean_force("fx", t!("quantity-force-x"), ALONG_X);
pub(crate) const FORCE_Y: Quantity = mean_force("fy", t!("quantity-force-y"), ALONG_Y);
pub(crate) const TORQUE: Quantity = plotted("torque", t!("quantity-moment"), "N·m").step_mean();
pub(crate) const WORK: Quantity = plotted("work", t!("quantity-own-work"), "J");
pub(crate) const POWER: Quantity = plotted("power", t!("quantity-power"), "W").step_mean();

pub(crate) const MASS: Quantity = constant("m", t!("quantity-mass"), "kg");
pub(crate) const TOTAL_MASS: Quantity = constant("M", t!("quantity-total-mass"), "kg");
pub(crate) const INERTIA: Quantity = constant("I", t!("quantity-inertia"), "kg·m²");
pub(crate) const GRAVITY: Quantity = constant("g", t!("quantity-gravity"), "m/s²");

/// A force as its mean over the last step.
pub(crate) const fn mean_force(key: &'static str, label: Phrase, short_label: Phrase) -> Quantity {
    plotted(key, label, "N").of(FORCES, short_label).step_mean()
}
