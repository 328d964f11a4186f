//! A chain that is pulled exactly straight would need an endless tension to carry any load across it, and would ring
//! faster than any step could follow. Links that are loaded like that stretch a little instead, for good.

use bevy::math::DVec3;

use super::{
    island::{Island, Workspace},
    pace::LARGEST_SWAY,
};
use crate::physics::bodies::links::RowKind;

/// A link gives only beyond this many times the sum of all the forces on its island,
const ADVANTAGE: f64 = 20.0;
/// plus this many times the force that would stop the island in one interval,
const JERK: f64 = 4.0;
/// and by no more than this share of its length.
const MOST_GIVE: f64 = 1e-3;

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
        of_bodies.sum::<f64>() + ADVANTAGE * of_links.sum::<f64>() * h / self.time.whole
    }

    /// Finds the impulse beyond which each link gives in an interval of `h`.
    pub fn find_strengths(&mut self, h: f64) {
        let (ordinary, at_sway) = (self.ordinary_impulse(h), (LARGEST_SWAY / self.time.whole).powi(2) * h);
        let Workspace { members, equations, strengths, .. } = &mut *self.work;
        strengths.clear();
        strengths.extend(self.joints.iter().map(|joint| {
            let given = self.records[joint.index].state.give.length_squared();
            if !joint.properties.is_slender || given >= (MOST_GIVE * joint.scale).powi(2) {
                return f64::INFINITY;
            }
            // The frequency grows with the root of the tension.
            let inverse_masses = joint.members.map(|end| members[end].inverse_masses);
            ordinary
                .max(at_sway / joint.transverse_frequency(1.0, inverse_masses, &equations.rows[joint.rows()]).powi(2))
        }));
    }

    /// Bounds the impulses of the rigid links that may still give.
    pub fn let_links_give(&mut self) {
        let Workspace { equations, strengths, .. } = &mut *self.work;
        for (joint, most) in self.joints.iter().zip(&*strengths).filter(|(_, most)| most.is_finite()) {
            let rows = equations.rows[joint.rows()].iter_mut();
            for row in rows.filter(|row| matches!(row.kind, RowKind::Equality | RowKind::Inequality)) {
                row.bounds = [row.bounds[0].max(-most), row.bounds[1].min(*most)];
            }
        }
    }

    /// Notes how far they gave in the interval that was solved.
    pub fn note_give(&mut self, h: f64) {
        let equations = &self.work.equations;
        for joint in self.joints {
            for (index, row) in equations.rows[joint.rows()].iter().enumerate() {
                let is_rigid = matches!(row.kind, RowKind::Equality | RowKind::Inequality);
                if is_rigid && row.impulse != 0.0 && row.bounds.contains(&row.impulse) {
                    self.records[joint.index].state.give[index] += (equations.rate(row) + row.offset) * h;
                }
            }
        }
    }
}
