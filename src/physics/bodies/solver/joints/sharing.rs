//! An impact on a linked body, which its rods, hinges, taut ropes and stiff springs pass on in the same instant.

use bevy::math::{DMat3, DVec3};

use super::{block::LinkBlock, drives::Driven, joint::Joint, member::Member, record::LinkRecord};
use crate::physics::bodies::{
    links::{RowKind, unresolved},
    store::Store,
};

/// A body whose jump is less than this share of the largest is not disturbed.
const NEGLIGIBLE: f64 = 1e-9;
/// The share of an impact's mobility that the matrix's damping may make: the first is aimed at once it exceeds the second.
const SOFTNESS: [f64; 2] = [2e-4, 1e-3];
/// A spring takes part if it would otherwise add more than this share to the energy of a jump.
const NOTABLE: f64 = 0.05;

/// A line along which two bodies exchange an impulse.
#[derive(Clone)]
pub struct ImpulseLine {
    pub slots: [u32; 2],
    /// The impulse and its moment on each body, for each N·s.
    pub jacobian: [DVec3; 2],
}

impl ImpulseLine {
    /// With no body on one side.
    pub fn without(&self, side: usize) -> Self {
        let mut slots = self.slots;
        slots[side] = u32::MAX;
        Self { slots, ..*self }
    }
}

/// What links do about a unit impulse along each of three lines.
#[derive(Clone, Copy)]
pub struct Reaction {
    /// The part of the bodies' mobility that they take away.
    pub mobility_taken: DMat3,
    /// Their work, where the contacts have left the bodies with velocities that the links do not allow.
    pub work: DVec3,
}

impl Reaction {
    pub const NONE: Self = Self { mobility_taken: DMat3::ZERO, work: DVec3::ZERO };

    pub fn merge(self, other: Self) -> Self {
        Self { mobility_taken: self.mobility_taken + other.mobility_taken, work: self.work + other.work }
    }
}

impl LinkBlock {
    /// Whether any of its links may pass on an impact, given the seconds that are left of the substep and its length.
    pub fn feels_impacts(&self, times: [f64; 2]) -> bool {
        !self.is_soft || self.joints.iter().any(|joint| self.spring_compliance(joint, times).is_some())
    }

    /// Measures the links at the moment of the impact.
    pub fn stiffen(&mut self, store: &Store, times @ [left, _]: [f64; 2]) {
        self.measure(store, left);
        self.keep_rigid_rows();
        for joint in self.joints.iter().take_while(|_| self.has_bounds) {
            if let Some(compliance) = self.spring_compliance(joint, times) {
                (self.rows[joint.row].is_held, self.rows[joint.row].compliance) = (false, compliance);
            }
        }
        self.factor();
    }

    /// A jump would stretch a spring unopposed for the seconds that are `left`, and so add energy. With a compliance of
    /// 1/(k·left²) the impact pays for just that. One that is too stiff for the substep acts as a rod.
    fn spring_compliance(&self, joint: &Joint, [left, h]: [f64; 2]) -> Option<f64> {
        let stiffness = joint.properties.stiffness?;
        let mobility = joint.axial_mobility(self.inverse_masses(joint.members));
        if unresolved(stiffness, 0.0, mobility, h) > 0.0 {
            return Some(0.0);
        }
        let rising = stiffness * left * left;
        (rising * mobility > NOTABLE).then(|| 1.0 / rising)
    }

    /// Books the links' reactions to an impact, and adds the jumps that they cause to `jumps`.
    pub fn pass_on(
        &mut self,
        lines: &[ImpulseLine; 3],
        impulses: DVec3,
        records: &mut [LinkRecord],
        store: &mut Store,
        jumps: &mut Vec<(u32, DVec3)>,
    ) {
        self.react(lines, impulses);
        self.book(|index| self.values[index], records, store);
        for joint in &self.joints {
            let work: f64 = joint.rows().map(|index| self.values[index] * self.rows[index].drive).sum();
            records[joint.index].state.work += work;
            store.ledgers[self.members[joint.members[0].max(joint.members[1])].slot].work += work;
        }
        let moved = |member: &Member| member.change.abs().max_element();
        let largest = self.members.iter().map(moved).fold(0.0, f64::max);
        let disturbed = self.members.iter().filter(|member| moved(member) > NEGLIGIBLE * largest);
        jumps.extend(disturbed.map(|member| (member.slot as u32, member.change)));
    }

    /// Books the links' reactions to what its members [owe](Driven::owed). They cause no jumps.
    pub fn pass_on_owed(&mut self, driven: &mut [Driven], h: f64, records: &mut [LinkRecord], store: &mut Store) {
        self.stiffen(store, [h / 2.0, h]);
        for member in &mut self.members[1..] {
            let owed = store.properties[member.slot].drive_index().map(|index| std::mem::take(&mut driven[index].owed));
            member.change = member.inverse_masses * -owed.unwrap_or_default();
        }
        self.undo_changes();
        self.book(|index| self.values[index], records, store);
    }

    /// Puts the links' impulses in `values`, and the jumps that those cause in the members' changes.
    fn react(&mut self, lines: &[ImpulseLine; 3], impulses: DVec3) {
        for member in &mut self.members[1..] {
            let side = lines[0].slots.iter().position(|slot| *slot as usize == member.slot);
            let impulse = |side: usize| (0..3).map(|line| lines[line].jacobian[side] * impulses[line]).sum();
            member.change = member.inverse_masses * side.map_or(DVec3::ZERO, impulse);
        }
        self.undo_changes();
        self.members.iter_mut().for_each(|member| member.change = DVec3::ZERO);
        self.apply_values();
    }

    /// Puts in `values` the impulses that take back what the members' changes do to the rows.
    fn undo_changes(&mut self) {
        for (index, row) in self.rows.iter().enumerate() {
            self.values[index] = if row.is_held { 0.0 } else { -self.rate(row) };
        }
        self.solve();
    }

    pub fn reaction(&mut self, lines: &[ImpulseLine; 3]) -> Reaction {
        let mut reaction = Reaction::NONE;
        for (line, unit) in DVec3::AXES.into_iter().enumerate() {
            self.react(lines, unit);
            for member in &self.members[1..] {
                if let Some(side) = lines[0].slots.iter().position(|slot| *slot as usize == member.slot) {
                    let taken = reaction.mobility_taken.col_mut(line);
                    (0..3).for_each(|other| taken[other] -= lines[other].jacobian[side].dot(member.change));
                }
            }
            // What a spring takes, it stores.
            for (row, impulse) in self.rows.iter().zip(&self.values).filter(|(row, _)| row.compliance == 0.0) {
                reaction.work[line] += impulse * (self.speed(row) - row.drive);
            }
        }
        reaction
    }

    /// Suits the links to their reactions to these impulses, which meet this `mobility`. Returns whether that changed them.
    pub fn revise(&mut self, lines: &[ImpulseLine; 3], impulses: DVec3, mobility: DMat3, rest: f64) -> bool {
        self.react(lines, impulses);
        let has_changed = self.slacken_pushing_ropes(rest) || self.harden(impulses.dot(mobility * impulses));
        if has_changed {
            self.factor();
        }
        has_changed
    }

    /// The damping makes each link a little soft, which adds up in a slender truss until it bends under a blow. `whole` is
    /// P·K·P, of which that softness makes damping·λ·λ.
    fn harden(&mut self, whole: f64) -> bool {
        let before = self.convergence.damping;
        let soft = before * self.values.iter().map(|impulse| impulse * impulse).sum::<f64>();
        if soft > SOFTNESS[1] * whole {
            self.convergence.limit_damping(before * SOFTNESS[0] * whole / soft);
        }
        self.convergence.damping < before
    }

    /// Returns whether there were any. A loaded rope or stop goes on for the `rest` of the substep, a fraction, and so may take back that
    /// much of its impulse.
    pub(super) fn slacken_pushing_ropes(&mut self, rest: f64) -> bool {
        let mut any = false;
        let rest = if self.is_direct { 0.0 } else { rest };
        for (row, impulse) in self.rows.iter_mut().zip(&self.values) {
            if row.kind == RowKind::Inequality && *impulse > -row.impulse * rest {
                (row.is_held, any) = (true, true);
            }
        }
        any
    }
}
