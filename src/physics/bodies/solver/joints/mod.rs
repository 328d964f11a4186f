//! Solves the links, whatever their kind, in blocks of those that share bodies.

mod batch;
mod block;
mod bounds;
mod compounds;
mod convergence;
mod disturbance;
mod entry;
mod exemptions;
mod give;
mod giving;
mod grouping;
mod held;
mod joint;
mod loading;
mod member;
mod pace;
mod pass;
mod pattern;
mod pins;
mod positions;
mod pucks;
mod record;
mod refinement;
mod residuals;
mod sharing;
mod solve;
mod sparse;
mod straightening;
mod substep;
mod sway;
mod velocities;
mod wide;

use bevy::{math::DVec3, platform::collections::HashMap};

use block::LinkBlock;
use compounds::Compounds;
use exemptions::Exemptions;
pub use give::{ADVANTAGE, MOST_GIVE, SWAY};
use grouping::Patterns;
pub use joint::Joint;
use pace::Pace;
use pass::Pass;
use pucks::Pucks;
pub use record::{LinkMemory, LinkRecord, cause_of};
pub use refinement::Refinement;
pub use sharing::{ImpulseLine, Reaction};
use solve::{Batch, Solve, Strain};
pub use substep::Substep;

use super::solver_bodies::Quad;
use crate::physics::{
    bodies::{links::AnyConstraint, scratch::Scratch, store::Store},
    prefetch::prefetch_later_field,
    workers::Workers,
};

/// Blocks with fewer links than this between them are not worth a second thread.
const FEWEST_TO_SHARE: usize = 300;

/// An impact is worked out again, with the ropes that would have to push gone slack, at most this often.
const MOST_IMPACT_ROUNDS: usize = 8;

#[derive(Clone, Default)]
pub struct Joints {
    /// In the order of their keys.
    pub records: Vec<LinkRecord>,
    /// For each record, the slots of its bodies; `None` is the world.
    pub ends: Vec<[Option<usize>; 2]>,
    /// The awake ones first, and of those the whole ones.
    blocks: Vec<LinkBlock>,
    whole: usize,
    awake: usize,
    /// They solve the awake blocks of free hinges.
    batches: Vec<Box<dyn Batch>>,
    pucks: Pucks,
    compounds: Scratch<Compounds>,
    /// Whether the whole ones are work for more than one thread.
    is_shareable: bool,
    strains: Scratch<Vec<Option<Strain>>>,
    patterns: Scratch<Patterns>,
    /// Whether any constraint changes from one substep to the next.
    pub any_live: bool,
    /// Whether any link may break.
    pub any_breakable: bool,
    /// By slot, for bodies in whole blocks. It is empty if there are no links.
    block_of: Vec<Option<u32>>,
    exemptions: Exemptions,
    pub pace: Pace,
    /// The velocity passes go to and fro. Always one way round, a few of them would pump energy into a web that is
    /// solved link by link.
    is_backwards: bool,
    /// The length of the substep that the blocks were last solved for.
    last_h: f64,
}

impl Joints {
    /// Finds the links' bodies, after they have changed slots.
    pub fn bind(&mut self, store: &mut Store, is_rough: bool) {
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
        self.blocks = grouping::group(&self.records, &ends, store, is_rough, &mut self.patterns);
        self.any_live = self.records.iter().any(|record| record.kind.properties().is_live);
        self.any_breakable = self.records.iter().any(|record| record.break_force.is_some());
        self.ends = ends;
        self.blocks.sort_by_key(|block| (block.members[1].slot >= store.awake, !block.is_whole));
        self.awake = self.blocks.partition_point(|block| block.members[1].slot < store.awake);
        self.whole = self.blocks[..self.awake].partition_point(|block| block.is_whole);
        self.batches = grouping::batch(&mut self.blocks[..self.whole]);
        self.block_of = vec![None; slot_of.len()];
        for (index, block) in (0..).zip(&self.blocks).filter(|(_, block)| block.is_whole) {
            block.members[1..].iter().for_each(|member| self.block_of[member.slot] = Some(index));
        }
    }

    fn whole_block_of(&self, slot: usize) -> Option<usize> {
        Some((*self.block_of.get(slot)?)? as usize)
    }

    /// Whether two bodies, in the order of [`Store::ordered`], pass through each other because of the link that joins them.
    #[inline]
    pub fn disables_collision(&self, pair: [u32; 2], store: &Store) -> bool {
        self.exemptions.covers(pair, store)
    }

    /// Hands the blocks the constraints that change from one substep to the next, and notes where the sums stand.
    pub fn begin_substep(&mut self) {
        if self.any_breakable {
            self.records.iter_mut().for_each(|record| record.state.earlier_impulses = record.state.impulses);
        }
        let joints =
            self.blocks[..self.awake].iter_mut().take_while(|_| self.any_live).flat_map(|block| &mut block.joints);
        joints
            .filter(|joint| joint.properties.is_live)
            .for_each(|joint| joint.kind = self.records[joint.index].kind.clone());
    }

    /// Starts the sums of the awake links anew.
    pub fn open_sums(&mut self, store: &Store) {
        let awake = self.records.iter_mut().zip(&self.ends).filter(|(_, ends)| is_awake(ends, store));
        for (record, _) in awake {
            prefetch_later_field(record, &record.state);
            record.state.open();
        }
    }

    /// Whether a linked body is in a web that is too wide for the direct solver.
    pub fn is_in_web(&self, slot: usize) -> bool {
        self.whole_block_of(slot).is_none_or(|block| !self.blocks[block].is_narrow)
    }

    /// Leaves the blocks of small islands to the direct solver.
    pub fn note_direct(&mut self, store: &Store) {
        for block in &mut self.blocks {
            let is_direct = store.properties[block.members[1].slot].is_direct;
            if std::mem::replace(&mut block.is_direct, is_direct) && !is_direct {
                block.recall_give(&self.records);
                block.rows.iter_mut().for_each(|row| row.impulse = 0.0);
            }
        }
        self.batches.iter_mut().for_each(|batch| batch.choose_lanes(&self.blocks));
        let blocks = || self.blocks[..self.whole].iter().filter(|block| !block.is_direct);
        self.pucks.choose(&self.records, &self.ends, store);
        self.is_shareable =
            blocks().count() > 1 && blocks().map(|block| block.joints.len()).sum::<usize>() >= FEWEST_TO_SHARE;
    }

    fn iterated(&mut self) -> impl DoubleEndedIterator<Item = &mut dyn Solve> {
        iterated(&mut self.batches, &mut self.blocks[..self.awake])
    }

    pub fn any_iterated(&self) -> bool {
        !self.pucks.is_empty() || self.blocks[..self.awake].iter().any(|block| !block.is_direct)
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
        let (load, h) = (store.awake + self.records.len(), seconds / f64::from(substeps));
        let links = iterated(&mut self.batches, &mut self.blocks[..self.awake]);
        let sway = links.map(|links| links.sway(&self.records, seconds, self.last_h)).fold(0.0, f64::max);
        let of_spans =
            pace::review_loops(&mut self.blocks[..self.whole], &mut self.batches, &self.records, store, [seconds, h]);
        let blocks = self.blocks[..self.awake].iter().take_while(|_| Refinement::affordable(load) > 1);
        let vibrations =
            blocks.filter(|block| block.is_iterated()).map(|block| block.vibration(&self.records, store, seconds));
        let vibration = vibrations.fold(0.0, f64::max);
        if !self.any_iterated() {
            self.pace = Pace::default();
        }
        self.pace.update([sway * h, of_spans * h], vibration * h, load)
    }

    /// Whether [`Self::prepare`] alone solves them.
    pub fn are_all_whole(&self) -> bool {
        self.whole == self.awake
    }

    pub fn is_shareable(&self) -> bool {
        self.is_shareable
    }

    /// Solves the whole blocks, and starts the others from their last impulses. Returns whether the position passes are
    /// needed.
    pub fn prepare(
        &mut self,
        store: &Store,
        velocity_changes: &mut [Quad],
        substep: Substep,
        workers: Workers,
    ) -> bool {
        let solve = |links: &mut dyn Solve, quads: &[Quad]| {
            links.prepare(store, quads, substep);
            Some(Strain::default())
        };
        self.make(
            Pass { solve: &solve, hand_over: |links, quads| links.store(quads), is_backwards: false },
            velocity_changes,
            workers,
        );
        self.compounds.prepare(&self.blocks[..self.whole]);
        self.pucks.prepare(store, velocity_changes, substep.h);
        self.last_h = substep.h;
        self.iterated().any(|links| links.is_stretched())
    }

    /// One pass over the blocks.
    pub fn solve_velocities(&mut self, velocity_changes: &mut [Quad], substep: Substep, workers: Workers) -> Strain {
        self.is_backwards = !self.is_backwards;
        let solve = |links: &mut dyn Solve, quads: &[Quad]| links.solve_again(quads, substep);
        let pass =
            Pass { solve: &solve, hand_over: |links, quads| links.store(quads), is_backwards: self.is_backwards };
        let of_compounds = self.compounds.solve(velocity_changes, substep.h);
        let of_pucks = Strain { residual: self.pucks.solve(velocity_changes, substep.h), opening: 0.0 };
        self.make(pass, velocity_changes, workers).merge(of_pucks).merge(of_compounds)
    }

    /// Whether they need [`Self::end_passes`].
    pub fn have_open_passes(&self) -> bool {
        self.compounds.are_ahead()
    }

    /// To be called after the last of those passes.
    pub fn end_passes(&mut self, velocity_changes: &mut [Quad], substep: Substep) {
        self.compounds.settle(&mut self.blocks, velocity_changes, substep);
    }

    /// One pass over the blocks. Returns the largest error, as a fraction of the link's length.
    pub fn solve_positions(
        &mut self,
        corrections: &mut [Quad],
        substep: Substep,
        workers: Workers,
        is_first_pass: bool,
    ) -> f32 {
        let solve = |links: &mut dyn Solve, quads: &[Quad]| {
            let opening = links.solve_positions(substep.simd, quads, is_first_pass)?;
            Some(Strain { residual: 0.0, opening })
        };
        self.make(
            Pass { solve: &solve, hand_over: |links, quads| links.add_corrections(quads), is_backwards: false },
            corrections,
            workers,
        )
        .opening as f32
    }

    fn make(&mut self, pass: Pass, quads: &mut [Quad], workers: Workers) -> Strain {
        if !workers.are_several() || !self.is_shareable {
            return pass.in_turn(self.iterated(), quads);
        }
        let (whole, pieces) = self.blocks[..self.awake].split_at_mut(self.whole);
        let of_wholes = pass.side_by_side(&mut self.batches, whole, quads, &mut self.strains, workers);
        of_wholes.merge(pass.in_turn(iterated(&mut [], pieces), quads))
    }

    /// Notes the substep's impulses. Returns the heat of the links' [slip](Solve::note_slip).
    pub fn finish_substep(&mut self, store: &mut Store, velocity_changes: &[Quad], h: f64) -> f64 {
        if self.any_breakable {
            self.book_pins(store);
        }
        for block in self.blocks[..self.awake].iter_mut().filter(|block| block.is_iterated()) {
            block.book(|index| block.rows[index].impulse, &mut self.records, store);
            block.book_energy(&mut self.records, store, h);
            block.note_give(&mut self.records, h);
            for joint in block.joints.iter().filter(|joint| !block.is_whole || joint.properties.is_live) {
                joint.rows().for_each(|row| {
                    self.records[joint.index].state.last_impulses[row - joint.row] = block.rows[row].impulse
                });
            }
        }
        self.pucks.book(store, velocity_changes);
        self.iterated().map(|links| links.note_slip(velocity_changes)).sum()
    }

    /// Books the impulses that the batches have kept to themselves so far.
    pub fn book_pins(&mut self, store: &mut Store) {
        self.batches.iter_mut().for_each(|batch| batch.book(&mut self.records, store));
    }

    /// Returns the impulses along the `lines`, and adds the jumps that the links' reactions cause to `jumps`.
    /// The impact comes with `left` seconds to go of a substep of `h`. `law` gives the impulses from what the links
    /// would do about them.
    pub fn share_impact(
        &mut self,
        lines: &[ImpulseLine; 3],
        [left, h]: [f64; 2],
        store: &mut Store,
        jumps: &mut Vec<(u32, DVec3)>,
        law: impl Fn(Reaction) -> DVec3,
    ) -> DVec3 {
        let [a, b] = lines[0].slots.map(|slot| self.whole_block_of(slot as usize));
        let involved = || [a, b.filter(|_| a != b)].into_iter().flatten();
        for place in involved() {
            let block = &mut self.blocks[place];
            if let Some((batch, lane)) = block.batched() {
                block.convergence = *self.batches[batch].convergence(lane);
            }
            block.stiffen(store, left);
        }
        let mut impulses = DVec3::ZERO;
        for _ in 0..MOST_IMPACT_ROUNDS {
            impulses =
                law(involved().map(|block| self.blocks[block].reaction(lines)).fold(Reaction::NONE, Reaction::merge));
            if involved().filter(|block| self.blocks[*block].slacken_pushing_ropes(lines, impulses, left / h)).count()
                == 0
            {
                break;
            }
        }
        for block in involved() {
            self.blocks[block].pass_on(lines, impulses, &mut self.records, store, jumps);
        }
        impulses
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.records.as_slice())
            + size_of_val(self.ends.as_slice())
            + size_of_val(self.block_of.as_slice())
            + self.exemptions.bytes()
            + self.pucks.bytes()
            + self.batches.iter().map(|batch| batch.bytes()).sum::<usize>()
            + self.blocks.iter().map(LinkBlock::bytes).sum::<usize>()
    }
}

/// Whether either of a link's [`Joints::ends`] is an awake body.
pub fn is_awake(ends: &[Option<usize>; 2], store: &Store) -> bool {
    ends.iter().flatten().any(|slot| *slot < store.awake)
}

fn iterated<'a>(
    batches: &'a mut [Box<dyn Batch>],
    blocks: &'a mut [LinkBlock],
) -> impl DoubleEndedIterator<Item = &'a mut dyn Solve> {
    let batches = batches.iter_mut().map(|batch| &mut **batch as &mut dyn Solve);
    batches.chain(blocks.iter_mut().map(|block| block as &mut dyn Solve)).filter(|links| links.is_iterated())
}
