//! The links as they are solved: in blocks, batches and compounds.

use bevy::math::{DMat3, DVec3};

use super::{
    block::LinkBlock,
    compound::Compound,
    drives::Driven,
    grouping,
    record::LinkRecord,
    schedule::Schedule,
    sharing::{ImpulseLine, Reaction},
    solve::{Batch, Solve},
};
use crate::physics::bodies::{scratch::Scratch, store::Store};

/// Fewer links than this are not worth a second thread.
const FEWEST_TO_SHARE: usize = 300;

/// An impact is worked out again with [revised](LinkBlock::revise) links at most this often.
const MOST_IMPACT_ROUNDS: usize = 8;

#[derive(Clone, Default)]
pub struct Linkages {
    /// The awake ones first, and of those the whole ones.
    blocks: Vec<LinkBlock>,
    whole: usize,
    awake: usize,
    /// They solve the awake blocks of free hinges.
    batches: Vec<Box<dyn Batch>>,
    /// The awake ones first.
    compounds: Vec<Compound>,
    awake_compounds: usize,
    /// By slot. It is empty if there are none.
    owners: Vec<Option<Owner>>,
    /// Whether those that are solved whole are work for more than one thread.
    pub is_shareable: bool,
    loads: Scratch<Vec<DVec3>>,
}

/// What solves all the links of a body together.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Block(u32),
    /// And its place among the parts.
    Compound(u32, u32),
}

/// No two of the first three kinds share a body.
pub struct Awake<'a> {
    pub batches: &'a mut [Box<dyn Batch>],
    pub compounds: &'a mut [Compound],
    pub whole: &'a mut [LinkBlock],
    /// The single links of webs that are too large.
    pub pieces: &'a mut [LinkBlock],
}

impl<'a> Awake<'a> {
    pub fn iterated(self) -> impl DoubleEndedIterator<Item = &'a mut dyn Solve> {
        let batches = self.batches.iter_mut().map(|batch| &mut **batch as &mut dyn Solve);
        let compounds = self.compounds.iter_mut().map(|compound| compound as &mut dyn Solve);
        let blocks = self.whole.iter_mut().chain(self.pieces).map(|block| block as &mut dyn Solve);
        batches.chain(compounds).chain(blocks).filter(|links| links.is_iterated())
    }
}

impl Linkages {
    pub fn new((mut blocks, mut compounds): (Vec<LinkBlock>, Vec<Compound>), store: &Store) -> Self {
        blocks.sort_by_key(|block| (block.members[1].slot >= store.awake, !block.is_whole));
        let awake = blocks.partition_point(|block| block.members[1].slot < store.awake);
        let whole = blocks[..awake].partition_point(|block| block.is_whole);
        let is_asleep = |compound: &Compound| compound.slots().next() >= Some(store.awake);
        compounds.sort_by_key(is_asleep);
        let mut owners = vec![None; if blocks.is_empty() && compounds.is_empty() { 0 } else { store.len() }];
        for (index, block) in (0..).zip(&blocks).filter(|(_, block)| block.is_whole) {
            block.members[1..].iter().for_each(|member| owners[member.slot] = Some(Owner::Block(index)));
        }
        for (index, compound) in (0..).zip(&compounds) {
            compound.slots().zip(0..).for_each(|(slot, part)| owners[slot] = Some(Owner::Compound(index, part)));
        }
        Self {
            batches: grouping::batch(&mut blocks[..whole]),
            awake_compounds: compounds.partition_point(|compound| !is_asleep(compound)),
            blocks,
            whole,
            awake,
            compounds,
            owners,
            ..Self::default()
        }
    }

    pub fn awake(&mut self) -> Awake<'_> {
        let (whole, pieces) = self.blocks[..self.awake].split_at_mut(self.whole);
        Awake { batches: &mut self.batches, compounds: &mut self.compounds[..self.awake_compounds], whole, pieces }
    }

    pub fn awake_blocks(&mut self) -> &mut [LinkBlock] {
        &mut self.blocks[..self.awake]
    }

    fn owner(&self, slot: usize) -> Option<Owner> {
        *self.owners.get(slot)?
    }

    /// Whether a linked body is in a web that is too wide for the direct solver.
    pub fn is_in_web(&self, slot: usize) -> bool {
        self.owner(slot).is_none_or(|owner| match owner {
            Owner::Block(block) => !self.blocks[block as usize].is_narrow,
            Owner::Compound(compound, _) => !self.compounds[compound as usize].is_narrow,
        })
    }

    pub fn is_whole(&self, slot: usize) -> bool {
        self.owner(slot).is_some()
    }

    /// The block that solves all the links of a body.
    pub fn block_of(&mut self, slot: usize) -> Option<&mut LinkBlock> {
        let Owner::Block(block) = self.owner(slot)? else { return None };
        Some(&mut self.blocks[block as usize])
    }

    pub fn is_in_compound(&self, slot: usize) -> bool {
        matches!(self.owner(slot), Some(Owner::Compound(..)))
    }

    /// Leaves those of small islands to the direct solver.
    pub fn note_direct(&mut self, records: &[LinkRecord], store: &Store) {
        for block in &mut self.blocks {
            let is_direct = store.properties[block.members[1].slot].is_direct;
            if std::mem::replace(&mut block.is_direct, is_direct) && !is_direct {
                block.recall_give(records);
                block.rows.iter_mut().for_each(|row| row.impulse = 0.0);
                block.schedules.iter_mut().for_each(|schedule| *schedule = Schedule::new(schedule.row));
            }
        }
        self.compounds.iter_mut().for_each(|compound| compound.note_direct(store));
        self.batches.iter_mut().for_each(|batch| batch.choose_lanes(&self.blocks));
        let blocks = self.blocks[..self.whole].iter().filter(|block| !block.is_direct);
        let links = blocks.map(|block| block.joints.len());
        self.is_shareable = links.clone().count() > 1 && links.sum::<usize>() >= FEWEST_TO_SHARE;
    }

    pub fn any_iterated(&self) -> bool {
        self.blocks[..self.awake].iter().any(|block| !block.is_direct)
            || self.compounds[..self.awake_compounds].iter().any(Compound::is_iterated)
    }

    pub fn are_all_whole(&self) -> bool {
        self.whole == self.awake
    }

    /// The awake bodies that are linked to each other.
    pub fn connections(&self) -> impl Iterator<Item = [usize; 2]> + '_ {
        let neighbours = self.blocks[..self.awake].iter().flat_map(|block| block.members[1..].windows(2));
        let welded = self.compounds[..self.awake_compounds].iter().flat_map(|it| it.slots().zip(it.slots().skip(1)));
        neighbours.map(|pair| [pair[0].slot, pair[1].slot]).chain(welded.map(<[usize; 2]>::from))
    }

    /// Books the impulses that the batches have kept to themselves so far.
    pub fn book_pins(&mut self, records: &mut [LinkRecord], store: &mut Store) {
        self.batches.iter_mut().for_each(|batch| batch.book(records, store));
    }

    /// Books what the compounds' welds have carried in a substep, impacts included.
    pub fn book_welds(&mut self, records: &mut [LinkRecord], store: &mut Store) {
        self.compounds.iter_mut().for_each(|compound| compound.book(records, store, &mut self.loads));
    }

    /// Books what the followers' welds and drives have carried for their contacts and impacts, in a substep of length `h`.
    pub fn pass_on_owed(&mut self, driven: &mut [Driven], h: f64, records: &mut [LinkRecord], store: &mut Store) {
        for index in 0..driven.len() {
            if driven[index].owed != DVec3::ZERO
                && let Some(block) = self.block_of(driven[index].slot)
            {
                block.pass_on_owed(driven, h, records, store);
            }
        }
    }

    /// Returns the impulses along the `lines`, and adds the jumps that the links' reactions cause to `jumps`.
    /// The impact comes with `left` seconds to go of a substep of `h`. `law` gives the impulses, and the mobility that
    /// they meet, from what the links would do about them.
    pub fn share_impact(
        &mut self,
        lines: &[ImpulseLine; 3],
        [left, h]: [f64; 2],
        (records, store): (&mut [LinkRecord], &mut Store),
        jumps: &mut Vec<(u32, DVec3)>,
        law: impl Fn(Reaction) -> (DVec3, DMat3),
    ) -> DVec3 {
        let (mut blocks, mut compounds) = ([None; 2], [None; 2]);
        for side in 0..2 {
            match self.owner(lines[0].slots[side] as usize) {
                Some(Owner::Block(block)) if blocks[0] != Some(block as usize) => {
                    blocks[side] = Some(block as usize).filter(|block| self.blocks[*block].feels_impacts([left, h]));
                }
                Some(Owner::Compound(it, part)) => compounds[side] = Some((it as usize, [part as usize, side])),
                _ => {}
            }
        }
        let (blocks, compounds) = (|| blocks.into_iter().flatten(), || compounds.into_iter().flatten());
        for place in blocks() {
            let block = &mut self.blocks[place];
            if let Some((batch, lane)) = block.batched() {
                block.convergence = *self.batches[batch].convergence(lane);
            }
            block.stiffen(store, [left, h]);
        }
        let of_compounds =
            compounds().map(|(place, struck)| self.compounds[place].reaction(struck, lines, store, left));
        let (of_compounds, mut impulses) = (of_compounds.fold(Reaction::NONE, Reaction::merge), DVec3::ZERO);
        for _ in 0..MOST_IMPACT_ROUNDS {
            let mobility;
            (impulses, mobility) =
                law(blocks().map(|block| self.blocks[block].reaction(lines)).fold(of_compounds, Reaction::merge));
            if blocks().filter(|it| self.blocks[*it].revise(lines, impulses, mobility, left / h)).count() == 0 {
                break;
            }
        }
        blocks().for_each(|block| self.blocks[block].pass_on(lines, impulses, records, store, jumps));
        compounds().for_each(|(place, struck)| self.compounds[place].pass_on(struck, lines, impulses, jumps));
        impulses
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.owners.as_slice())
            + self.batches.iter().map(|batch| batch.bytes()).sum::<usize>()
            + self.blocks.iter().map(LinkBlock::bytes).sum::<usize>()
            + self.compounds.iter().map(Compound::bytes).sum::<usize>()
    }
}
