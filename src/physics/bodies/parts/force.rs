//! A force that is given by formulas.

use bevy::{math::DVec2, prelude::*};

use crate::physics::{
    Id,
    bodies::keys::{HeldKeys, Key},
};

/// A force on some bodies, which counts as [`Forces::applied`](crate::physics::bodies::Forces::applied). Its formulas
/// may use `t`, `g`, the parameters, the `x y vx vy speed angle spin m I` of the body that it acts on, and any quantity
/// as `name.key`. An empty one is zero.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Id, ForceState)]
#[non_exhaustive]
pub struct AppliedForce {
    /// It acts on each of these, and is despawned with the last.
    pub on: Vec<Id>,
    /// In N.
    pub fx: String,
    /// In N.
    pub fy: String,
    /// In N·m.
    pub torque: String,
    /// In J, of the `x` and `y` of the point that it acts at. The force runs down its slope.
    pub potential: String,
    /// Where it acts, in the body's frame.
    pub at: DVec2,
    /// Whether `fx` and `fy` are along the body's axes.
    pub turns_with_body: bool,
    /// It acts from this time on, in s.
    pub from: f64,
    /// It acts until this time, in s.
    pub to: Option<f64>,
    /// It acts only while this is held.
    pub key: Option<Key>,
    /// An event has ended it.
    pub is_removed: bool,
}

impl AppliedForce {
    /// A lasting force on the centre of one body.
    pub fn new(on: Id, fx: &str, fy: &str) -> Self {
        Self {
            on: vec![on],
            fx: fx.to_owned(),
            fy: fy.to_owned(),
            torque: String::new(),
            potential: String::new(),
            at: DVec2::ZERO,
            turns_with_body: false,
            from: 0.0,
            to: None,
            key: None,
            is_removed: false,
        }
    }

    /// The part of a stretch of seconds in which it acts. It is empty or backwards if there is none.
    pub(crate) fn acting_within(&self, [from, to]: [f64; 2], keys: HeldKeys) -> [f64; 2] {
        let is_on = !self.is_removed && self.key.is_none_or(|key| keys.contains(key));
        if is_on { [from.max(self.from), self.to.map_or(to, |end| end.min(to))] } else { [to, from] }
    }

    pub(crate) fn acts_at(&self, seconds: f64, keys: HeldKeys) -> bool {
        let [from, to] = self.acting_within([seconds, seconds.next_up()], keys);
        from < to
    }
}

/// What an [`AppliedForce`] or a [`Drive`](super::Drive) did, to all its bodies together.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ForceState {
    /// The mean over the last step, in N.
    pub force: DVec2,
    /// The mean about the bodies' centres, in N·m.
    pub torque: f64,
    /// The mean, in W.
    pub power: f64,
    /// Since the first step, in J.
    pub work: f64,
}
