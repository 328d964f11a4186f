//! A body's motion over an interval, in the form that makes a constraint's Jacobian exact over all of it.

use bevy::math::{DVec2, DVec3};

use crate::{math, physics::bodies::links::Attachment};

/// Arms are given in the world's axes at the start of the interval. Rotations are (cos, sin), and may also shorten.
#[derive(Clone, Copy)]
pub struct Frame {
    pub position: DVec2,
    /// Turns an arm into the mean of its first and last value.
    pub mean: DVec2,
    /// Turns an arm into the one whose `perp`, times the angle turned, is the chord that its tip moves along.
    pub sweep: DVec2,
    /// The angle that it has turned by, at this instant or halfway through.
    turned: f64,
    half_move: DVec3,
}

impl Frame {
    /// The instant at the start.
    pub fn at(position: DVec2) -> Self {
        Self { position, mean: DVec2::X, sweep: DVec2::X, turned: 0.0, half_move: DVec3::ZERO }
    }

    /// The instant at the end of a move by x, y and an angle.
    pub fn after(start: DVec2, moved: DVec3) -> Self {
        let rotation = math::unit_vector(moved.z);
        Self { mean: rotation, sweep: rotation, turned: moved.z, ..Self::at(start + moved.truncate()) }
    }

    /// The whole of that move. A Jacobian J made from it is a *discrete gradient*: J·moved is the change of the
    /// constraint's value, with no error of any order.
    pub fn during(start: DVec2, moved: DVec3) -> Self {
        let half_move = moved / 2.0;
        let halfway = math::unit_vector(half_move.z);
        let sinc = if half_move.z == 0.0 { 1.0 } else { halfway.y / half_move.z };
        Self {
            position: start + half_move.truncate(),
            mean: halfway * halfway.x,
            sweep: halfway * sinc,
            turned: half_move.z,
            half_move,
        }
    }

    /// Of a link's end that was like this at the start.
    pub fn moved(&self, start: &Attachment) -> Attachment {
        Attachment { angle: start.angle + self.turned, half_turn: self.half_move.z, ..self.attachment(start.arm) }
    }

    pub fn attachment(&self, arm: DVec2) -> Attachment {
        let swept = self.sweep.rotate(arm);
        Attachment {
            half_move: self.half_move.truncate() + swept.perp() * self.half_move.z,
            ..Attachment::at(self.position + self.mean.rotate(arm), swept)
        }
    }
}
