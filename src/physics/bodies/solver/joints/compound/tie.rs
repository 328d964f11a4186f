//! A weld in its compound's frame. Its impulse is that on its first body, with the moment about its pin.

use bevy::math::{DVec2, DVec3};

use crate::physics::bodies::{links::Pose, solver::joints::joint::Joint};

/// As a spring it is a seam whose material lies at this share of its bodies' radius from the pin.
const SPREAD: f64 = 0.5;

#[derive(Clone)]
pub struct Tie {
    /// Its place among all links.
    pub record: usize,
    pub members: [usize; 2],
    /// From their centres to the pin.
    arms: [DVec2; 2],
    /// Its stiffness against turning, where that against moving is one.
    torsion: f64,
}

impl Tie {
    pub fn new(joint: &Joint, poses: &[Pose]) -> Self {
        let arms = [0, 1].map(|end| poses[joint.members[end]].rotation.rotate(joint.anchors[end]));
        Self { record: joint.index, members: joint.members, arms, torsion: (SPREAD * joint.scale).powi(2) }
    }

    /// What the body at an end gets of an impulse, with the moment about its centre.
    #[inline]
    pub fn on_end(&self, end: usize, impulse: DVec3) -> DVec3 {
        let own = if end == 0 { impulse } else { -impulse };
        own.with_z(own.z + self.arms[end].perp_dot(own.truncate()))
    }

    /// The same the other way.
    #[inline]
    pub fn carrying(&self, end: usize, load: DVec3) -> DVec3 {
        let own = load.with_z(load.z - self.arms[end].perp_dot(load.truncate()));
        if end == 0 { own } else { -own }
    }

    /// Its impulse if it were elastic, and its bodies were deflected by so much.
    #[inline]
    pub fn as_spring(&self, [a, b]: [DVec3; 2]) -> DVec3 {
        let gap = (a - b).truncate() + self.arms[0].perp() * a.z - self.arms[1].perp() * b.z;
        gap.extend((a.z - b.z) * self.torsion)
    }
}
