//! Bodies that only welds join are a *compound*. It moves as one rigid body, which needs no matrix. What its welds carry is
//! worked out afterwards, from what they must have given each part.

mod framework;
mod loops;
mod tie;
mod whole;

use bevy::math::{DMat3, DVec2, DVec3};
use fearless_simd::Level;

use framework::Framework;
use whole::{Part, Whole};

use super::{
    joint::{FASTEST_CORRECTION, Joint, LENGTH_TOLERANCE},
    member::Member,
    record::LinkRecord,
    sharing::{ImpulseLine, Reaction},
    solve::{Solve, Strain},
    substep::Substep,
    turn::Turn,
};
use crate::{
    math::{self, larger},
    physics::bodies::{solver::solver_bodies::Quad, store::Store, tolerance::SLOWEST_IMPACT},
};

/// The welds would have slipped about so many times as fast as a part is corrected, since the others move and turn against it.
const SLIP: f64 = 4.0;

#[derive(Clone)]
pub struct Compound {
    whole: Whole,
    framework: Framework,
    /// As those of a [`LinkBlock`](super::block::LinkBlock).
    pub is_narrow: bool,
    pub is_direct: bool,
    least_scale: f64,
    /// The farthest that a part is from its place, and whether the position passes are needed.
    largest_error: f64,
    is_stretched: bool,
    /// Whether it knows its parts' slip from a last substep.
    knows_slip: bool,
    /// How many it has had in this substep.
    impacts: u32,
    /// That of its frame, while its welds have given anything that is not yet booked.
    rotation: Option<DVec2>,
}

impl Compound {
    /// `None` if its welds are too wide a web.
    pub fn new(members: &[Member], joints: &[Joint], is_narrow: bool) -> Option<Self> {
        let (framework, poses) = Framework::new(joints, members.len())?;
        let parts = members.iter().zip(poses).skip(1).map(|(member, pose)| Part {
            slot: member.slot,
            index: member.index,
            masses: member.inverse_masses.recip(),
            radius: member.radius,
            rest: pose.position.extend(pose.angle),
            ..Part::default()
        });
        Some(Self {
            whole: Whole::new(parts.collect(), joints.iter().any(|joint| joint.members.contains(&0))),
            framework,
            is_narrow,
            is_direct: false,
            least_scale: joints.iter().map(|joint| joint.scale).fold(f64::INFINITY, f64::min),
            largest_error: 0.0,
            is_stretched: false,
            knows_slip: false,
            impacts: 0,
            rotation: None,
        })
    }

    /// Of its parts, in their order.
    pub fn slots(&self) -> impl Iterator<Item = usize> + Clone {
        self.whole.parts.iter().map(|part| part.slot)
    }

    /// Whether the direct solver takes it from now on.
    pub fn note_direct(&mut self, store: &Store) {
        self.is_direct = store.properties[self.whole.parts[0].slot].is_direct;
        self.knows_slip &= !self.is_direct;
    }

    /// Enters what its welds have given since the last time, with `loads` as working memory.
    pub fn book(&mut self, records: &mut [LinkRecord], store: &mut Store, loads: &mut Vec<DVec3>) {
        let Some(rotation) = self.rotation.take() else { return };
        let turned = |by: DVec2, impulse: DVec3| by.rotate(impulse.truncate()).extend(impulse.z);
        loads.clear();
        loads.push(DVec3::ZERO);
        for part in &mut self.whole.parts {
            let impulse = std::mem::take(&mut part.given) * part.masses;
            store.ledgers[part.slot].impulses.link += impulse.truncate();
            loads.push(turned(rotation.with_y(-rotation.y), impulse));
        }
        self.framework.share(loads, |record, impulse| {
            let (state, impulse) = (&mut records[record].state, turned(rotation, impulse));
            (state.impulses, state.impulse) = (state.impulses + impulse, state.impulse + impulse.truncate());
        });
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.whole.parts.as_slice()) + self.framework.bytes()
    }

    /// Gives the parts the velocities that keep its shape through the next substep, and its momentum. Returns the largest
    /// correction, in m/s.
    fn hold(&mut self, velocity_changes: &[Quad], h: f64) -> f64 {
        let mean = self.whole.twist_after(|part| velocity_changes[part.index].widened());
        let ((spin, sweep), mut largest) = (self.whole.along_chords(mean.z, h), 0.0);
        for part in &mut self.whole.parts {
            part.change = (mean.truncate() + sweep.rotate(part.arm)).extend(spin) - part.velocity;
            let correction = part.change - velocity_changes[part.index].widened();
            part.given += correction;
            largest = larger(largest, part.reach(correction));
        }
        largest
    }

    /// Welds that are put between moving bodies, as those of sticky ones are, find them with a slip.
    fn find_slip(&mut self, store: &Store) {
        self.whole.measure(store, |motion| *motion);
        let mean = self.whole.mean(|part| part.velocity);
        self.whole.parts.iter_mut().for_each(|part| part.slip = part.velocity - part.following(mean));
        if self.whole.parts.iter().all(|part| part.reach(part.slip) <= SLOWEST_IMPACT) {
            self.whole.parts.iter_mut().for_each(|part| part.slip = DVec3::ZERO);
        }
    }

    /// Whether the contacts have changed what it handed over by more than is `negligible`.
    fn is_disturbed(&self, velocity_changes: &[Quad], negligible: f64) -> bool {
        self.whole.parts.iter().any(|part| velocity_changes[part.index].push(part.change, part.radius) > negligible)
    }
}

/// An impact on one of its parts, which is the body on one `side` of the lines.
impl Compound {
    /// What the welds do about it, with `left` seconds of the substep to go. If they are fixed, the other parts do not matter.
    pub fn reaction(
        &mut self,
        [part, side]: [usize; 2],
        lines: &[ImpulseLine; 3],
        store: &Store,
        left: f64,
    ) -> Reaction {
        let (mut angle, mut momentum) = (0.0, DVec3::ZERO);
        if !self.whole.is_fixed {
            angle = self.whole.measure(store, |motion| motion.before(left)).z;
            momentum = self.whole.momentum(|part| part.velocity);
        }
        self.rotation.get_or_insert_with(|| math::quick_unit_vector(angle));
        let part = &self.whole.parts[part];
        let impulses = DMat3::from_cols(lines[0].jacobian[side], lines[1].jacobian[side], lines[2].jacobian[side]);
        let twists = lines.each_ref().map(|line| part.about_centre(line.jacobian[side]) * self.whole.inverse_masses);
        let [x, y, z] = [0, 1, 2].map(|line| impulses.col(line) / part.masses - part.following(twists[line]));
        let velocity = store.motions[part.slot].before(left).twist();
        Reaction {
            mobility_taken: impulses.transpose() * DMat3::from_cols(x, y, z),
            work: DVec3::from(twists.map(|twist| twist.dot(momentum))) - impulses.transpose() * velocity,
        }
    }

    /// Adds the jumps that the welds then cause to `jumps`.
    pub fn pass_on(
        &mut self,
        [struck, side]: [usize; 2],
        lines: &[ImpulseLine; 3],
        impulses: DVec3,
        jumps: &mut Vec<(u32, DVec3)>,
    ) {
        self.impacts += 1;
        let Whole { parts, is_fixed, inverse_masses, .. } = &mut self.whole;
        let impulse: DVec3 = (0..3).map(|line| lines[line].jacobian[side] * impulses[line]).sum();
        let twist = parts[struck].about_centre(impulse) * *inverse_masses;
        let moved = if *is_fixed { struck..struck + 1 } else { 0..parts.len() };
        for (place, part) in moved.clone().zip(&mut parts[moved]).take_while(|_| impulse != DVec3::ZERO) {
            let jump = part.following(twist) - if place == struck { impulse / part.masses } else { DVec3::ZERO };
            part.given += jump;
            jumps.push((part.slot as u32, jump));
        }
    }
}

impl Solve for Compound {
    fn is_iterated(&self) -> bool {
        !self.is_direct
    }

    fn prepare(&mut self, store: &Store, velocity_changes: &[Quad], Substep { h, .. }: Substep) {
        if !std::mem::replace(&mut self.knows_slip, true) {
            self.find_slip(store);
        }
        let frame = self.whole.measure(store, |motion| motion.coasted(h / 2.0));
        let rotation = *self.rotation.insert(math::quick_unit_vector(frame.z));
        self.largest_error = 0.0;
        for part in &mut self.whole.parts {
            let place = frame + rotation.rotate(part.rest.truncate()).extend(part.rest.z);
            part.error = store.motions[part.slot].coasted(h / 2.0).pose() - place;
            self.largest_error = larger(self.largest_error, part.reach(part.error));
        }
        self.is_stretched = self.largest_error > LENGTH_TOLERANCE * self.least_scale;
        // After more than one impact, or a push of the contacts, that would give it energy.
        let is_untouched = || self.whole.parts.iter().all(|part| part.slip == DVec3::ZERO);
        let is_put_right = self.is_stretched && self.largest_error < FASTEST_CORRECTION * self.least_scale;
        if std::mem::take(&mut self.impacts) == 1 && is_put_right && is_untouched() {
            self.whole.straighten();
        }
        self.hold(velocity_changes, h);
    }

    fn store(&self, velocity_changes: &mut [Quad]) {
        self.whole.parts.iter().for_each(|part| velocity_changes[part.index] = Quad::narrowed(part.change));
    }

    fn solve_again(&mut self, velocity_changes: &[Quad], Substep { h, .. }: Substep, turn: Turn) -> Option<Strain> {
        self.is_disturbed(velocity_changes, turn.negligible(self.least_scale, h))
            .then(|| Strain::of_whole(SLIP * self.hold(velocity_changes, h), self.least_scale, h))
    }

    fn note_slip(&mut self, velocity_changes: &[Quad]) -> f64 {
        let pushed = |part: &Part| velocity_changes[part.index].widened() - Quad::narrowed(part.change).widened();
        let (mean, mut heat) = (self.whole.mean(pushed), 0.0);
        for part in &mut self.whole.parts {
            let slip = pushed(part) - part.following(mean);
            heat -= (part.given * part.masses).dot(std::mem::replace(&mut part.slip, slip) + slip) / 2.0;
        }
        heat
    }

    fn is_stretched(&self) -> bool {
        self.is_stretched
    }

    fn solve_positions(&mut self, _: Level, corrections: &[Quad], is_first_pass: bool) -> Option<f64> {
        self.is_stretched |=
            is_first_pass && self.whole.parts.iter().any(|it| corrections[it.index] != Quad::default());
        if !self.is_stretched {
            return None;
        }
        let share = (FASTEST_CORRECTION * (self.least_scale / self.largest_error).max(1.0)).min(1.0);
        let offset = |part: &Part| corrections[part.index].widened() + part.error * share;
        let (mean, mut largest) = (self.whole.mean(offset), 0.0);
        for part in &mut self.whole.parts {
            part.change = part.following(mean) - offset(part);
            largest = larger(largest, part.reach(part.change));
        }
        Some(largest / self.least_scale)
    }

    fn add_corrections(&self, corrections: &mut [Quad]) {
        for part in &self.whole.parts {
            corrections[part.index] = Quad::narrowed(corrections[part.index].widened() + part.change);
        }
    }

    fn sway(&mut self, _: &[LinkRecord], _: f64, _: f64) -> f64 {
        0.0
    }
}
