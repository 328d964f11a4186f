//! Writes an island's contacts into its equations, and enters what the solved rows did in the books.

use bevy::math::{DVec2, DVec3};

use super::{
    equations::FrictionRow,
    frame::Frame,
    island::{Island, Member, Workspace},
    pair::Pair,
    touch::Point,
};
use crate::physics::bodies::{
    links::{Row, RowKind},
    solver::joints::cause_of,
    store::{Cause, Ledger},
};

/// What an impulse along a row is.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Link { damping: f64 },
    Normal { point: &'a Point, restitution: f64 },
    Friction,
}

/// Where the energy that a row gives the bodies is entered.
#[derive(Clone, Copy)]
pub enum Entry {
    Work,
    Heat,
    /// It comes out of a spring, while a damper makes this much heat, in J.
    Spring {
        heat: f64,
    },
    /// It should have been none.
    Error,
}

impl Island<'_> {
    /// Replaces the contacts' rows with one for each point that `takes_part`, and those of the friction there.
    pub fn add_contact_rows(&mut self, with_friction: bool, takes_part: impl Fn(&Pair, &Point) -> bool) {
        let Workspace { members, touches, equations, .. } = &mut *self.work;
        equations.rows.truncate(self.joints.last().map_or(0, |joint| joint.rows().end));
        equations.frictions.clear();
        for joint in self.joints.iter().filter(|joint| with_friction && joint.has_friction()) {
            let (loads, kinetic) = (joint.row..joint.row + 1, joint.properties.friction.unwrap_or_default()[0]);
            equations.frictions.push(FrictionRow { row: joint.row + 1, loads, coefficients: [kinetic; 2], kinetic });
        }
        for (pair, touch) in self.pairs.iter().zip(touches) {
            let (first, members) = (equations.rows.len(), touch.members);
            for point in &mut touch.points[..touch.manifold.count] {
                point.row = takes_part(pair, point).then(|| {
                    equations.rows.push(Row { members, bounds: [0.0, f64::INFINITY], ..Row::default() });
                    equations.rows.len() - 1
                });
            }
            let loads = first..equations.rows.len();
            if touch.points[touch.lower].row.is_none() && !loads.is_empty() {
                touch.lower = 1 - touch.lower;
            }
            let mut add = |kinetic: f64, exists: bool| {
                (exists && with_friction && !loads.is_empty()).then(|| {
                    let row = equations.rows.len();
                    equations.rows.push(Row { members, jacobian: [-DVec3::Z, DVec3::Z], ..Row::default() });
                    equations.frictions.push(FrictionRow {
                        row,
                        loads: loads.clone(),
                        coefficients: [kinetic; 2],
                        kinetic,
                    });
                    row
                })
            };
            touch.friction_row = add(pair.surface.friction, pair.surface.static_friction > 0.0);
            let arm = pair.surface.rolling_resistance * touch.rolling_radius();
            touch.rolling_row = add(arm, arm > 0.0);
            touch.friction_row.into_iter().for_each(|row| equations.rows[row].drive = -pair.belt_speed);
        }
        equations.arrange(members.len());
    }

    /// Sets the rows' Jacobians for the frame that `frame` makes of each member and its index.
    pub fn linearise(&mut self, frame: impl Fn(usize, &Member) -> Frame) {
        let Workspace { members, frames, ends, touches, equations, .. } = &mut *self.work;
        if equations.rows.is_empty() {
            return;
        }
        frames.clear();
        frames.push(Frame::at(DVec2::ZERO));
        frames.extend(members.iter().enumerate().skip(1).map(|(index, member)| frame(index, member)));
        for (joint, starts) in self.joints.iter().zip(ends) {
            // Mapping an array would copy them about.
            let ends = [frames[joint.members[0]].moved(&starts[0]), frames[joint.members[1]].moved(&starts[1])];
            joint.kind.with(|constraint| constraint.set_jacobians(&ends, &mut equations.rows[joint.rows()]));
        }
        for touch in touches {
            for (index, point) in touch.points().iter().enumerate() {
                let Some(row) = point.row else { continue };
                let [gap, slip] = touch.jacobians(index, frames, self.tracks);
                equations.rows[row].jacobian = gap;
                if let Some(row) = touch.friction_row.filter(|_| index == touch.lower) {
                    equations.rows[row].jacobian = slip;
                }
            }
        }
    }

    /// Gives the equations the bodies as they are now, and Jacobians for this instant. Returns the speed scale.
    pub fn linearise_now(&mut self) -> f64 {
        self.linearise(|_, member| Frame::at(member.motion.position));
        let scale = self.speed_scale();
        self.work.equations.momentum = scale / self.work.equations.lump_mobility;
        let Workspace { members, equations, .. } = &mut *self.work;
        equations.velocities.clear();
        equations.velocities.extend(members.iter().map(Member::velocity));
        self.set_mobilities(1.0);
        scale
    }

    /// Lets an impulse change the equations' velocities by this share of what it really does.
    pub fn set_mobilities(&mut self, share: f64) {
        let Workspace { members, equations, .. } = &mut *self.work;
        equations.mobilities.clear();
        equations.mobilities.extend(members.iter().map(|member| member.inverse_masses * share));
    }

    /// Notes each row's rate. The next entry is of the impulse that is added from now on, or else of the whole.
    pub fn mark(&mut self, from_now: bool) {
        let Workspace { equations, marks, marked_velocities, .. } = &mut *self.work;
        marked_velocities.clone_from(&equations.velocities);
        marks.clear();
        marks.extend(equations.rows.iter().map(|row| (if from_now { row.impulse } else { 0.0 }, equations.rate(row))));
    }

    /// The work of the rows since the mark, without that of springs, motors, drives and belts.
    pub fn passive_work(&self) -> f64 {
        let Workspace { equations, marks, .. } = &*self.work;
        let rows = equations
            .rows
            .iter()
            .zip(marks)
            .filter(|(row, _)| !matches!(row.kind, RowKind::Soft | RowKind::Motor | RowKind::Drive));
        rows.map(|(row, (impulse, rate))| (row.impulse - impulse) * (rate + equations.rate(row)) / 2.0).sum()
    }

    /// Books each row's impulse since the mark, and its work: that impulse times the mean of the marked and the present
    /// rate. `entry` gets the row, what it is, and that mean.
    pub fn book(&mut self, entry: impl Fn(&Row, Source, f64) -> Entry) {
        let Workspace { members, touches, equations, marks, marked_velocities, .. } = &*self.work;
        let store = &mut *self.store;
        // Returns the row's impulse, and its work.
        let mut book_row = |index: usize, source: Source, cause: Cause| {
            let (row, (impulse_before, rate_before)) = (&equations.rows[index], marks[index]);
            let (impulse, rate) = (row.impulse - impulse_before, (rate_before + equations.rate(row)) / 2.0);
            let (entry, share) = (entry(row, source, rate), if row.members.contains(&0) { 1.0 } else { 0.5 });
            for end in (0..2).filter(|end| row.members[*end] > 0) {
                let (member, jacobian) = (row.members[end], row.jacobian[end]);
                let ledger = &mut store.ledgers[members[member].slot];
                ledger.impulses.add(cause, jacobian.truncate() * impulse);
                ledger.work += impulse * row.drive * share;
                enter(ledger, entry, impulse * rate, share);
                if let Some(account) = store.account_mut(members[member].slot) {
                    let mean = marked_velocities[member].midpoint(equations.velocities[member]);
                    account.direct.work[cause] += impulse * jacobian.dot(mean);
                }
            }
            (impulse, impulse * (rate + row.drive))
        };
        for joint in self.joints {
            let (source, state) =
                (Source::Link { damping: joint.properties.damping }, &mut self.records[joint.index].state);
            for (index, row) in joint.rows().zip(&equations.rows[joint.rows()]) {
                let (impulse, work) = book_row(index, source, cause_of(row.kind));
                state.impulses[index - joint.row] += impulse;
                (state.impulse, state.work) = (state.impulse + row.jacobian[0].truncate() * impulse, state.work + work);
            }
        }
        for (pair, touch) in self.pairs.iter_mut().zip(touches) {
            let restitution = pair.surface.restitution;
            let normals =
                touch.points().iter().map(|point| (point.row, Source::Normal { point, restitution }, Cause::Normal));
            let frictions = [touch.friction_row, touch.rolling_row].map(|row| (row, Source::Friction, Cause::Friction));
            for (row, source, cause) in normals.chain(frictions) {
                let Some(row) = row else { continue };
                let along = equations.rows[row].jacobian[usize::from(!touch.manifold.flipped)].truncate();
                pair.impulses[usize::from(cause == Cause::Friction)] += along * book_row(row, source, cause).0;
            }
        }
    }

    /// Lets only the links that cannot give way in an instant take part, with no impulse yet.
    pub fn keep_rigid_links(&mut self) {
        for joint in self.joints {
            for row in &mut self.work.equations.rows[joint.rows()] {
                (row.impulse, row.offset, row.compliance) = (0.0, 0.0, 0.0);
                row.bounds = match row.kind {
                    _ if !row.is_rigid(joint.tolerance()) => [0.0; 2],
                    RowKind::Inequality => [f64::NEG_INFINITY, 0.0],
                    RowKind::Equality | RowKind::Soft | RowKind::Motor | RowKind::Friction | RowKind::Drive => {
                        [f64::NEG_INFINITY, f64::INFINITY]
                    }
                };
            }
        }
    }
}

/// Enters a body's share of the `energy` that a row gave.
fn enter(ledger: &mut Ledger, entry: Entry, energy: f64, share: f64) {
    match entry {
        Entry::Work => ledger.work += energy * share,
        Entry::Heat => ledger.heat -= energy * share,
        Entry::Spring { heat } => ledger.heat += heat * share,
        Entry::Error => ledger.error += (energy * share) as f32,
    }
}
