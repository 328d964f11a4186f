//! The links' turns in a substep of the large islands.

use super::{
    linkages::Awake,
    pass::Pass,
    set::Joints,
    solve::{Solve, Strain},
    substep::Substep,
    turn::Turn,
};
use crate::physics::{
    bodies::{solver::solver_bodies::Quad, store::Store},
    workers::Workers,
};

impl Joints {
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
        self.pucks.prepare(store, velocity_changes, substep.h);
        self.last_h = substep.h;
        self.iterated().any(|links| links.is_stretched())
    }

    /// One pass over the blocks.
    pub fn solve_velocities(
        &mut self,
        velocity_changes: &mut [Quad],
        substep: Substep,
        turn: Turn,
        workers: Workers,
    ) -> Strain {
        self.is_backwards = !self.is_backwards;
        let solve = |links: &mut dyn Solve, quads: &[Quad]| links.solve_again(quads, substep, turn);
        let pass =
            Pass { solve: &solve, hand_over: |links, quads| links.store(quads), is_backwards: self.is_backwards };
        let of_pucks = Strain { residual: self.pucks.solve(velocity_changes, substep.h), opening: 0.0 };
        self.make(pass, velocity_changes, workers).merge(of_pucks)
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
        if !workers.are_several() || !self.is_shareable() {
            return pass.in_turn(self.iterated(), quads);
        }
        let awake = self.linkages.awake();
        let of_blocks = pass.side_by_side(awake.batches, awake.whole, quads, &mut self.strains, workers);
        of_blocks.merge(pass.in_turn(Awake { batches: &mut [], whole: &mut [], ..awake }.iterated(), quads))
    }
}
