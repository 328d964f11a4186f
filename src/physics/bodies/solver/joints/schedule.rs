//! Keeps a motor on time. Each impact, and the contacts' last pass, slow it for the rest of a substep however strong it is. In a heap that
//! would add up to some per cent of its way, so it makes the angle up while it has torque to spare.

use super::member::Member;
use crate::physics::bodies::links::{Row, RowKind};

/// It makes up this share of its lag in a substep, by at most doubling its speed. One that is slower than the second, in rad/s, may add that.
const SHARE: f64 = 0.1;
const SLOW: f64 = 1.0;
/// It is *late* once the lag that it could not make up exceeds so many radians, plus the second share of its way.
const ALLOWED: [f64; 2] = [0.1, 0.01];

#[derive(Clone, Copy)]
pub struct Schedule {
    pub row: usize,
    /// Whether the motor has been at its speed, and the angle that it should then have when the next substep begins.
    is_running: bool,
    due: Option<f64>,
    /// Since then: the angle that it has lost for good, and the one that it was to turn by.
    lost: f64,
    way: f64,
}

impl Schedule {
    /// For the motors among some rows, unless a loop may join several. Those would fight over the least difference in their lags.
    pub fn of_motors(rows: &[Row], has_loops: bool) -> Vec<Self> {
        let motors = || (0..rows.len()).filter(|row| rows[*row].kind == RowKind::Motor);
        let may_fight = has_loops && motors().count() > 1;
        motors().filter(|_| !may_fight).map(Self::new).collect()
    }

    pub fn new(row: usize) -> Self {
        Self { row, is_running: false, due: None, lost: 0.0, way: 0.0 }
    }

    pub fn is_late(&self) -> bool {
        self.lost.abs() > ALLOWED[0] + ALLOWED[1] * self.way
    }

    /// Raises what a `row` demands of a substep of length `h`. The `members` are halfway through that.
    pub fn catch_up(&mut self, row: &mut Row, members: &[Member], h: f64) {
        if row.is_held {
            *self = Self::new(self.row);
            return;
        }
        let at_start = |member: &Member| member.pose.angle - member.velocity.z * h / 2.0;
        let angle: f64 = (0..2).map(|end| row.jacobian[end].z * at_start(&members[row.members[end]])).sum();
        let speed = -row.offset;
        let most = speed.abs().max(SLOW) * h / SHARE;
        let behind = self.due.map_or(0.0, |due| due - angle);
        let lag = behind.max(-most).min(most);
        (self.lost, self.way) = (self.lost + behind - lag, self.way + speed.abs() * h);
        self.due = std::mem::replace(&mut self.is_running, true).then_some(angle + lag + speed * h);
        row.offset -= SHARE * lag / h;
    }
}
