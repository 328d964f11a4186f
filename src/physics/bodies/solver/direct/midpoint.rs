//! An interval without impacts, by the implicit midpoint rule.
//!
//! The unknowns are the mean velocities v̄ = (v + v′)/2, with x′ = x + h·v̄ and M·(v′ − v) = h·F + Jᵀ·λ. Each rigid row
//! demands J·v̄ = 0. So it does no work, and since J is a discrete gradient its value does not drift either.

use bevy::math::DVec3;

use super::{
    equations::Equations,
    frame::Frame,
    island::{Island, Workspace, inverse_masses},
    pair::{ContactForces, Pair},
    rows::{Entry, Source},
    scale::NOTHING,
    touch::Point,
};
use crate::physics::bodies::{
    links::{Row, RowKind, Rule},
    tolerance::SLOP,
};

/// The first round in a large linkage is solved to this share of the island's speed.
const ROUGHLY_SOLVED: f64 = 1e-7;
/// If the rounds stop converging while v̄ changes by more than this share of that speed, the interval is too long.
const UNSETTLED: f64 = 1e-3;
const MOST_ROUNDS: usize = 12;
/// Surfaces stick if they slip at less than this share of the island's speed.
const STUCK: f64 = 1e-5;
/// No two bodies are taken to close faster than this many times the island's speed.
const FLUNG: f64 = 8.0;

/// Whether a point needs a row in an interval of `h`. Any other point that touches in it is an impact.
fn needs_row(pair: &Pair, point: &Point, h: f64) -> bool {
    if point.touches {
        let barely_lifts = point.closing.powi(2) < 2.0 * point.pressing * SLOP * pair.size;
        return (point.closing >= -point.threshold || barely_lifts) && !point.grazes;
    }
    let may_arrive = point.gap <= (point.closing.max(0.0) + point.pressing * h) * h;
    let arrives_slowly = point.closing.powi(2) + 2.0 * point.pressing * point.gap <= point.threshold.powi(2);
    arrives_slowly && may_arrive
        || point.is_loaded && point.gap <= SLOP * pair.size && point.closing.abs() <= point.threshold
}

impl Island<'_> {
    /// Leaves the mean velocities of the next `h` seconds in the equations, and returns whether they converged. With
    /// `holds_all`, every point within reach is kept from passing its surface, however fast it comes.
    pub fn solve_interval(&mut self, h: f64, holds_all: bool) -> bool {
        self.work.solves += 1;
        let reach = holds_all.then(|| FLUNG * self.speed_scale() * h);
        self.add_contact_rows(true, |pair, point| {
            reach.is_some_and(|reach| !point.grazes && point.gap <= pair.size + reach) || needs_row(pair, point, h)
        });
        let mut scale = self.linearise_now();
        self.demand(h, scale);
        if !self.joints.is_empty() {
            self.find_strengths(h);
            self.let_links_give();
        }
        self.set_mobilities(0.5);
        let rigour = self.rigour();

        let mut guess = std::mem::take(&mut self.work.velocities);
        guess.clear();
        guess.extend(self.work.members.iter().map(|member| {
            member.velocity() + member.motion.acceleration.extend(member.motion.angular_acceleration) * (h / 2.0)
        }));
        let mut change = f64::INFINITY;
        for round in 0..MOST_ROUNDS {
            self.linearise(|index, member| Frame::during(member.motion.position, guess[index] * h));
            // In a large linkage J is about to change by more than an exact first round would gain.
            let is_rough = round == 0 && self.is_large_linkage();
            if self.is_large_linkage() && round < rigour.newton_rounds {
                self.stiffen_hinged_bodies(h);
            }
            let Workspace { members, equations, .. } = &mut *self.work;
            for (index, member) in members.iter().enumerate() {
                let free = member.velocity() + member.free_acceleration * (h / 2.0);
                // The inertia that was added resists only a turn beyond the guess.
                let kept = if index == 0 { 1.0 } else { 2.0 * equations.mobilities[index].z / member.inverse_masses.z };
                equations.velocities[index] = free.with_z(free.z + (guess[index].z - free.z) * (1.0 - kept));
            }
            if equations.rows.is_empty() {
                change = 0.0;
                break;
            }
            equations.warm_start();
            equations.solve(if is_rough { ROUGHLY_SOLVED } else { rigour.solved } * scale, !is_rough);

            let last = std::mem::replace(&mut change, 0.0);
            for (index, mean) in self.work.equations.velocities.iter().enumerate().skip(1) {
                change = change.max(self.fastest_point(index, *mean - guess[index]));
                (guess[index], scale) = (*mean, scale.max(self.fastest_point(index, *mean)));
            }
            if !is_rough && (change <= rigour.settled * scale || change > last / 2.0) {
                break;
            }
        }
        self.work.velocities = guess;
        change <= UNSETTLED * scale
    }

    /// A body that turns against the pull of its hinges is turned back by it: its *geometric stiffness*. To the next round that
    /// is like more inertia, which makes the rounds Newton's method, and lets them converge under any tension.
    fn stiffen_hinged_bodies(&mut self, h: f64) {
        let Workspace { members, equations, stiffnesses, .. } = &mut *self.work;
        stiffnesses.clear();
        stiffnesses.resize(members.len(), 0.0);
        for joint in self.joints.iter().filter(|joint| joint.is_pin()) {
            let rows = &equations.rows[joint.rows()];
            joint.add_stiffnesses(DVec3::new(rows[0].impulse, rows[1].impulse, 0.0), rows, stiffnesses);
        }
        for ((mobility, member), stiffness) in equations.mobilities.iter_mut().zip(&*members).zip(&*stiffnesses) {
            let free = member.inverse_masses.z / 2.0;
            mobility.z = free / (1.0 + free * stiffness * (h / 2.0)).max(0.5);
        }
        equations.forget_factors();
    }

    /// Sets the rows' offsets and bounds, and starts their impulses from the latest forces.
    fn demand(&mut self, h: f64, scale: f64) {
        let Workspace { members, touches, equations, .. } = &mut *self.work;
        for joint in self.joints {
            let rows = &mut equations.rows[joint.rows()];
            for (row, impulse) in rows.iter_mut().zip(self.records[joint.index].state.last_impulses.to_array()) {
                row.impulse = impulse * (h / self.time.whole);
            }
            joint.demand(Rule::Midpoint, inverse_masses(joint, members), h, rows);
            joint.set_drive(self.elapsed, self.elapsed + h, rows);
            let is_taut = |row: &&mut Row| row.kind == RowKind::Inequality && row.impulse < 0.0;
            rows.iter_mut()
                .filter(is_taut)
                .filter(|row| row.value > -joint.tolerance() * SLOP)
                .for_each(|row| row.offset = 0.0);
        }
        let mut frictions = 0..equations.frictions.len();
        for (joint, index) in self.joints.iter().filter(|joint| joint.has_friction()).zip(&mut frictions) {
            start_friction(equations, index, joint.properties.friction, equations.rows[joint.row + 1].impulse, scale);
        }
        for (pair, touch) in self.pairs.iter().zip(touches) {
            for (point, force) in touch.points().iter().zip(touch.forces.normal) {
                if let Some(row) = point.row.map(|row| &mut equations.rows[row]) {
                    (row.impulse, row.offset) = (force * h, if point.rests() { 0.0 } else { point.gap.max(0.0) / h });
                }
            }
            let forces = [(touch.friction_row, touch.forces.friction), (touch.rolling_row, touch.forces.rolling)];
            for ((row, force), index) in
                forces.into_iter().filter_map(|(row, force)| Some((row?, force))).zip(&mut frictions)
            {
                let coefficients =
                    (Some(row) == touch.friction_row).then_some([pair.surface.friction, pair.surface.static_friction]);
                start_friction(equations, index, coefficients, force * h, scale);
            }
        }
    }

    /// Moves the bodies through the interval that was solved.
    pub fn finish_interval(&mut self, h: f64) {
        self.note_give(h);
        self.mark(false);
        let lost = -self.passive_work();
        self.book(|row, source, rate| entry(row, source, |damping| Entry::Spring { heat: damping * rate * rate * h }));

        let mut means = std::mem::take(&mut self.work.velocities);
        means.clone_from(&self.work.equations.velocities);
        let Workspace { members, equations, .. } = &mut *self.work;
        for (velocity, member) in equations.velocities.iter_mut().zip(members) {
            let (start, free) = (member.velocity(), member.free_acceleration * h);
            *velocity = start + (free + (*velocity - (start + free / 2.0)) * 2.0);
        }
        if !equations.rows.is_empty() {
            self.linearise(|index, member| Frame::after(member.motion.position, means[index] * h));
            self.project_velocities(h, lost);
        }
        // A short interval says little about the next one.
        let weight = (4.0 * h / self.time.whole).min(1.0);
        for (index, mean) in means.iter().enumerate().skip(1) {
            self.displace(index, *mean * h);
            if let Some(account) = self.store.account_mut(self.work.members[index].slot) {
                account.direct.distance += mean.truncate().length() * h;
            }
            let (member, end) = (&mut self.work.members[index], self.work.equations.velocities[index]);
            let change = end - member.velocity();
            member.smooth_change += change;
            // A body at rest would otherwise decay into numbers so small that they are slow to compute with.
            member.set_velocity(DVec3::select(end.abs().cmplt(DVec3::splat(NOTHING)), DVec3::ZERO, end));
            member.motion.acceleration = member.motion.acceleration.lerp(change.truncate() / h, weight);
            member.motion.angular_acceleration += (change.z / h - member.motion.angular_acceleration) * weight;
        }
        self.work.velocities = means;
        self.remember_link_impulses(h);
        self.remember_contact_forces(h);
        self.pairs.iter_mut().for_each(|pair| pair.lasting = pair.lasting.lerp(pair.forces, weight));
    }

    /// The rows hold on average; this makes them hold at the end as well. It is what stops a slow landing, a rope that
    /// snaps taut or a slip that ends. Each row's whole impulse keeps to its bounds. The contacts have `lost` this much energy
    /// so far, and must not give back more.
    fn project_velocities(&mut self, h: f64, lost: f64) {
        self.set_mobilities(1.0);
        if self.is_large_linkage() {
            self.work.equations.forget_factors();
        }
        for joint in self.joints {
            joint.set_drive(self.elapsed + h, self.elapsed + h, &mut self.work.equations.rows[joint.rows()]);
        }
        self.mark(true);
        let tolerance = self.rigour().solved * self.speed_scale();
        let Workspace { members, touches, equations, impulses: offsets, .. } = &mut *self.work;
        offsets.clear();
        offsets.extend(equations.rows.iter().map(|row| row.offset));
        let close = |row: &mut Row| match row.impulse {
            0.0 => row.bounds = [0.0; 2],
            _ => row.offset = 0.0,
        };
        for joint in self.joints {
            let rows = &mut equations.rows[joint.rows()];
            let rubbing = joint.has_friction().then(|| rows[1].bounds);
            joint.demand(Rule::End, inverse_masses(joint, members), h, rows);
            rubbing.into_iter().for_each(|bounds| rows[1].bounds = bounds);
            rows.iter_mut().filter(|row| row.kind == RowKind::Inequality).for_each(close);
        }
        for row in touches.iter().flat_map(|touch| touch.points()).filter_map(|point| point.row) {
            close(&mut equations.rows[row]);
        }
        self.let_links_give();
        self.work.equations.solve(tolerance, false);
        if self.passive_work() > lost.max(0.0) + tolerance * self.work.equations.momentum {
            // Friction that is taken back with its load does work. With its bounds as they were, none can be gained.
            let Workspace { equations, marks, .. } = &mut *self.work;
            equations.frictions.clear();
            for (index, (impulse, _)) in marks.iter().enumerate() {
                let bounds = &mut equations.rows[index].bounds;
                *bounds = [bounds[0].min(*impulse), bounds[1].max(*impulse)];
            }
            equations.solve(tolerance, false);
        }
        let Workspace { equations, impulses: offsets, .. } = &mut *self.work;
        // They tell a rope that snapped from one that was taut.
        equations.rows.iter_mut().zip(offsets).for_each(|(row, offset)| row.offset = *offset);
        self.book(|row, source, _| {
            entry(row, source, |damping| if damping > 0.0 { Entry::Heat } else { Entry::Error })
        });
    }

    fn remember_link_impulses(&mut self, h: f64) {
        let equations = &self.work.equations;
        for joint in self.joints {
            let mut impulses = DVec3::ZERO;
            joint
                .rows()
                .for_each(|row| impulses[row - joint.row] = equations.rows[row].impulse * (self.time.whole / h));
            self.records[joint.index].state.last_impulses = impulses;
        }
    }

    pub fn remember_contact_forces(&mut self, h: f64) {
        let Workspace { touches, equations, .. } = &*self.work;
        for (pair, touch) in self.pairs.iter_mut().zip(touches) {
            let force = |row: Option<usize>| row.map_or(0.0, |row| equations.rows[row].impulse / h);
            let (normal, friction, rolling) =
                (touch.points.map(|point| force(point.row)), force(touch.friction_row), force(touch.rolling_row));
            pair.forces = ContactForces { normal, friction, rolling }.flipped_if(touch.manifold.flipped);
        }
    }
}

/// Sets the bounds of a row of friction and its first impulse, which is the `last` one while it sticks. Kinetic friction
/// opposes the slip; if the slip ends, static friction holds against the reverse.
fn start_friction(equations: &mut Equations, index: usize, coefficients: Option<[f64; 2]>, last: f64, scale: f64) {
    let row = equations.frictions[index].row;
    let slip = equations.rate(&equations.rows[row]);
    if let Some([kinetic, holding]) = coefficients {
        let pick = |slips: bool| if slips { kinetic } else { holding };
        equations.frictions[index].coefficients = [pick(slip > STUCK * scale), pick(slip < -STUCK * scale)];
    }
    let ([back, forth], load) = (equations.frictions[index].coefficients, equations.load(&equations.frictions[index]));
    let bounds = [-back * load, forth * load];
    let impulse = if slip.abs() > STUCK * scale { bounds[usize::from(slip < 0.0)] } else { last };
    (equations.rows[row].impulse, equations.rows[row].bounds) = (impulse, bounds);
}

/// Only what makes heat in the real thing counts as heat. A bounce that is dropped between elastic bodies is an error.
fn entry(row: &Row, source: Source, of_spring: impl Fn(f64) -> Entry) -> Entry {
    match source {
        Source::Friction => Entry::Heat,
        Source::Normal { point, restitution } if restitution < 1.0 && !point.rests() => Entry::Heat,
        Source::Normal { .. } => Entry::Error,
        Source::Link { damping } => match row.kind {
            RowKind::Motor | RowKind::Drive => Entry::Work,
            RowKind::Friction => Entry::Heat,
            RowKind::Soft => of_spring(damping),
            RowKind::Inequality if row.offset < 0.0 => Entry::Heat,
            RowKind::Inequality | RowKind::Equality => Entry::Error,
        },
    }
}
