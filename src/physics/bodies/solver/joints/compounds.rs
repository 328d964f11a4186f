//! Bodies that only welds join are one rigid *compound*. Between the contacts' passes it needs no matrix: it takes what its parts
//! were given as one body would. Its block finds the welds' impulses once, at the end.

use std::ops::Range;

use bevy::math::{DVec2, DVec3};

use super::{
    block::LinkBlock,
    solve::{Solve, Strain},
    substep::Substep,
};
use crate::{math::larger, physics::bodies::solver::solver_bodies::Quad};

/// The welds would have slipped about so many times as fast as a part is corrected, since the others move and turn against it.
const SLIP: f64 = 4.0;

#[derive(Default)]
pub struct Compounds {
    compounds: Vec<Compound>,
    parts: Vec<Part>,
}

struct Compound {
    /// Its place among the blocks.
    block: usize,
    parts: Range<usize>,
    /// The diagonal of M⁻¹ for the whole, which is zero if it is welded to something that cannot move.
    inverse_masses: DVec3,
    least_scale: f64,
    /// Whether it has moved since its block was solved.
    is_ahead: bool,
}

struct Part {
    /// Where it is among the solver bodies.
    index: usize,
    /// From the compound's centre of mass.
    arm: DVec2,
    radius: f64,
    masses: DVec3,
    /// Its velocity change as the compound left it, and how much of that the welds have yet to account for.
    change: Quad,
    owed: DVec3,
}

impl Compounds {
    /// Starts from blocks that were just solved.
    pub fn prepare(&mut self, blocks: &[LinkBlock]) {
        self.compounds.clear();
        self.parts.clear();
        for (place, block) in blocks.iter().enumerate().filter(|(_, block)| block.is_compound && !block.is_direct) {
            let (members, first) = (&block.members[1..], self.parts.len());
            let mass: f64 = members.iter().map(|it| 1.0 / it.inverse_masses.x).sum();
            let centre = members.iter().map(|it| it.pose.position / it.inverse_masses.x).sum::<DVec2>() / mass;
            self.parts.extend(members.iter().map(|member| Part {
                index: member.index,
                arm: member.pose.position - centre,
                radius: member.radius,
                masses: member.inverse_masses.recip(),
                change: Quad::narrowed(member.change),
                owed: DVec3::ZERO,
            }));
            let inertia =
                self.parts[first..].iter().map(|it| it.masses.z + it.masses.x * it.arm.length_squared()).sum();
            let is_fixed = block.joints.iter().any(|joint| joint.members.contains(&0));
            self.compounds.push(Compound {
                block: place,
                parts: first..self.parts.len(),
                inverse_masses: if is_fixed { DVec3::ZERO } else { DVec3::new(mass, mass, inertia).recip() },
                least_scale: block.least_scale,
                is_ahead: false,
            });
        }
    }

    /// Spreads what the contacts have given some parts over all.
    pub fn solve(&mut self, velocity_changes: &mut [Quad], h: f64) -> Strain {
        let mut strain = Strain::default();
        for compound in &mut self.compounds {
            let parts = &mut self.parts[compound.parts.clone()];
            if parts.iter().all(|part| velocity_changes[part.index].holds(part.change.widened())) {
                continue;
            }
            let impulse = |part: &Part| {
                let own = (velocity_changes[part.index].widened() - part.change.widened()) * part.masses;
                own.with_z(own.z + part.arm.perp_dot(own.truncate()))
            };
            let (whole, mut residual) = (parts.iter().map(impulse).sum::<DVec3>() * compound.inverse_masses, 0.0);
            for part in parts {
                part.change = Quad::narrowed(part.change.widened() + whole + (part.arm.perp() * whole.z).extend(0.0));
                let of_welds =
                    part.change.widened() - std::mem::replace(&mut velocity_changes[part.index], part.change).widened();
                part.owed += of_welds;
                residual = larger(residual, of_welds.x.abs() + of_welds.y.abs() + of_welds.z.abs() * part.radius);
            }
            compound.is_ahead = true;
            strain = strain.merge(Strain::of_whole(SLIP * residual, compound.least_scale, h));
        }
        strain
    }

    pub fn are_ahead(&self) -> bool {
        self.compounds.iter().any(|compound| compound.is_ahead)
    }

    /// Takes back what was spread, and lets the blocks do it properly. That ends their passes.
    pub fn settle(&mut self, blocks: &mut [LinkBlock], velocity_changes: &mut [Quad], substep: Substep) {
        for compound in self.compounds.drain(..).filter(|compound| compound.is_ahead) {
            for part in &self.parts[compound.parts] {
                velocity_changes[part.index] = Quad::narrowed(velocity_changes[part.index].widened() - part.owed);
            }
            blocks[compound.block].take_up(velocity_changes, substep);
            blocks[compound.block].store(velocity_changes);
        }
    }
}
