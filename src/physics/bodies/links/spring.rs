//! A spring follows Hooke's law: F = −k·x − c·dx/dt.

use bevy::math::{DVec2, DVec3};

use super::{
    constraint::{Attachment, Constraint, Demand, LinkProperties, Reading, Rule, Swinging},
    distance,
    row::{Row, RowKind},
};

/// The ω·h from which an oscillation is too fast for the substep and is damped, and where that is complete.
const UNRESOLVED: [f64; 2] = [1.0, 3.0];

#[derive(Clone, PartialEq)]
pub struct Spring {
    pub length: f64,
    pub stiffness: f64,
    pub damping: f64,
}

/// How far a row with this `mobility` is from being followed in a substep of `h`, from 0 to 1.
pub fn unresolved(stiffness: f64, damping: f64, mobility: f64, h: f64) -> f64 {
    let fastest = (stiffness * mobility).sqrt().max(damping * mobility) * h;
    ((fastest - UNRESOLVED[0]) / (UNRESOLVED[1] - UNRESOLVED[0])).clamp(0.0, 1.0)
}

impl Constraint for Spring {
    fn properties(&self) -> LinkProperties {
        let (stiffness, damping) = (Some(self.stiffness), self.damping);
        LinkProperties { stiffness, damping, is_slender: true, ..LinkProperties::of(&[RowKind::Soft]) }
    }

    fn values(&self, ends: &[Attachment; 2]) -> DVec3 {
        distance::values(ends, self.length)
    }

    fn set_jacobians(&self, ends: &[Attachment; 2], rows: &mut [Row]) {
        distance::set_jacobians(ends, rows);
    }

    fn demand(&self, substep: &Demand, rows: &mut [Row]) {
        let (stiffness, damping, h) = (self.stiffness, self.damping, substep.h);
        let row = rows[0];
        let unresolved = unresolved(stiffness, damping, row.mobility(substep.inverse_masses), h);

        // The force is known + rising·speed. The trapezoidal rule, which keeps the energy, weighs an interval's two ends
        // alike. Moving the weight to the later one is implicit Euler, which damps.
        let implicit = damping + stiffness * h;
        let (known, rising) = match substep.rule {
            Rule::Leapfrog(past_speeds) => {
                let past = (1.0 - unresolved) * (damping / 2.0 - stiffness * h / 4.0);
                let rising = (1.0 - unresolved) * (damping / 2.0 + stiffness * h / 4.0) + unresolved * implicit;
                (stiffness * row.value + past * past_speeds(rows).x, rising)
            }
            Rule::Midpoint => (stiffness * row.value, damping + stiffness * h * (1.0 + unresolved) / 2.0),
            Rule::End => (-row.impulse / h, unresolved * implicit),
        };
        let row = &mut rows[0];
        if rising > 0.0 {
            (row.offset, row.compliance) = (known / rising, 1.0 / (h * rising));
        } else {
            let impulse = if matches!(substep.rule, Rule::End) { row.impulse } else { 0.0 };
            (row.bounds, row.is_held) = ([impulse; 2], true);
        }
    }

    fn swing(&self, velocities: [DVec2; 2], rows: &[Row]) -> Swinging {
        distance::swing(velocities, rows, self.length)
    }

    fn reading(&self, impulses: DVec3) -> Reading {
        Reading::along_length(impulses)
    }
}
