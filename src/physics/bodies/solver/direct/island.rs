//! One small island while it goes through a substep.

use std::sync::Arc;

use bevy::math::{DVec2, DVec3};

use super::{
    equations::Equations,
    frame::Frame,
    pair::{Exchange, Pair},
    touch::Touch,
};
use crate::physics::bodies::{
    geometry::Curve,
    impact::Impact,
    links::{Attachment, Pose},
    settings::SolverSettings,
    solver::{
        joints::{Joint, LinkRecord},
        surfaces::Surfaces,
    },
    store::{BodyProperties, Motion, Store},
    substep_time::SubstepTime,
};

/// A body of an island. The first member is the world, which stands for every static body.
#[derive(Clone, Copy, Default)]
pub struct Member {
    pub slot: usize,
    /// Now, with the acceleration that it has had of late.
    pub motion: Motion,
    /// The diagonal of M⁻¹.
    pub inverse_masses: DVec3,
    /// The acceleration that the forces alone would give it.
    pub free_acceleration: DVec3,
    /// The sum of the velocity changes in this substep that were no impacts.
    pub smooth_change: DVec3,
    /// The corners of the box around its centre's path in this substep.
    pub path: [DVec2; 2],
    pub has_escaped: bool,
}

impl Member {
    /// With the steady forces alone.
    pub fn of(slot: usize, store: &Store) -> Self {
        let (motion, properties) = (store.motions[slot], &store.properties[slot]);
        Self {
            slot,
            motion,
            inverse_masses: properties.inverse_masses(),
            free_acceleration: properties.steady_acceleration.extend(0.0),
            path: [motion.position; 2],
            ..Self::default()
        }
    }

    pub fn pose(&self) -> DVec3 {
        self.motion.position.extend(self.motion.angle)
    }

    pub fn velocity(&self) -> DVec3 {
        self.motion.velocity.extend(self.motion.spin)
    }

    pub fn set_velocity(&mut self, velocity: DVec3) {
        (self.motion.velocity, self.motion.spin) = (velocity.truncate(), velocity.z);
    }
}

/// Those of a link's two ends.
#[inline(always)]
pub fn inverse_masses(joint: &Joint, members: &[Member]) -> [DVec3; 2] {
    [members[joint.members[0]].inverse_masses, members[joint.members[1]].inverse_masses]
}

/// The memory that islands take turns to work in.
#[derive(Default)]
pub struct Workspace {
    pub members: Vec<Member>,
    /// For each member, at the start of the interval.
    pub poses: Vec<Pose>,
    pub frames: Vec<Frame>,
    /// For each link, its two ends at the start of the interval.
    pub ends: Vec<[Attachment; 2]>,
    /// The island's pairs of bodies, and then those with tracks.
    pub pairs: Vec<Pair>,
    pub former_footholds: Vec<Pair>,
    /// Each member that may touch a track, that track's place in the list, and the slot of one of its chords.
    pub riders: Vec<(usize, usize, u32)>,
    /// For each pair.
    pub touches: Vec<Touch>,
    pub equations: Equations,
    /// For each row, the impulse and the rate from which its next entry in the books is counted.
    pub marks: Vec<(f64, f64)>,
    /// For each member, its velocity then.
    pub marked_velocities: Vec<DVec3>,
    /// For each member, a velocity that is kept while the next is worked out.
    pub velocities: Vec<DVec3>,
    pub impulses: Vec<f64>,
    /// For each member, its geometric stiffness.
    pub stiffnesses: Vec<f64>,
    /// For each link, the impulse beyond which it gives.
    pub strengths: Vec<f64>,
    /// How often an interval of any island was solved in this step.
    pub solves: usize,
}

impl Workspace {
    pub fn set_members(&mut self, bodies: impl Iterator<Item = Member>) {
        self.members.clear();
        self.members.push(Member::default());
        self.members.extend(bodies);
        self.equations.lump_mobility =
            1.0 / self.members[1..].iter().map(|member| 1.0 / member.inverse_masses.x).sum::<f64>();
    }
}

pub struct Island<'a> {
    pub store: &'a mut Store,
    pub joints: &'a [Joint],
    pub records: &'a mut [LinkRecord],
    pub pairs: &'a mut Vec<Pair>,
    pub tracks: &'a [Arc<Curve>],
    pub surfaces: &'a Surfaces,
    pub settings: &'a SolverSettings,
    pub work: &'a mut Workspace,
    pub time: &'a SubstepTime,
    /// The seconds of the substep that are over.
    pub elapsed: f64,
    pub reports: &'a mut Vec<Impact>,
    pub exchanges: &'a mut Vec<Exchange>,
}

impl Island<'_> {
    pub fn properties(&self, member: usize) -> &BodyProperties {
        &self.store.properties[self.work.members[member].slot]
    }

    /// The states of a pair's two bodies.
    pub fn motions(&self, pair: &Pair) -> [&Motion; 2] {
        [0, 1].map(|side| match pair.members[side] {
            0 => &self.store.motions[pair.slots[side] as usize],
            member => &self.work.members[member].motion,
        })
    }

    /// Finds the contact points and the links' rows as the bodies are now.
    pub fn measure(&mut self) {
        if !self.work.riders.is_empty() {
            self.find_footholds();
        }
        self.work.touches.clear();
        for pair in self.pairs.iter() {
            let properties = pair.slots.map(|slot| &self.store.properties[slot as usize]);
            let touch = Touch::measure(pair, properties, self.motions(pair), self.tracks, self.time.whole);
            self.work.touches.push(touch);
        }
        let Workspace { members, poses, ends: all_ends, equations, .. } = &mut *self.work;
        all_ends.clear();
        equations.rows.clear();
        if self.joints.is_empty() {
            return;
        }
        poses.clear();
        poses.extend(members.iter().map(|member| Pose::new(member.pose())));
        for joint in self.joints {
            equations.rows.extend(joint.new_rows());
            let ends = joint.linearise(joint.members.map(|end| &poses[end]), &mut equations.rows[joint.rows()]);
            for (row, give) in
                equations.rows[joint.rows()].iter_mut().zip(self.records[joint.index].state.give.to_array())
            {
                row.value -= give;
            }
            joint.set_drive(self.elapsed, self.elapsed, &mut equations.rows[joint.rows()]);
            all_ends.push(ends);
        }
    }

    /// Moves a member by x, y and an angle.
    #[inline]
    pub fn displace(&mut self, member: usize, moved: DVec3) {
        let Member { slot, motion, path, has_escaped, .. } = &mut self.work.members[member];
        motion.position += moved.truncate();
        motion.angle += moved.z;
        *path = [path[0].min(motion.position), path[1].max(motion.position)];
        *has_escaped |= !self.store.fat_aabbs[*slot].contains(motion, &self.store.properties[*slot]);
    }
}
