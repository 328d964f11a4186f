//! An impact on a linked body, which its rods, hinges and taut ropes pass on in the same instant.

use bevy::math::{DMat3, DVec3};

use super::{
    Links,
    block::{Block, VELOCITY_DAMPING},
};
use crate::physics::bodies::solver::store::Store;

/// An impact is worked out again, with the ropes that would have to push gone slack, at most this often.
const MOST_ROUNDS: usize = 8;
/// A body whose jump is less than this share of the largest is not disturbed.
const NEGLIGIBLE: f64 = 1e-9;

/// A line along which two bodies exchange an impulse.
pub struct Line {
    pub slots: [u32; 2],
    /// The impulse and its moment on each body, for each N·s.
    pub jacobian: [DVec3; 2],
}

impl Links {
    /// Returns the impulses along the `lines`, and adds the jumps that the links' reactions cause to `jumps`.
    /// `law` gives the impulses from the part of the bodies' mobility that the links take away.
    pub fn share_impact(
        &mut self,
        lines: &[Line; 3],
        left: f64,
        store: &mut Store,
        jumps: &mut Vec<(u32, DVec3)>,
        law: impl Fn(DMat3) -> DVec3,
    ) -> DVec3 {
        let [a, b] = lines[0].slots.map(|slot| self.block_of.get(&slot).copied());
        let involved = || [a, b.filter(|_| a != b)].into_iter().flatten();
        involved().for_each(|block| self.blocks[block].stiffen(store, left));
        let mut impulses = DVec3::ZERO;
        for _ in 0..MOST_ROUNDS {
            impulses = law(involved().map(|block| self.blocks[block].mobility_taken(lines)).sum());
            if involved().filter(|block| self.blocks[*block].slacken_pushing_ropes(lines, impulses)).count() == 0 {
                break;
            }
        }
        for block in involved() {
            let block = &mut self.blocks[block];
            block.react(lines, impulses);
            super::book(block, |index| block.values[index], &mut self.ties, store);
            let moved = |member: &super::block::Member| member.change.abs().max_element();
            let largest = block.members.iter().map(moved).fold(0.0, f64::max);
            let disturbed = block.members.iter().filter(|member| moved(member) > NEGLIGIBLE * largest);
            jumps.extend(disturbed.map(|member| (member.slot as u32, member.change)));
        }
        impulses
    }
}

impl Block {
    /// Measures the links at the moment of the impact.
    fn stiffen(&mut self, store: &Store, left: f64) {
        for member in &mut self.members[1..] {
            let motion = store.motions[member.slot].before(left);
            member.pose = motion.position.extend(motion.angle);
        }
        self.linearise();
        self.keep_rigid_rows();
        self.factor(VELOCITY_DAMPING);
    }

    /// Puts the links' impulses in `values`, and the jumps that those cause in the members' changes.
    fn react(&mut self, lines: &[Line; 3], impulses: DVec3) {
        for member in &mut self.members[1..] {
            let side = lines[0].slots.iter().position(|slot| *slot as usize == member.slot);
            let impulse = |side: usize| (0..3).map(|line| lines[line].jacobian[side] * impulses[line]).sum();
            member.change = member.weight * side.map_or(DVec3::ZERO, impulse);
        }
        for (index, row) in self.rows.iter().enumerate() {
            self.values[index] = if row.is_held { 0.0 } else { -self.rate(row) };
        }
        self.matrix.solve(&mut self.values);
        self.members.iter_mut().for_each(|member| member.change = DVec3::ZERO);
        (0..self.rows.len()).for_each(|index| self.apply(index, self.values[index]));
    }

    fn mobility_taken(&mut self, lines: &[Line; 3]) -> DMat3 {
        let [x, y, z] = DVec3::AXES.map(|unit| {
            self.react(lines, unit);
            let mut speeds = DVec3::ZERO;
            for member in &self.members[1..] {
                if let Some(side) = lines[0].slots.iter().position(|slot| *slot as usize == member.slot) {
                    (0..3).for_each(|line| speeds[line] -= lines[line].jacobian[side].dot(member.change));
                }
            }
            speeds
        });
        DMat3::from_cols(x, y, z)
    }

    /// Returns whether there were any.
    fn slacken_pushing_ropes(&mut self, lines: &[Line; 3], impulses: DVec3) -> bool {
        self.react(lines, impulses);
        let mut any = false;
        for (row, impulse) in self.rows.iter_mut().zip(&self.values) {
            if *impulse > row.bounds[1] {
                (row.is_held, any) = (true, true);
            }
        }
        if any {
            self.factor(VELOCITY_DAMPING);
        }
        any
    }
}
