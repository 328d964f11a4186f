//! The limits for rigid bodies, which reach from protons to galaxies.

pub(crate) use crate::scene::rules::{ANGLE, FRICTION, Rule};

const LIGHT: f64 = 299_792_458.0;

pub(crate) const STEP: Rule = Rule::new(1e-24, 1e18, "s");
pub(crate) const TIME: Rule = Rule::new(0.0, 1e30, "s");
pub(crate) const POSITION: Rule = Rule::new(-1e24, 1e24, "m");
pub(crate) const SIZE: Rule = Rule::new(1e-18, 1e24, "m");
/// It reaches between any two points that a link can have for its ends.
pub(crate) const LENGTH: Rule = Rule::new(0.0, 1e25, "m");
/// Of a rod, a rope or a pulley; only a spring may have no length.
pub(crate) const TAUT_LENGTH: Rule = Rule::new(1e-18, 1e24, "m");
pub(crate) const VELOCITY: Rule = Rule::new(-LIGHT, LIGHT, "m/s");
pub(crate) const SPIN: Rule = Rule::new(-1e27, 1e27, "rad/s");
pub(crate) const MASS: Rule = Rule::new(1e-33, 1e45, "kg");
pub(crate) const INERTIA: Rule = Rule::new(1e-72, 1e93, "kg·m²");
pub(crate) const FORCE: Rule = Rule::new(-1e60, 1e60, "N");
pub(crate) const IMPULSE: Rule = Rule::new(-1e54, 1e54, "N·s");
pub(crate) const TORQUE: Rule = Rule::new(0.0, 1e70, "N·m");
pub(crate) const GRAVITY: Rule = Rule::new(-1e36, 1e36, "m/s²");
pub(crate) const GRAVITATION: Rule = Rule::new(0.0, 1e60, "N·m²/kg²");
pub(crate) const DENSITY: Rule = Rule::new(1e-60, 1e60, "kg/m³");
pub(crate) const RESTITUTION: Rule = Rule::new(0.0, 1.0, "");
pub(crate) const ROLLING_RESISTANCE: Rule = Rule::new(0.0, 1.0, "");
pub(crate) const STIFFNESS: Rule = Rule::new(0.0, 1e60, "N/m");
pub(crate) const DAMPING: Rule = Rule::new(0.0, 1e60, "N·s/m");
pub(crate) const QUADRATIC_DRAG: Rule = Rule::new(0.0, 1e60, "N·s²/m²");
