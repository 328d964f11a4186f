//! Links that are pulled straight give a little, as in `joints/give.rs`. Here each has a bound on its impulse.

use bevy::math::DVec3;

use super::island::{Island, Workspace, inverse_masses};
use crate::physics::bodies::{
    links::RowKind,
    solver::joints::{ADVANTAGE, Joint, MOST_GIVE, SWAY},
};

/// Beside the forces on its island, a link bears this many times the force that would stop the island in one interval.
const JERK: f64 = 4.0;

impl Island<'_> {
    /// The impulse in an interval of `h` that only a mechanical advantage can exceed.
    fn ordinary_impulse(&self, h: f64) -> f64 {
        let of_bodies = self.work.members[1..].iter().map(|member| {
            let radius = self.store.properties[member.slot].radius;
            let size = |it: DVec3| {
                it.truncate().length() / member.inverse_masses.x + it.z.abs() / (member.inverse_masses.z * radius)
            };
            ADVANTAGE * size(member.free_acceleration) * h + JERK * size(member.velocity())
        });
        let of_links = self.joints.iter().flat_map(|joint| {
            let impulses = joint.properties.rows.iter().zip(self.records[joint.index].state.last_impulses.to_array());
            impulses.map(|(kind, impulse)| match kind {
                RowKind::Soft | RowKind::Drive | RowKind::Friction => impulse.abs(),
                RowKind::Motor => impulse.abs() / joint.scale,
                RowKind::Equality | RowKind::Inequality => 0.0,
            })
        });
        let of_starts = self.joints.iter().map(|joint| self.starting_impulse(joint) / joint.scale);
        of_bodies.sum::<f64>() + ADVANTAGE * (of_links.sum::<f64>() * h / self.time.whole + of_starts.sum::<f64>())
    }

    /// At most the angular impulse with which a link's motor will get to its speed, which its last one does not foretell.
    fn starting_impulse(&self, joint: &Joint) -> f64 {
        let Workspace { members, equations, .. } = &*self.work;
        let Some(row) = equations.rows[joint.rows()].iter().find(|row| row.kind == RowKind::Motor) else { return 0.0 };
        let axle = members[joint.members[0].max(joint.members[1])].motion.position;
        let inertias = members[1..].iter().map(|member| {
            member.motion.position.distance_squared(axle) / member.inverse_masses.x + 1.0 / member.inverse_masses.z
        });
        ((equations.rate(row) + row.offset).abs() * inertias.sum::<f64>()).min(row.bounds[1])
    }

    /// Finds the impulse beyond which each link gives in an interval of `h`.
    pub fn find_strengths(&mut self, h: f64) {
        let (ordinary, at_sway) = (self.ordinary_impulse(h), (SWAY / self.time.whole).powi(2) * h);
        let Workspace { members, equations, strengths, .. } = &mut *self.work;
        strengths.clear();
        strengths.extend(self.joints.iter().map(|joint| {
            let given = self.records[joint.index].state.give.length_squared();
            if !joint.properties.is_slender || given >= (MOST_GIVE * joint.scale).powi(2) {
                return f64::INFINITY;
            }
            // The frequency grows with the root of the tension.
            let inverse_masses = inverse_masses(joint, members);
            ordinary
                .max(at_sway / joint.transverse_frequency(1.0, inverse_masses, &equations.rows[joint.rows()]).powi(2))
        }));
    }

    /// Bounds the impulses of the rigid links that may still give.
    pub fn let_links_give(&mut self) {
        let Workspace { equations, strengths, .. } = &mut *self.work;
        for (joint, most) in self.joints.iter().zip(&*strengths).filter(|(_, most)| most.is_finite()) {
            let rows = equations.rows[joint.rows()].iter_mut();
            for row in rows.filter(|row| row.kind.is_stiff()) {
                row.bounds = [row.bounds[0].max(-most), row.bounds[1].min(*most)];
            }
        }
    }

    /// Notes how far they gave in the interval that was solved.
    pub fn note_give(&mut self, h: f64) {
        let equations = &self.work.equations;
        for joint in self.joints {
            for (index, row) in equations.rows[joint.rows()].iter().enumerate() {
                if row.kind.is_stiff() && row.impulse != 0.0 && row.bounds.contains(&row.impulse) {
                    let (state, rate) = (&mut self.records[joint.index].state, equations.rate(row) + row.offset);
                    state.give[index] += rate * h;
                    state.lost_in_giving -= row.impulse * rate;
                }
            }
        }
    }
}
