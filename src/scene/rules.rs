//! The values that a quantity may take. Files, `--set` and the panels all check against these.

use crate::text::{self, Text};

/// The range and unit of one quantity.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    pub(crate) min: f64,
    pub(crate) max: f64,
    pub(crate) unit: &'static str,
}

impl Rule {
    pub(crate) const ANY: Self = Self::new(f64::MIN, f64::MAX, "");

    pub(crate) const fn new(min: f64, max: f64, unit: &'static str) -> Self {
        Self { min, max, unit }
    }

    pub(crate) fn allows(&self, value: f64) -> bool {
        (self.min..=self.max).contains(&value)
    }

    /// The lower end, for a message that says "from … to …".
    pub(crate) fn lowest(&self) -> Text {
        Text::Decimal(show(self.min))
    }

    /// The upper end, with the unit.
    pub(crate) fn highest(&self) -> Text {
        text::amount(Text::Decimal(show(self.max)), self.unit)
    }

    /// The rule for a position or a speed in a saved run, which may have reached any finite value.
    pub(crate) const fn after_a_run(self) -> Self {
        Self { unit: self.unit, ..Self::ANY }
    }

    /// The same rule for an angle that is given in degrees.
    pub(crate) fn in_degrees(self) -> Self {
        Self::new(self.min.to_degrees().max(f64::MIN), self.max.to_degrees().min(f64::MAX), "°")
    }
}

/// A number for a message: with an exponent where the zeros would be hard to count.
pub(crate) fn show(value: f64) -> String {
    if value == 0.0 || (1e-4..1e7).contains(&value.abs()) { value.to_string() } else { format!("{value:e}") }
}

// The limits for a ship and a cloth. Rigid bodies have wider ones, in `bodies/rules.rs`.
pub(crate) const TIME: Rule = Rule::new(0.0, 1e12, "s");
pub(crate) const POSITION: Rule = Rule::new(-1e7, 1e7, "m");
pub(crate) const SIZE: Rule = Rule::new(1e-4, 1e5, "m");
pub(crate) const LENGTH: Rule = Rule::new(0.0, 1e8, "m");
pub(crate) const VELOCITY: Rule = Rule::new(-1e5, 1e5, "m/s");
pub(crate) const ANGLE: Rule = Rule::new(-1e12, 1e12, "rad");
pub(crate) const SPIN: Rule = Rule::new(-1e6, 1e6, "rad/s");
pub(crate) const MASS: Rule = Rule::new(1e-9, 1e12, "kg");
pub(crate) const GRAVITY: Rule = Rule::new(-1e4, 1e4, "m/s²");
pub(crate) const FRICTION: Rule = Rule::new(0.0, 100.0, "");
