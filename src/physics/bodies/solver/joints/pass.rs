//! One pass over the links, on one thread or several.

use super::{
    block::LinkBlock,
    solve::{Batch, Solve, Strain},
};
use crate::physics::{
    bodies::solver::solver_bodies::Quad,
    workers::{Tiling, Workers},
};

#[derive(Clone, Copy)]
pub struct Pass<'a> {
    /// Returns nothing if it had nothing to do.
    pub solve: &'a (dyn Fn(&mut dyn Solve, &[Quad]) -> Option<Strain> + Sync),
    pub hand_over: fn(&dyn Solve, &mut [Quad]),
    pub is_backwards: bool,
}

impl Pass<'_> {
    /// Each sees what those before it have done.
    pub fn in_turn<'a>(self, links: impl DoubleEndedIterator<Item = &'a mut dyn Solve>, quads: &mut [Quad]) -> Strain {
        let turn = |strain: Strain, links: &mut dyn Solve| {
            let Some(found) = (self.solve)(links, quads) else { return strain };
            (self.hand_over)(links, quads);
            strain.merge(found)
        };
        if self.is_backwards { links.rfold(Strain::default(), turn) } else { links.fold(Strain::default(), turn) }
    }

    /// The same on several threads, for linkages that are solved whole: no two of those share a body.
    pub fn side_by_side(
        self,
        batches: &mut [Box<dyn Batch>],
        blocks: &mut [LinkBlock],
        quads: &mut [Quad],
        found: &mut Vec<Option<Strain>>,
        workers: Workers,
    ) -> Strain {
        found.clear();
        found.resize(batches.len() + blocks.len(), None);
        let (of_batches, of_blocks) = found.split_at_mut(batches.len());
        let one_by_one = |count| Tiling::of_parts(workers, count, 1);
        let solve = |links: &mut dyn Solve| links.is_iterated().then(|| (self.solve)(links, quads)).flatten();
        one_by_one(batches.len())
            .each((&mut *batches, of_batches), |_, (batch, found)| found[0] = solve(&mut *batch[0]));
        if blocks.iter().any(Solve::is_iterated) {
            one_by_one(blocks.len())
                .each((&mut *blocks, of_blocks), |_, (block, found)| found[0] = solve(&mut block[0]));
        }
        let links = batches.iter().map(|batch| &**batch as &dyn Solve).chain(blocks.iter().map(|it| it as &dyn Solve));
        links.zip(&*found).filter(|(_, found)| found.is_some()).for_each(|(links, _)| (self.hand_over)(links, quads));
        found.iter().flatten().copied().fold(Strain::default(), Strain::merge)
    }
}
