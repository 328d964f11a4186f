//! Rods, ropes, springs, hinges and pulleys.

mod block;
mod grouping;
mod joint;
mod refinement;
mod sharing;
mod skyline;

use bevy::{
    math::{DVec2, DVec3},
    platform::collections::{HashMap, HashSet},
    prelude::*,
};

use block::Block;
use refinement::Refinement;
pub(super) use sharing::Line;

use super::{
    frame::Quad,
    store::{Store, Traits},
};
use crate::physics::bodies::LinkKind;

/// A pendulum that falls from the top pulls with five times its weight. Expecting a little more from the start spares
/// it a change of substep in mid-swing.
const SWING_TENSION: f64 = 6.0;

/// A link as the solver knows it.
#[derive(Clone)]
pub(super) struct Tie {
    pub key: u32,
    pub entity: Entity,
    pub kind: LinkKind,
    /// The keys of its bodies; `None` is the world.
    pub bodies: [Option<u32>; 2],
    pub anchors: [DVec2; 2],
    /// Its rows' impulses, summed over the last step in which it was awake.
    pub impulses: DVec3,
    pub last_impulses: DVec3,
}

impl Tie {
    /// The impulse with which it pulled; for a hinge, the size of the impulse on its pin.
    pub fn pull(&self) -> f64 {
        if matches!(self.kind, LinkKind::Hinge { .. }) {
            self.impulses.truncate().length()
        } else {
            0.0 - self.impulses.x
        }
    }

    /// The angular impulse of its motor.
    pub fn drive(&self) -> f64 {
        if matches!(self.kind, LinkKind::Hinge { .. }) { self.impulses.z } else { 0.0 }
    }
}

#[derive(Clone, Default)]
pub(super) struct Links {
    /// In the order of their keys.
    pub ties: Vec<Tie>,
    /// The awake ones first.
    blocks: Vec<Block>,
    awake: usize,
    /// For bodies in whole blocks.
    block_of: HashMap<u32, usize>,
    hinged: HashSet<[u32; 2]>,
    refinement: Refinement,
}

impl Links {
    /// Finds the links' bodies, after they have changed slots.
    pub fn bind(&mut self, store: &mut Store) {
        store.traits.iter_mut().for_each(|traits| traits.is_linked = false);
        let slot_of: HashMap<u32, usize> = match self.ties.is_empty() {
            true => HashMap::default(),
            false => store.traits.iter().enumerate().map(|(slot, traits)| (traits.key, slot)).collect(),
        };
        let ends: Vec<_> = self.ties.iter().map(|tie| tie.bodies.map(|key| slot_of.get(&key?).copied())).collect();
        self.hinged.clear();
        for (tie, ends) in self.ties.iter().zip(&ends) {
            ends.iter().flatten().for_each(|slot| store.traits[*slot].is_linked = true);
            if let (LinkKind::Hinge { .. }, [Some(a), Some(b)]) = (tie.kind, *ends) {
                self.hinged.insert(store.ordered(a as u32, b as u32));
            }
        }
        self.blocks = grouping::group(&self.ties, &ends, store);
        self.blocks.sort_by_key(|block| block.members[1].slot >= store.awake);
        self.awake = self.blocks.partition_point(|block| block.members[1].slot < store.awake);
        let whole = self.blocks.iter().enumerate().filter(|(_, block)| block.is_whole);
        self.block_of = whole
            .flat_map(|(index, block)| block.members[1..].iter().map(move |member| (member.slot as u32, index)))
            .collect();
    }

    /// Whether two bodies, in the order of [`Store::ordered`], pass through each other because a hinge joins them.
    pub fn excuses(&self, pair: [u32; 2], store: &Store) -> bool {
        !self.hinged.is_empty() && store.traits[pair[1] as usize].is_linked && self.hinged.contains(&pair)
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
        let (mut quiver, mut vibration) = (0.0_f64, 0.0_f64);
        for block in &self.blocks[..self.awake] {
            let weight = |traits: &Traits| traits.free_acceleration.length() / traits.inverse_mass;
            let swinging =
                SWING_TENSION * block.members[1..].iter().map(|member| weight(&store.traits[member.slot])).sum::<f64>();
            for joint in &block.joints {
                let tie = &mut self.ties[joint.index];
                let weights = joint.members.map(|member| block.members[member].weight);
                let rows = &block.rows[joint.rows()];
                quiver = quiver.max(joint.quiver(tie.pull().abs() / seconds, weights, rows));
                vibration = vibration.max(joint.vibration(weights)).max(joint.quiver(swinging, weights, rows));
                tie.impulses = DVec3::ZERO;
            }
        }
        let h = seconds / f64::from(substeps);
        self.refinement.update(quiver * h, vibration * h, store.awake + self.ties.len())
    }

    /// Returns whether the position passes are needed.
    pub fn prepare(&mut self, store: &Store, kicks: &mut [Quad], h: f64) -> bool {
        self.blocks[..self.awake].iter_mut().for_each(|block| block.prepare(store, kicks, h));
        self.blocks[..self.awake].iter().any(Block::is_stretched)
    }

    /// One pass over the blocks. Returns the largest residual, in m/s.
    pub fn solve_velocities(&mut self, kicks: &mut [Quad], h: f64) -> f32 {
        self.blocks[..self.awake].iter_mut().map(|block| block.solve_velocities(kicks, h) as f32).fold(0.0, f32::max)
    }

    /// One pass over the blocks. Returns the largest error, as a fraction of the link's length.
    pub fn solve_positions(&mut self, shifts: &mut [Quad]) -> f32 {
        let stretched = self.blocks[..self.awake].iter_mut().filter(|block| block.is_stretched());
        stretched.map(|block| block.solve_positions(shifts) as f32).fold(0.0, f32::max)
    }

    /// Notes the substep's impulses.
    pub fn finish_substep(&mut self, store: &mut Store) {
        for block in &self.blocks[..self.awake] {
            book(block, |index| block.rows[index].impulse, &mut self.ties, store);
            for joint in block.joints.iter().filter(|_| !block.is_whole) {
                joint
                    .rows()
                    .for_each(|row| self.ties[joint.index].last_impulses[row - joint.row] = block.rows[row].impulse);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        let of_block = |block: &Block| {
            let lists = size_of_val(block.members.as_slice()) + size_of_val(block.joints.as_slice());
            size_of::<Block>() + lists + size_of_val(block.rows.as_slice()) + block.matrix.bytes()
        };
        size_of_val(self.ties.as_slice()) + self.blocks.iter().map(of_block).sum::<usize>()
    }
}

/// Adds an impulse for each row of a block to its tie's sum and to its bodies' ledgers.
fn book(block: &Block, impulse: impl Fn(usize) -> f64, ties: &mut [Tie], store: &mut Store) {
    for joint in &block.joints {
        for index in joint.rows() {
            ties[joint.index].impulses[index - joint.row] += impulse(index);
            for end in (0..2).filter(|end| joint.members[*end] > 0) {
                let ledger = &mut store.ledgers[block.members[joint.members[end]].slot];
                ledger.link += block.rows[index].jacobian[end].truncate() * impulse(index);
            }
        }
    }
}
