//! A block that has only free hinges, as most large linkages do. A hinge's two rows are then known from its arms alone, and
//! have neither bounds nor offsets. This is the same arithmetic as that on rows, with a quarter of the data.

use bevy::math::{DMat2, DVec2, DVec3};

use super::{
    joint::{Joint, LARGEST_TURN},
    member::Member,
    pattern::NodeEnd,
    record::{LinkMemory, LinkRecord},
};
use crate::{
    math::larger,
    physics::bodies::{links::Pose, store::Store},
};

#[derive(Clone)]
struct Pin {
    /// Its place among all links.
    index: usize,
    members: [usize; 2],
    anchors: [DVec2; 2],
    tolerance: f64,
    /// How its gap changes with the angle of each body.
    levers: [DVec2; 2],
    /// From its second end to its first.
    gap: DVec2,
    /// On its first body: in this substep, and in those that are not yet booked.
    impulse: DVec2,
    unbooked: DVec2,
}

/// One for each joint of the block.
#[derive(Clone)]
pub struct Pins(Vec<Pin>);

impl Pins {
    /// `None` unless all are free hinges.
    pub fn of(joints: &[Joint]) -> Option<Self> {
        let pin = |joint: &Joint| {
            joint.is_free_pin().then(|| Pin {
                index: joint.index,
                members: joint.members,
                anchors: joint.anchors,
                tolerance: joint.tolerance(),
                levers: [DVec2::ZERO; 2],
                gap: DVec2::ZERO,
                impulse: DVec2::ZERO,
                unbooked: DVec2::ZERO,
            })
        };
        joints.iter().map(pin).collect::<Option<_>>().map(Self)
    }

    /// Measures them at the members' poses. Returns whether any is open far enough to be corrected.
    pub fn linearise(&mut self, members: &[Member]) -> bool {
        let mut is_stretched = false;
        for pin in &mut self.0 {
            let (gap, arms) = pin.gap_and_arms([&members[pin.members[0]].pose, &members[pin.members[1]].pose]);
            (pin.gap, pin.levers) = (gap, [arms[0].perp(), -arms[1].perp()]);
            is_stretched |= gap.abs().cmpgt(DVec2::splat(pin.tolerance)).any();
        }
        is_stretched
    }

    pub fn start_substep(&mut self) {
        self.0.iter_mut().for_each(|pin| pin.impulse = DVec2::ZERO);
    }

    /// Puts the negated residuals in `values`. Returns the largest, and how fast an arm turns at most.
    pub fn measure_residuals(
        &self,
        members: &[Member],
        assumed: &[(DVec3, Pose)],
        straight: bool,
        h: f64,
        values: &mut [f64],
    ) -> (f64, f64) {
        let (mut largest, mut fastest, rate) = (0.0, 0.0, 1.0 / h);
        for (pin, values) in self.0.iter().zip(values.as_chunks_mut().0) {
            let [a, b] = pin.members;
            let ((a, (assumed_a, later_a)), (b, (assumed_b, later_b))) =
                ((&members[a], &assumed[a]), (&members[b], &assumed[b]));
            let of_arm = |end: usize, spin: f64| if pin.anchors[end] == DVec2::ZERO { 0.0 } else { spin.abs() };
            let turning = larger(of_arm(0, a.velocity.z + assumed_a.z), of_arm(1, b.velocity.z + assumed_b.z));
            let residual = if straight || turning * h >= LARGEST_TURN {
                pin.rate([a.velocity + a.change, b.velocity + b.change])
            } else {
                (pin.gap_and_arms([later_a, later_b]).0 - pin.gap) * rate
                    + pin.rate([a.change - *assumed_a, b.change - *assumed_b])
            };
            *values = (-residual).into();
            (largest, fastest) =
                (larger(largest, larger(residual.x.abs(), residual.y.abs())), larger(fastest, turning));
        }
        (largest, fastest)
    }

    /// Puts in `values` what the position passes have yet to add to the gaps, after the members' changes.
    pub fn measure_errors(&self, joints: &[Joint], members: &[Member], values: &mut [f64]) {
        for ((pin, joint), values) in self.0.iter().zip(joints).zip(values.as_chunks_mut().0) {
            *values =
                (-pin.gap.map(|gap| joint.part_of(gap)) - pin.rate(pin.members.map(|it| members[it].change))).into();
        }
    }

    /// The changes of one pin's rates that unit impulses of another make, through the body at these ends.
    #[inline(always)]
    pub fn coupling(&self, members: &[Member], [(row, row_end), (column, column_end)]: [NodeEnd; 2]) -> DMat2 {
        let (pin, end) = (&self.0[row as usize], usize::from(row_end & 1));
        let mobility = members[pin.members[end]].inverse_masses;
        let (turn, lever) = (pin.levers[end] * mobility.z, self.0[column as usize].levers[usize::from(column_end & 1)]);
        let along = if row_end == column_end { mobility.x } else { -mobility.x };
        DMat2::from_cols(turn * lever.x + DVec2::new(along, 0.0), turn * lever.y + DVec2::new(0.0, along))
    }

    /// Adds what these impulses do to the members' changes.
    pub fn apply(&self, impulses: &[f64], members: &mut [Member]) {
        for (pin, impulse) in self.0.iter().zip(impulses.as_chunks().0) {
            let impulse = DVec2::from(*impulse);
            for (end, push) in [impulse, -impulse].into_iter().enumerate() {
                let member = &mut members[pin.members[end]];
                member.change += member.inverse_masses * push.extend(pin.levers[end].dot(impulse));
            }
        }
    }

    /// Counts them as given in this substep.
    pub fn count(&mut self, impulses: &[f64]) {
        for (pin, impulse) in self.0.iter_mut().zip(impulses.as_chunks().0) {
            pin.impulse += DVec2::from(*impulse);
            pin.unbooked += DVec2::from(*impulse);
        }
    }

    /// Moves the impulses so far to the links' sums and their bodies' ledgers.
    pub fn book(&mut self, members: &[Member], records: &mut [LinkRecord], store: &mut Store) {
        for pin in &mut self.0 {
            let pull = std::mem::take(&mut pin.unbooked);
            book_pull(&mut records[pin.index].state, pin.members, pull, members, store);
        }
    }

    /// As [`Joint::add_stiffnesses`].
    pub fn add_stiffnesses(&self, stiffnesses: &mut [f64]) {
        for pin in &self.0 {
            (0..2).for_each(|end| stiffnesses[pin.members[end]] += pin.impulse.perp_dot(pin.levers[end]));
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}

/// Books the impulse of a free hinge on its first body.
#[inline]
pub fn book_pull(state: &mut LinkMemory, ends: [usize; 2], pull: DVec2, members: &[Member], store: &mut Store) {
    (state.impulses, state.impulse) = (state.impulses + pull.extend(0.0), state.impulse + pull);
    for (member, pull) in ends.into_iter().zip([pull, -pull]).filter(|(member, _)| *member > 0) {
        store.ledgers[members[member].slot].impulses.link += pull;
    }
}

impl Pin {
    #[inline(always)]
    fn gap_and_arms(&self, [a, b]: [&Pose; 2]) -> (DVec2, [DVec2; 2]) {
        let arms = [a.rotation.rotate(self.anchors[0]), b.rotation.rotate(self.anchors[1])];
        ((a.position + arms[0]) - (b.position + arms[1]), arms)
    }

    /// How fast its gap changes at these velocities.
    #[inline(always)]
    fn rate(&self, [a, b]: [DVec3; 2]) -> DVec2 {
        (a.truncate() - b.truncate()) + (self.levers[0] * a.z + self.levers[1] * b.z)
    }
}
