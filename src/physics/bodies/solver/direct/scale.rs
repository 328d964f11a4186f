//! The speed by which an island's tolerances are measured.

use bevy::math::DVec3;

use super::island::{Island, Member, Workspace, inverse_masses};
use crate::math::larger;

/// A smaller velocity is none.
pub const NOTHING: f64 = 1e-60;
/// The scale is at least this share of [`Island::load_speed`], which keeps the tolerances above the rounding of the loads.
const LOAD_SHARE: f64 = 1e-3;

impl Island<'_> {
    /// The speed of the fastest point of a member, for a velocity and spin or for a change of them.
    pub fn fastest_point(&self, member: usize, velocity: DVec3) -> f64 {
        velocity.x.abs() + velocity.y.abs() + velocity.z.abs() * self.properties(member).radius
    }

    /// The largest speed that matters in this substep. It is never zero: nothing would converge to that.
    pub fn speed_scale(&self) -> f64 {
        let of_member = |(index, member): (usize, &Member)| {
            self.fastest_point(index, member.velocity().abs() + member.free_acceleration.abs() * self.time.whole)
        };
        let members = self.work.members.iter().enumerate().skip(1).map(of_member);
        let drives = self.work.equations.rows.iter().map(|row| row.drive.abs());
        members.chain(drives).fold(larger(LOAD_SHARE * self.load_speed(), NOTHING), f64::max)
    }

    /// Springs, motors and friction can load bodies that neither move nor weigh anything. This is the speed of the whole island
    /// with the energy that the strongest of them would give in a substep, if nothing held against it.
    fn load_speed(&self) -> f64 {
        let Workspace { members, equations, .. } = &*self.work;
        let mut largest = 0.0;
        for joint in self.joints {
            for (index, row) in equations.rows[joint.rows()].iter().enumerate().filter(|(_, row)| !row.kind.is_stiff())
            {
                let impulse = self.records[joint.index].state.last_impulses[index];
                largest = larger(largest, impulse * impulse * row.mobility(inverse_masses(joint, members)));
            }
        }
        (largest * equations.lump_mobility).sqrt()
    }
}
