//! One equation in the velocities of two bodies.

use bevy::math::{DVec2, DVec3};

/// How a row may give way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RowKind {
    /// Not at all: its value stays zero.
    #[default]
    Equality,
    /// Its value stays at or below zero, by an impulse that only pulls.
    Inequality,
    /// By its compliance. It is not rigid in an impact, and its value is not corrected.
    Soft,
    /// It has no value, and asks for a speed within the bounds of its impulse.
    Motor,
    /// It has no value, and resists motion within the bounds of its impulse.
    Friction,
    /// It has no value, and gets the speed of its `drive` whatever that takes.
    Drive,
}

impl RowKind {
    /// Whether it keeps a length or an angle, at least while it is loaded.
    pub fn is_stiff(self) -> bool {
        matches!(self, Self::Equality | Self::Inequality)
    }

    pub fn has_value(self) -> bool {
        matches!(self, Self::Equality | Self::Inequality | Self::Soft)
    }
}

/// speed − drive + offset + compliance·impulse = 0, unless the impulse is at a bound.
#[derive(Clone, Copy, Default)]
pub struct Row {
    pub kind: RowKind,
    /// Its two bodies, as members of their block.
    pub members: [usize; 2],
    /// Turns each body's velocity and spin into the rate of the row's value.
    pub jacobian: [DVec3; 2],
    /// How far it is from its length, or a hinge's ends from each other along an axis, in m.
    pub value: f64,
    /// The speed of what it holds on to: a belt's surface, or the path of a drive.
    pub drive: f64,
    pub offset: f64,
    pub compliance: f64,
    pub bounds: [f64; 2],
    pub impulse: f64,
    /// The part of its rate that the contacts left in the last substep.
    pub slip: f64,
    /// It takes no part in the solve: a slack rope, or a motor at its limit.
    pub is_held: bool,
}

impl Row {
    /// Whether it cannot give way in an instant. A rope is taut within `tolerance` of its length.
    pub fn is_rigid(&self, tolerance: f64) -> bool {
        match self.kind {
            RowKind::Equality | RowKind::Drive => true,
            RowKind::Inequality => self.value > -tolerance || self.impulse < 0.0,
            RowKind::Soft | RowKind::Motor | RowKind::Friction => false,
        }
    }

    /// Whether it only turns its bodies.
    #[inline(always)]
    pub fn is_of_angle(&self) -> bool {
        self.jacobian.iter().all(|end| end.truncate() == DVec2::ZERO)
    }

    /// The change of its rate that its own unit impulse makes, given the diagonals of M⁻¹ of its two bodies.
    #[inline(always)]
    pub fn mobility(&self, inverse_masses: [DVec3; 2]) -> f64 {
        let of_end = |end: usize| self.jacobian[end].dot(inverse_masses[end] * self.jacobian[end]);
        of_end(0) + of_end(1)
    }

    /// The nearest impulse within its bounds.
    #[inline(always)]
    pub fn bounded(&self, impulse: f64) -> f64 {
        impulse.max(self.bounds[0]).min(self.bounds[1])
    }

    /// The share of a `step` of its impulse that takes it to a bound, if the whole would go beyond.
    #[inline(always)]
    pub fn reach(&self, step: f64) -> Option<f64> {
        let impulse = self.impulse + step;
        ((impulse < self.bounds[0]) | (impulse > self.bounds[1]))
            .then(|| ((self.bounded(impulse) - self.impulse) / step).min(1.0))
    }

    /// The size of a residual, unless its impulse is at the bound that keeps it from being less.
    #[inline(always)]
    pub fn unmet(&self, residual: f64) -> f64 {
        let has_room = if residual > 0.0 { self.impulse > self.bounds[0] } else { self.impulse < self.bounds[1] };
        if has_room { residual.abs() } else { 0.0 }
    }

    /// Whether a residual beyond the `tolerance` would take its impulse where there is room.
    #[inline(always)]
    pub fn wants_to_move(&self, residual: f64, tolerance: f64) -> bool {
        self.unmet(residual) > tolerance
    }

    /// Demands that it does no more than take up its slack in a substep of length `h`, and never pushes.
    pub fn only_pull(&mut self, h: f64, tolerance: f64) {
        (self.offset, self.bounds[1]) = (self.value.min(0.0) / h, 0.0);
        self.is_held = !self.is_rigid(tolerance);
    }
}
