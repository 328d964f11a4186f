//! What each kind of link demands, as rows of a linear system in the bodies' velocities.

use bevy::math::{DVec2, DVec3};

use crate::physics::bodies::LinkKind;

/// A length is corrected once it is off by this fraction of it. Less is the chord of the arc that an end moves on.
const LENGTH_TOLERANCE: f64 = 2e-5;
/// A wrong length is corrected by at most this fraction of it in a substep.
const FASTEST_CORRECTION: f64 = 0.02;
/// A link that turns more than this in a substep, in rad, is treated as if it moved straight.
const LARGEST_TURN: f64 = 0.7;
/// A spring's ω·h from which its oscillation is too fast for the substep and is damped, and where that is complete.
const UNRESOLVED: [f64; 2] = [1.0, 3.0];

/// A pulley's load stops this fraction of the rope's length from its wheel.
const PULLEY_STOP: f64 = 0.01;

/// A position and an angle, or their rates.
pub type Pose = DVec3;

#[derive(Clone)]
pub struct Joint {
    /// Its place among all links.
    pub index: usize,
    pub kind: LinkKind,
    /// The ends, as members of the block and points in their frames.
    pub members: [usize; 2],
    pub anchors: [DVec2; 2],
    /// The length that tolerances are fractions of.
    pub scale: f64,
    /// Its first row in the block.
    pub row: usize,
}

/// One equation: speed + offset + compliance·impulse = 0, unless the impulse is at a bound.
#[derive(Clone, Copy, Default)]
pub struct Row {
    pub members: [usize; 2],
    /// Turns each member's velocity and spin into the rate of the row's value.
    pub jacobian: [DVec3; 2],
    /// How far it is from its length, or a hinge's ends from each other along an axis, in m.
    pub value: f64,
    pub offset: f64,
    pub compliance: f64,
    pub bounds: [f64; 2],
    pub impulse: f64,
    /// It takes no part in the solve: a slack rope, or a motor at its limit.
    pub is_held: bool,
}

impl Joint {
    pub fn row_count(kind: &LinkKind) -> usize {
        match kind {
            LinkKind::Hinge { motor } => 2 + usize::from(motor.is_some()),
            LinkKind::Pulley { .. } => 3,
            _ => 1,
        }
    }

    pub fn rows(&self) -> std::ops::Range<usize> {
        self.row..self.row + Self::row_count(&self.kind)
    }

    /// The rows' values at these poses, the directions in which each grows at each end, and the arms from the centres
    /// to the ends.
    fn measure(&self, poses: [Pose; 2]) -> (DVec3, [[DVec2; 2]; 3], [DVec2; 2]) {
        let arms = [0, 1].map(|end| match self.anchors[end] {
            anchor if anchor == DVec2::ZERO || poses[end].z == 0.0 => anchor,
            anchor => DVec2::from_angle(poses[end].z).rotate(anchor),
        });
        let [a, b] = [0, 1].map(|end| poses[end].truncate() + arms[end]);
        let away = |from: DVec2, to: DVec2| (to - from).normalize_or(DVec2::Y);
        let (values, directions) = match self.kind {
            LinkKind::Rod { length } | LinkKind::Rope { length } | LinkKind::Spring { length, .. } => {
                (DVec3::X * (a.distance(b) - length), [[away(b, a), -away(b, a)]; 3])
            }
            // The rope, and for each end a stop that keeps it from running through its wheel.
            LinkKind::Pulley { length, a_over, b_over } => {
                let (parts, [down_a, down_b]) =
                    ([a.distance(a_over), b.distance(b_over)], [away(a_over, a), away(b_over, b)]);
                let values = DVec3::new(
                    parts[0] + parts[1] - length,
                    PULLEY_STOP * length - parts[0],
                    PULLEY_STOP * length - parts[1],
                );
                (values, [[down_a, down_b], [-down_a, DVec2::ZERO], [DVec2::ZERO, -down_b]])
            }
            LinkKind::Hinge { .. } => {
                ((a - b).extend(0.0), [[DVec2::X, -DVec2::X], [DVec2::Y, -DVec2::Y], [DVec2::ZERO; 2]])
            }
        };
        (values, directions, arms)
    }

    /// Sets the rows' values and Jacobians.
    pub fn linearise(&self, poses: [Pose; 2], rows: &mut [Row]) {
        let (values, directions, arms) = self.measure(poses);
        for (index, row) in rows.iter_mut().enumerate() {
            row.value = values[index];
            row.jacobian = [0, 1].map(|end| directions[index][end].extend(arms[end].perp_dot(directions[index][end])));
        }
        if let LinkKind::Hinge { motor: Some(_) } = self.kind {
            rows[2].jacobian = [DVec3::Z, -DVec3::Z];
        }
    }

    /// The mean rates at which the rows' values change while the bodies coast from `poses` for `seconds`.
    ///
    /// Holding these at zero, and not the rates of the moment, is SHAKE: it keeps a pendulum's length and its energy.
    pub fn mean_speeds(
        &self,
        poses: [Pose; 2],
        velocities: [Pose; 2],
        seconds: f64,
        rows: &[Row],
        straight: bool,
    ) -> DVec3 {
        let is_curved = !straight && self.turning(velocities, rows) * seconds.abs() < LARGEST_TURN;
        let later = is_curved.then(|| self.measure([0, 1].map(|end| poses[end] + velocities[end] * seconds)).0);
        let mut speeds = DVec3::ZERO;
        for (index, row) in rows.iter().enumerate() {
            speeds[index] = match later.filter(|_| !self.is_motor(index)) {
                Some(values) => (values[index] - row.value) / seconds,
                None => row.jacobian[0].dot(velocities[0]) + row.jacobian[1].dot(velocities[1]),
            };
        }
        speeds
    }

    fn is_motor(&self, index: usize) -> bool {
        index == 2 && matches!(self.kind, LinkKind::Hinge { .. })
    }

    /// At most how fast the link and its arms turn, in rad/s.
    fn turning(&self, [a, b]: [Pose; 2], rows: &[Row]) -> f64 {
        let of_arm = |end: usize, spin: f64| if self.anchors[end] == DVec2::ZERO { 0.0 } else { spin.abs() };
        let speed = match self.kind {
            LinkKind::Pulley { .. } => a.truncate().length().max(b.truncate().length()),
            _ => (a - b).truncate().length(),
        };
        of_arm(0, a.z).max(of_arm(1, b.z)).max(speed / self.span(rows))
    }

    /// The shortest length about which an end swings; a hinge has none.
    fn span(&self, rows: &[Row]) -> f64 {
        let span = match self.kind {
            LinkKind::Hinge { .. } => f64::INFINITY,
            LinkKind::Pulley { length, .. } => PULLEY_STOP * length - rows[1].value.max(rows[2].value),
            LinkKind::Rod { length } | LinkKind::Rope { length } | LinkKind::Spring { length, .. } => {
                length + rows[0].value
            }
        };
        span.max(f64::MIN_POSITIVE)
    }

    /// Sets what the rows demand in a substep of length `h`. `weights` are the ends' inverse masses and inertias.
    pub fn demand(&self, poses: [Pose; 2], velocities: [Pose; 2], weights: [DVec3; 2], h: f64, rows: &mut [Row]) {
        for row in rows.iter_mut() {
            (row.offset, row.compliance, row.is_held) = (0.0, 0.0, false);
            row.bounds = [f64::NEG_INFINITY, f64::INFINITY];
        }
        match self.kind {
            LinkKind::Rod { .. } | LinkKind::Hinge { motor: None } => {}
            LinkKind::Rope { .. } | LinkKind::Pulley { .. } => {
                for row in rows {
                    (row.offset, row.bounds[1]) = (row.value.min(0.0) / h, 0.0);
                    row.is_held = !self.is_rigid(0, row);
                }
            }
            LinkKind::Hinge { motor: Some(motor) } => {
                rows[2].offset = -motor.speed;
                rows[2].bounds = [-motor.max_torque.abs() * h, motor.max_torque.abs() * h];
            }
            LinkKind::Spring { stiffness, damping, .. } => {
                let past_speed = self.mean_speeds(poses, velocities, -h, rows, false).x;
                let row = &mut rows[0];
                let mobility = (0..2).map(|end| row.jacobian[end].dot(weights[end] * row.jacobian[end])).sum::<f64>();
                let fastest = (stiffness * mobility).sqrt().max(damping * mobility) * h;
                let unresolved = ((fastest - UNRESOLVED[0]) / (UNRESOLVED[1] - UNRESOLVED[0])).clamp(0.0, 1.0);
                // The trapezoidal rule, which keeps the energy, weighs the last and the next substep alike. Moving
                // the weight to the next one is implicit Euler, which damps. The force is known + rising·speed.
                let past = (1.0 - unresolved) * (damping / 2.0 - stiffness * h / 4.0);
                let rising =
                    (1.0 - unresolved) * (damping / 2.0 + stiffness * h / 4.0) + unresolved * (damping + stiffness * h);
                let known = stiffness * row.value + past * past_speed;
                if rising > 0.0 {
                    (row.offset, row.compliance) = (known / rising, 1.0 / (h * rising));
                } else {
                    (row.bounds, row.is_held) = ([0.0; 2], true);
                }
            }
        }
    }

    /// Whether a row cannot give way in an instant: springs, motors and slack ropes can.
    pub fn is_rigid(&self, index: usize, row: &Row) -> bool {
        match self.kind {
            LinkKind::Spring { .. } => false,
            LinkKind::Rope { .. } | LinkKind::Pulley { .. } => row.value > -self.tolerance() || row.impulse < 0.0,
            _ => !self.is_motor(index),
        }
    }

    /// The part of a row's error that the position passes remove in this substep.
    pub fn correction(&self, index: usize, row: &Row) -> f64 {
        let error = if row.bounds[1] == 0.0 { row.value.max(0.0) } else { row.value };
        let limit = FASTEST_CORRECTION * self.scale.max(error.abs());
        if self.is_rigid(index, row) { error.max(-limit).min(limit) } else { 0.0 }
    }

    pub fn tolerance(&self) -> f64 {
        LENGTH_TOLERANCE * self.scale
    }

    /// At most the angular frequency of a spring.
    pub fn vibration(&self, weights: [DVec3; 2]) -> f64 {
        let LinkKind::Spring { stiffness, .. } = self.kind else { return 0.0 };
        (stiffness
            * (0..2).map(|end| weights[end].x + self.anchors[end].length_squared() * weights[end].z).sum::<f64>())
        .sqrt()
    }

    /// The angular frequency at which its ends would quiver sideways under this force, like a string's.
    pub fn quiver(&self, force: f64, weights: [DVec3; 2], rows: &[Row]) -> f64 {
        let swinging = match self.kind {
            LinkKind::Spring { stiffness, .. } => (force / self.span(rows)).min(stiffness),
            _ => force / self.span(rows),
        };
        let of_end = |end: usize| swinging * weights[end].x + force * self.anchors[end].length() * weights[end].z;
        (2.0 * (of_end(0) + of_end(1))).sqrt()
    }
}
