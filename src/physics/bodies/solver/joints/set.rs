//! All the links of a scene.

use bevy::{
    math::{DMat3, DVec3},
    platform::collections::HashMap,
};

use super::{
    anchoring,
    drives::{self, Driven, Role},
    exemptions::Exemptions,
    grouping::{self, Patterns},
    linkages::{Awake, Linkages},
    pace::{self, Pace},
    pucks::Pucks,
    record::LinkRecord,
    refinement::Refinement,
    sharing::{ImpulseLine, Reaction},
    solve::{Solve, Strain},
};
use crate::physics::bodies::{links::AnyConstraint, scratch::Scratch, store::Store};

#[derive(Clone, Default)]
pub struct Joints {
    /// In the order of their keys.
    pub records: Vec<LinkRecord>,
    /// For each record, the slots of its bodies; `None` is the world.
    pub ends: Vec<[Option<usize>; 2]>,
    /// By their numbers.
    pub driven: Vec<Driven>,
    pub(super) linkages: Linkages,
    pub(super) pucks: Pucks,
    pub(super) strains: Scratch<Vec<Option<Strain>>>,
    /// The sums of each record's impulses.
    pub(super) before_impacts: Scratch<Vec<DVec3>>,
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
    pub(super) is_backwards: bool,
    /// The length of the substep that the blocks were last solved for.
    pub(super) last_h: f64,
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

    pub(super) fn iterated(&mut self) -> impl DoubleEndedIterator<Item = &mut dyn Solve> {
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

    /// The key of a body whose motor is [late](super::schedule::Schedule::is_late).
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
