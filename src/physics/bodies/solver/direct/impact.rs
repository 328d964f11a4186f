//! The impacts of one instant.
//!
//! All points that approach are resolved together, which keeps symmetry; then those that approach after that, which
//! keeps Newton's cradle. See Smith and others, *Reflections on Simultaneous Impact* (2012). Rigid links, loaded
//! contacts and contacts that never bounce take part in every round.

use bevy::math::DVec3;

use super::{
    island::{Island, Workspace},
    rigour::Rigour,
    rows::Entry,
    touch::{Point, Touch},
};
use crate::physics::bodies::{impact::Impact, links::RowKind, store::LastChange};

/// An impact is always solved strictly.
const SOLVED: f64 = Rigour::STRICT.solved;
/// A rebound with less than this share of the energy has no direction to speak of: the bodies are jammed.
const LEAST_REBOUND: f64 = 1e-6;

impl Island<'_> {
    pub fn has_impact(&self) -> bool {
        self.work.touches.iter().flat_map(|touch| touch.points()).any(Point::strikes)
    }

    /// A sticky pair that touches and is not parting.
    pub fn sticking(&self) -> Option<usize> {
        let meets = |point: &Point| point.touches && !point.grazes && point.closing >= -point.threshold;
        self.pairs
            .iter()
            .zip(&self.work.touches)
            .position(|(pair, touch)| pair.surface.sticky && touch.points().iter().any(meets))
    }

    /// Lets the points that would stop an approach in the interval that was just solved count as touching already.
    /// Returns whether one of them strikes and bounces.
    pub fn anticipate_impacts(&mut self) -> bool {
        let Workspace { touches, equations, .. } = &mut *self.work;
        let mut bounces = false;
        for (pair, touch) in self.pairs.iter().zip(touches) {
            for point in &mut touch.points {
                point.is_anticipated = point.row.is_some_and(|row| equations.rows[row].impulse > 0.0);
                bounces |= point.is_anticipated && point.closing > point.threshold && pair.surface.restitution > 0.0;
            }
        }
        bounces
    }

    /// One round of Poisson's law: compression stops the approach, and restitution then adds e times that impulse.
    pub fn resolve_impacts(&mut self) {
        self.add_contact_rows(true, |pair, point| {
            point.strikes()
                || point.rests()
                || point.is_anticipated
                || point.touches && !point.grazes && pair.surface.restitution == 0.0
        });
        self.keep_rigid_links();
        let tolerance = SOLVED * self.linearise_now();
        self.drop_rolling_resistance();
        self.mark(false);
        self.work.equations.solve(tolerance, false);
        self.work.equations.polish(tolerance);
        let is_elastic = self.is_elastic();
        self.restitute(tolerance, is_elastic);

        self.book(|_, _, _| if is_elastic { Entry::Error } else { Entry::Heat });
        self.spread_blows();
        self.report();
        let Workspace { members, equations, .. } = &mut *self.work;
        for (member, velocity) in members.iter_mut().zip(&equations.velocities).skip(1) {
            if member.velocity() != *velocity {
                member.motion.last_change = LastChange::Struck;
            }
            member.set_velocity(*velocity);
        }
        self.update_closing_speeds();
    }

    fn spread_blows(&mut self) {
        let share = self.time.share_of_blow(self.settings.substeps);
        for joint in self.joints {
            let record = &mut self.records[joint.index];
            if record.break_force.is_some() {
                let mut impulses = DVec3::ZERO;
                joint.rows().for_each(|row| impulses[row - joint.row] = self.work.equations.rows[row].impulse);
                record.state.spread_blow(impulses, share);
            }
        }
    }

    /// Whether nothing that took part in the compression makes heat.
    fn is_elastic(&self) -> bool {
        let Workspace { touches, equations, .. } = &*self.work;
        let pushed = |touch: &Touch| {
            touch.points().iter().filter_map(|point| point.row).any(|row| equations.rows[row].impulse > 0.0)
        };
        let mut surfaces =
            self.pairs.iter().zip(touches).filter(|(_, touch)| pushed(touch)).map(|(pair, _)| pair.surface).peekable();
        surfaces.peek().is_some()
            && surfaces.all(|surface| surface.restitution == 1.0 && surface.friction == 0.0)
            && !equations.rows.iter().any(|row| row.kind == RowKind::Inequality && row.impulse != 0.0)
    }

    /// It is a torque of the steady load, and passes on no impulse.
    fn drop_rolling_resistance(&mut self) {
        let Workspace { touches, equations, .. } = &mut *self.work;
        for row in touches.iter().filter_map(|touch| touch.rolling_row) {
            equations.rows[row].jacobian = [DVec3::ZERO; 2];
        }
    }

    /// Takes the equations from the end of compression to the end of the impact, with the whole impulses in the rows.
    fn restitute(&mut self, tolerance: f64, is_elastic: bool) {
        let Workspace { members, touches, equations, velocities: compressed, impulses, .. } = &mut *self.work;
        compressed.clone_from(&equations.velocities);
        impulses.clear();
        impulses.extend(equations.rows.iter_mut().map(|row| std::mem::take(&mut row.impulse)));
        equations.frictions.iter().for_each(|friction| equations.rows[friction.row].bounds = [0.0; 2]);
        let mut bounces = false;
        for (pair, touch) in self.pairs.iter().zip(touches) {
            for row in touch.points().iter().filter_map(|point| point.row) {
                equations.rows[row].bounds[0] = pair.surface.restitution * impulses[row];
                equations.set_impulse(row, equations.rows[row].bounds[0]);
                bounces |= equations.rows[row].impulse > 0.0;
            }
        }
        let mut share = 1.0;
        if bounces {
            equations.solve(tolerance, false);
            equations.polish(tolerance);
            // Friction, or restitutions that differ, could give back more than compression took. No real impact does.
            // Nor does an elastic one give back less, as it would where a rebound runs into another point.
            let (mut taken, mut linear, mut quadratic) = (0.0, 0.0, 0.0);
            for (index, member) in members.iter().enumerate().skip(1) {
                let (before, middle) = (member.velocity(), compressed[index]);
                let (rebound, masses) = (equations.velocities[index] - middle, member.inverse_masses.recip());
                taken += (before - middle).dot(masses * (before + middle)) / 2.0;
                linear += rebound.dot(masses * middle);
                quadratic += rebound.dot(masses * rebound) / 2.0;
            }
            // What drives and belts give is theirs to give.
            for (row, compression) in equations.rows.iter().zip(impulses.iter()) {
                (taken, linear) = (taken + compression * row.drive, linear - row.impulse * row.drive);
            }
            let excess = linear + quadratic - taken;
            if quadratic > LEAST_REBOUND * taken.max(0.0)
                && (if is_elastic { excess.abs() } else { excess }) > SOLVED * taken
            {
                let root = (linear * linear + 4.0 * quadratic * taken.max(0.0)).sqrt();
                share = ((root - linear) / (2.0 * quadratic)).max(0.0);
                for (velocity, middle) in equations.velocities.iter_mut().zip(compressed) {
                    *velocity = middle.lerp(*velocity, share);
                }
            }
        }
        equations
            .rows
            .iter_mut()
            .zip(impulses)
            .for_each(|(row, compression)| row.impulse = *compression + row.impulse * share);
    }

    /// Lets the last link, a weld that was just made, take up the blow. It is reported as the `impact` of its pair.
    pub fn stick(&mut self, impact: Impact) {
        self.measure();
        self.resolve_impacts();
        let Some(weld) = self.joints.last() else { return };
        let impulse = self.records[weld.index].state.impulse;
        let (impulse, friction_impulse) = (impact.normal.dot(impulse), impact.normal.perp_dot(impulse));
        self.reports.extend((impulse > 0.0).then_some(Impact { impulse, friction_impulse, ..impact }));
    }

    /// For a pair whose two points and whose friction gave these impulses.
    pub fn impact_of(&self, pair: usize, first: f64, second: f64, friction_impulse: f64) -> Impact {
        let manifold = &self.work.touches[pair].manifold;
        Impact {
            bodies: self.pairs[pair].slots.map(|slot| self.store.properties[slot as usize].entity),
            time: self.time.seconds_at(self.elapsed / self.time.h),
            point: manifold
                .surface(0)
                .lerp(manifold.surface(1), if second > 0.0 { second / (first + second) } else { 0.0 }),
            normal: manifold.normal_from_first(),
            impulse: first + second,
            friction_impulse,
        }
    }

    fn report(&mut self) {
        for (pair, touch) in self.work.touches.iter().enumerate() {
            let of_row = |row: Option<usize>| row.map_or(0.0, |row| self.work.equations.rows[row].impulse);
            let [first, second] = touch.points.map(|point| of_row(point.row));
            if first + second > 0.0
                && touch.points().iter().any(|point| point.closing > point.threshold && point.row.is_some())
            {
                self.reports.push(self.impact_of(pair, first, second, of_row(touch.friction_row)));
            }
        }
    }

    fn update_closing_speeds(&mut self) {
        let Workspace { members, touches, .. } = &mut *self.work;
        for (pair, touch) in self.pairs.iter().zip(touches) {
            touch.update_speeds(touch.members.map(|member| &members[member].motion), pair.size);
        }
    }
}
