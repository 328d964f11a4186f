//! Solves the links, whatever their kind, in blocks of those that share bodies.

mod block;
mod exemptions;
mod grouping;
mod joint;
mod record;
mod refinement;
mod sharing;

use bevy::{
    math::{DMat3, DVec3},
    platform::collections::HashMap,
};

use block::LinkBlock;
use exemptions::Exemptions;
pub use joint::Joint;
pub use record::{LinkMemory, LinkRecord, cause_of};
pub use refinement::Refinement;
pub use sharing::ImpulseLine;

use super::solver_bodies::Quad;
use crate::physics::bodies::{
    links::AnyConstraint,
    store::{BodyProperties, Store},
};

/// A pendulum that falls from the top pulls with five times its weight. Expecting a little more from the start spares
/// it a change of substep in mid-swing.
const SWING_TENSION: f64 = 6.0;
/// An impact is worked out again, with the ropes that would have to push gone slack, at most this often.
const MOST_IMPACT_ROUNDS: usize = 8;

#[derive(Clone, Default)]
pub struct Joints {
    /// In the order of their keys.
    pub records: Vec<LinkRecord>,
    /// For each record, the slots of its bodies; `None` is the world.
    pub ends: Vec<[Option<usize>; 2]>,
    /// The awake ones first.
    blocks: Vec<LinkBlock>,
    awake: usize,
    /// For bodies in whole blocks.
    block_of: HashMap<u32, usize>,
    exemptions: Exemptions,
    refinement: Refinement,
}

impl Joints {
    /// Finds the links' bodies, after they have changed slots.
    pub fn bind(&mut self, store: &mut Store) {
        store.properties.iter_mut().for_each(|properties| properties.is_linked = false);
        let slot_of: HashMap<u32, usize> = match self.records.is_empty() {
            true => HashMap::default(),
            false => store.properties.iter().enumerate().map(|(slot, properties)| (properties.key, slot)).collect(),
        };
        let ends: Vec<_> =
            self.records.iter().map(|record| record.bodies.map(|key| slot_of.get(&key?).copied())).collect();
        let links =
            self.records.iter().zip(&ends).filter(|(record, _)| !matches!(record.kind, AnyConstraint::Table(_)));
        links.flat_map(|(_, ends)| ends).flatten().for_each(|slot| store.properties[*slot].is_linked = true);
        self.exemptions = Exemptions::new(&self.records, &ends, store);
        self.blocks = grouping::group(&self.records, &ends, store);
        self.ends = ends;
        self.blocks.sort_by_key(|block| block.members[1].slot >= store.awake);
        self.awake = self.blocks.partition_point(|block| block.members[1].slot < store.awake);
        let whole = self.blocks.iter().enumerate().filter(|(_, block)| block.is_whole);
        self.block_of = whole
            .flat_map(|(index, block)| block.members[1..].iter().map(move |member| (member.slot as u32, index)))
            .collect();
    }

    /// Whether two bodies, in the order of [`Store::ordered`], pass through each other because of the link that joins them.
    pub fn disables_collision(&self, pair: [u32; 2], store: &Store) -> bool {
        self.exemptions.covers(pair, store)
    }

    /// Hands the blocks the constraints that change from one substep to the next, and notes where the sums stand.
    pub fn begin_substep(&mut self) {
        self.records.iter_mut().for_each(|record| record.state.earlier_impulses = record.state.impulses);
        let joints = self.blocks[..self.awake].iter_mut().flat_map(|block| &mut block.joints);
        joints
            .filter(|joint| joint.properties.is_live)
            .for_each(|joint| joint.kind = self.records[joint.index].kind.clone());
    }

    /// Starts the sums of the awake links anew.
    pub fn open_sums(&mut self) {
        let joints = self.blocks[..self.awake].iter().flat_map(|block| &block.joints);
        joints.for_each(|joint| self.records[joint.index].state.open());
    }

    /// Whether a linked body is in a web that is too large to solve exactly.
    pub fn is_in_web(&self, slot: usize) -> bool {
        !self.block_of.contains_key(&(slot as u32))
    }

    /// Leaves the blocks of small islands to the direct solver.
    pub fn note_direct(&mut self, store: &Store) {
        self.blocks.iter_mut().for_each(|block| block.is_direct = store.properties[block.members[1].slot].is_direct);
    }

    fn iterated(&mut self) -> impl Iterator<Item = &mut LinkBlock> {
        self.blocks[..self.awake].iter_mut().filter(|block| !block.is_direct)
    }

    /// The awake bodies that are linked to each other.
    pub fn connections(&self) -> impl Iterator<Item = [usize; 2]> + '_ {
        self.blocks[..self.awake]
            .iter()
            .flat_map(|block| block.members[1..].windows(2).map(|pair| [pair[0].slot, pair[1].slot]))
    }

    /// Starts a step of `seconds`. Returns into how many each of its `substeps` must be cut, given the last step's
    /// tensions.
    pub fn start_step(&mut self, seconds: f64, substeps: u32, store: &Store) -> u32 {
        let (mut transverse, mut vibration) = (0.0_f64, 0.0_f64);
        for block in self.blocks[..self.awake].iter().filter(|block| !block.is_direct) {
            let weight =
                |properties: &BodyProperties| properties.steady_acceleration.length() / properties.inverse_mass;
            let swinging = SWING_TENSION
                * block.members[1..].iter().map(|member| weight(&store.properties[member.slot])).sum::<f64>();
            for joint in &block.joints {
                let record = &self.records[joint.index];
                let inverse_masses = joint.members.map(|member| block.members[member].inverse_masses);
                let rows = &block.rows[joint.rows()];
                transverse = transverse.max(joint.transverse_frequency(
                    record.reading().pull.abs() / seconds,
                    inverse_masses,
                    rows,
                ));
                vibration = vibration.max(joint.axial_frequency(inverse_masses)).max(joint.transverse_frequency(
                    swinging,
                    inverse_masses,
                    rows,
                ));
            }
        }
        if self.iterated().next().is_none() {
            self.refinement = Refinement::default();
        }
        let h = seconds / f64::from(substeps);
        self.refinement.update(transverse * h, vibration * h, store.awake + self.records.len())
    }

    /// Returns whether the position passes are needed.
    pub fn prepare(&mut self, store: &Store, velocity_changes: &mut [Quad], h: f64) -> bool {
        self.iterated().for_each(|block| block.prepare(store, velocity_changes, h));
        self.iterated().any(|block| block.is_stretched())
    }

    /// One pass over the blocks. Returns the largest residual, in m/s.
    pub fn solve_velocities(&mut self, velocity_changes: &mut [Quad], h: f64) -> f32 {
        self.iterated().map(|block| block.solve_velocities(velocity_changes, h) as f32).fold(0.0, f32::max)
    }

    /// One pass over the blocks. Returns the largest error, as a fraction of the link's length.
    pub fn solve_positions(&mut self, corrections: &mut [Quad]) -> f32 {
        let stretched = self.iterated().filter(|block| block.is_stretched());
        stretched.map(|block| block.solve_positions(corrections) as f32).fold(0.0, f32::max)
    }

    /// Notes the substep's impulses.
    pub fn finish_substep(&mut self, store: &mut Store, h: f64) {
        for block in self.blocks[..self.awake].iter().filter(|block| !block.is_direct) {
            block.book(|index| block.rows[index].impulse, &mut self.records, store);
            block.book_energy(&mut self.records, store, h);
            for joint in block.joints.iter().filter(|_| !block.is_whole) {
                joint.rows().for_each(|row| {
                    self.records[joint.index].state.last_impulses[row - joint.row] = block.rows[row].impulse
                });
            }
        }
    }

    /// Returns the impulses along the `lines`, and adds the jumps that the links' reactions cause to `jumps`.
    /// `law` gives the impulses from the part of the bodies' mobility that the links take away.
    pub fn share_impact(
        &mut self,
        lines: &[ImpulseLine; 3],
        left: f64,
        store: &mut Store,
        jumps: &mut Vec<(u32, DVec3)>,
        law: impl Fn(DMat3) -> DVec3,
    ) -> DVec3 {
        let [a, b] = lines[0].slots.map(|slot| self.block_of.get(&slot).copied());
        let involved = || [a, b.filter(|_| a != b)].into_iter().flatten();
        involved().for_each(|block| self.blocks[block].stiffen(store, left));
        let mut impulses = DVec3::ZERO;
        for _ in 0..MOST_IMPACT_ROUNDS {
            impulses = law(involved().map(|block| self.blocks[block].mobility_taken(lines)).sum());
            if involved().filter(|block| self.blocks[*block].slacken_pushing_ropes(lines, impulses)).count() == 0 {
                break;
            }
        }
        for block in involved() {
            self.blocks[block].pass_on(lines, impulses, &mut self.records, store, jumps);
        }
        impulses
    }

    pub fn bytes(&self) -> usize {
        let of_block = |block: &LinkBlock| {
            let lists = size_of_val(block.members.as_slice()) + size_of_val(block.joints.as_slice());
            size_of::<LinkBlock>() + lists + size_of_val(block.rows.as_slice()) + block.matrix.bytes()
        };
        size_of_val(self.records.as_slice()) + self.blocks.iter().map(of_block).sum::<usize>()
    }
}
