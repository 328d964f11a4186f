//! Solves the links, whatever their kind, in blocks of those that share bodies.

mod anchoring;
mod batch;
mod block;
mod booking;
mod bounds;
mod compound;
mod convergence;
mod disturbance;
mod drives;
mod entry;
mod exemptions;
mod give;
mod giving;
mod graph;
mod grouping;
mod held;
mod hubs;
mod joint;
mod jolt;
mod linkages;
mod loading;
mod locks;
mod matrix;
mod member;
mod pace;
mod pass;
mod pattern;
mod pins;
mod positions;
mod pucks;
mod pushes;
mod record;
mod refinement;
mod residuals;
mod schedule;
mod sharing;
mod solve;
mod sparse;
mod straightening;
mod substep;
mod sway;
mod turn;
mod velocities;
mod wide;

use bevy::{
    math::{DMat3, DVec3},
    platform::collections::HashMap,
};

pub use drives::{Driven, Role};
use exemptions::Exemptions;
pub use give::{ADVANTAGE, MOST_GIVE, SWAY};
use grouping::Patterns;
pub use joint::Joint;
use linkages::{Awake, Linkages};
use pace::Pace;
use pass::Pass;
use pucks::Pucks;
pub use record::{LinkMemory, LinkRecord, cause_of};
pub use refinement::Refinement;
pub use sharing::{ImpulseLine, Reaction};
use solve::{Solve, Strain};
pub use substep::Substep;
pub use turn::{TEAR, Turn};

use super::solver_bodies::Quad;
use crate::physics::{
    bodies::{links::AnyConstraint, scratch::Scratch, store::Store},
    prefetch::prefetch_later_field,
    workers::Workers,
};

#[derive(Clone, Default)]
pub struct Joints {
    /// In the order of their keys.
    pub records: Vec<LinkRecord>,
    /// For each record, the slots of its bodies; `None` is the world.
    pub ends: Vec<[Option<usize>; 2]>,
    /// By their numbers.
    pub driven: Vec<Driven>,
    linkages: Linkages,
    pucks: Pucks,
    strains: Scratch<Vec<Option<Strain>>>,
    /// The sums of each record's impulses.
    before_impacts: Scratch<Vec<DVec3>>,
    patterns: Scratch<Patterns>,
    /// Whether any constraint changes from one substep to the next.
    pub any_live: bool,
    /// Whether any link may break.
    pub any_breakable: bool,
    any_motor: bool,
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
        store
            .properties
            .iter_mut()
            .for_each(|body| (body.is_linked, body.is_anchored, body.drive) = (false, false, None));
        let slot_of: HashMap<u32, usize> = match self.records.is_empty() {
            true => HashMap::default(),
            false => store.properties.iter().enumerate().map(|(slot, properties)| (properties.key, slot)).collect(),
        };
        let ends: Vec<_> =
            self.records.iter().map(|record| record.bodies.map(|key| slot_of.get(&key?).copied())).collect();
        let links =
            self.records.iter().zip(&ends).filter(|(record, _)| !matches!(record.kind, AnyConstraint::Table(_)));
        links.flat_map(|(_, ends)| ends).flatten().for_each(|slot| store.properties[*slot].is_linked = true);
        self.driven = drives::find(&self.records, &ends, store);
        store.driven = self.driven.len();
        self.exemptions = Exemptions::new(&self.records, &ends, store);
        let groups = grouping::group((&self.records, &ends), &self.driven, store, is_rough, &mut self.patterns);
        self.linkages = Linkages::new(groups, store);
        drives::number(&mut self.driven, |slot| self.linkages.is_whole(slot), store);
        anchoring::mark(&self.records, &ends, store);
        self.any_live = self.records.iter().any(|record| record.kind.properties().is_live);
        self.any_breakable = self.records.iter().any(|record| record.break_force.is_some());
        self.any_motor = self.linkages.awake_blocks().iter().any(|block| !block.schedules.is_empty());
        self.ends = ends;
    }

    /// Whether two bodies, in the order of [`Store::ordered`], pass through each other because of the link that joins them.
    #[inline]
    pub fn disables_collision(&self, pair: [u32; 2], store: &Store) -> bool {
        self.exemptions.covers(pair, store)
    }

    /// Hands the blocks the constraints that change from one substep to the next, and notes where the sums stand.
    pub fn begin_substep(&mut self) {
        if self.any_breakable {
            self.records.iter_mut().for_each(|record| record.state.spared_impulses = record.state.impulses);
        }
        let joints =
            self.linkages.awake_blocks().iter_mut().take_while(|_| self.any_live).flat_map(|block| &mut block.joints);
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
    pub fn is_in_web(&self, slot: usize, store: &Store) -> bool {
        !store.properties[slot].drive_index().is_some_and(|index| self.driven[index].role == Role::Lone)
            && self.linkages.is_in_web(slot)
    }

    pub fn is_in_compound(&self, slot: usize) -> bool {
        self.linkages.is_in_compound(slot)
    }

    /// Leaves the links of small islands to the direct solver.
    pub fn note_direct(&mut self, store: &Store) {
        self.linkages.note_direct(&self.records, store);
        self.pucks.choose(&self.records, &self.ends, store);
    }

    fn iterated(&mut self) -> impl DoubleEndedIterator<Item = &mut dyn Solve> {
        self.linkages.awake().iterated()
    }

    pub fn any_iterated(&self) -> bool {
        !self.pucks.is_empty() || self.linkages.any_iterated()
    }

    /// The awake bodies that are linked to each other.
    pub fn connections(&self) -> impl Iterator<Item = [usize; 2]> + '_ {
        self.linkages.connections()
    }

    /// Starts a step of `seconds`. Returns into how many each of its `substeps` must be cut, given the last step's
    /// tensions.
    pub fn start_step(&mut self, seconds: f64, substeps: u32, store: &Store) -> u32 {
        let (load, h) = (store.awake + self.records.len(), seconds / f64::from(substeps));
        let links = self.linkages.awake().iterated();
        let sway = links.map(|links| links.sway(&self.records, seconds, self.last_h)).fold(0.0, f64::max);
        let Awake { whole, batches, .. } = self.linkages.awake();
        let of_spans = pace::review_loops(whole, batches, &self.records, store, [seconds, h]);
        let blocks = self.linkages.awake_blocks().iter().take_while(|_| Refinement::affordable(load) > 1);
        let vibrations =
            blocks.filter(|block| block.is_iterated()).map(|block| block.vibration(&self.records, store, seconds));
        let vibration = vibrations.fold(0.0, f64::max);
        if !self.any_iterated() {
            self.pace = Pace::default();
        }
        self.pace.update([sway * h, of_spans * h], vibration * h, load)
    }

    /// Lets the links of a driven body be solved without a `jump` of its drive. Returns whether they can take that afterwards.
    pub fn defer_jolt(&mut self, driven: Driven, jump: DVec3) -> bool {
        self.linkages.block_of(driven.slot).map(|block| block.defer_jolt(driven.record, jump)).is_some()
    }

    /// Adds it after a substep of length `h`, and returns the slots of the bodies that it has struck.
    pub fn jolt(
        &mut self,
        driven: Driven,
        jump: DVec3,
        h: f64,
        store: &mut Store,
    ) -> impl Iterator<Item = usize> + use<'_> {
        let block = self.linkages.block_of(driven.slot).map(|block| {
            block.jolt((driven.record, jump), h, &mut self.records, store);
            &block.members[1..]
        });
        block.into_iter().flatten().map(|member| member.slot)
    }

    /// The key of a body whose motor is [late](schedule::Schedule::is_late).
    pub fn late_body(&mut self) -> Option<u32> {
        let mut blocks = self.linkages.awake_blocks().iter().take_while(|_| self.any_motor);
        let late = blocks.find_map(|block| {
            let schedule = block.schedules.iter().find(|schedule| !block.is_direct && schedule.is_late())?;
            block.joints.iter().find(|joint| joint.rows().contains(&schedule.row))
        })?;
        self.records[late.index].bodies.into_iter().flatten().next()
    }

    /// Whether [`Self::prepare`] alone solves them.
    pub fn are_all_whole(&self) -> bool {
        self.linkages.are_all_whole()
    }

    pub fn is_shareable(&self) -> bool {
        self.linkages.is_shareable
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

    /// Notes the substep's impulses. Returns the heat of the links' [slip](Solve::note_slip).
    pub fn finish_substep(&mut self, store: &mut Store, velocity_changes: &[Quad], h: f64) -> f64 {
        if self.any_breakable {
            self.book_pins(store);
        }
        for block in self.linkages.awake_blocks().iter_mut().filter(|block| block.is_iterated()) {
            block.book(|index| block.rows[index].impulse, &mut self.records, store);
            block.book_energy(&mut self.records, store, velocity_changes, h);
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
        self.linkages.book_pins(&mut self.records, store);
    }

    /// Notes where the sums stand, if a link may break.
    pub fn begin_impacts(&mut self, store: &mut Store) {
        self.before_impacts.clear();
        if self.any_breakable {
            self.linkages.book_welds(&mut self.records, store);
            self.before_impacts.extend(self.records.iter().map(|record| record.state.impulses));
        }
    }

    /// Books the welds. The substep was of length `h`, and such a share of a blow.
    pub fn finish_impacts(&mut self, store: &mut Store, h: f64, share_of_blow: f64) {
        self.linkages.pass_on_owed(&mut self.driven, h, &mut self.records, store);
        self.linkages.book_welds(&mut self.records, store);
        for (LinkRecord { state, .. }, before) in self.records.iter_mut().zip(&*self.before_impacts) {
            state.spread_blow(state.impulses - before, share_of_blow);
        }
    }

    /// See [`Linkages::share_impact`].
    pub fn share_impact(
        &mut self,
        lines: &[ImpulseLine; 3],
        times: [f64; 2],
        store: &mut Store,
        jumps: &mut Vec<(u32, DVec3)>,
        law: impl Fn(Reaction) -> (DVec3, DMat3),
    ) -> DVec3 {
        let drive_on = |side: usize| Some((side, store.properties[lines[0].slots[side] as usize].drive_index()?));
        let Some((side, index)) = drive_on(0).or(drive_on(1)) else {
            return self.linkages.share_impact(lines, times, (&mut self.records, store), jumps, law);
        };
        let of_other = lines.each_ref().map(|line| line.without(side));
        let impulses = self.linkages.share_impact(&of_other, times, (&mut self.records, store), jumps, law);
        let blow = (0..3).map(|line| lines[line].jacobian[side] * impulses[line]).sum();
        self.driven[index].take_blow(blow, times[0], &mut self.records, store);
        impulses
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.records.as_slice())
            + size_of_val(self.ends.as_slice())
            + size_of_val(self.driven.as_slice())
            + self.exemptions.bytes()
            + self.pucks.bytes()
            + self.linkages.bytes()
    }
}

/// Whether either of a link's [`Joints::ends`] is an awake body.
pub fn is_awake(ends: &[Option<usize>; 2], store: &Store) -> bool {
    ends.iter().flatten().any(|slot| *slot < store.awake)
}
