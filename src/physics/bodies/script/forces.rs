//! Evaluates the formulas of a force.

use bevy::{
    math::{DVec2, DVec3},
    prelude::*,
};

use super::{
    kinks::find_kink,
    live::LiveFormula,
    names::Directory,
    probe::{Bodies, State},
};
use crate::{
    formula::Mistake,
    physics::{
        Id,
        bodies::{keys::HeldKeys, parts::AppliedForce},
        census,
    },
};

/// Gauss's rule: the fractions of a stretch of time, and their weights. It is exact up to the fifth power of time.
const GAUSS: [(f64, f64); 3] =
    [(0.112_701_665_379_258_3, 5.0 / 18.0), (0.5, 8.0 / 18.0), (0.887_298_334_620_741_7, 5.0 / 18.0)];
/// A potential's slope is taken over this share of the body's radius of gyration, or of its coordinates if that is more.
const SLOPE_STEP: [f64; 2] = [1e-4, 1e-8];

pub struct ScriptedForce {
    pub id: Id,
    pub entity: Entity,
    pub source: AppliedForce,
    /// Those of fx, fy and the torque.
    pub(super) load: [Option<LiveFormula>; 3],
    pub(super) potential: Option<LiveFormula>,
    /// Its impulse with the moment, and its work, since they were last taken.
    pub sums: (DVec3, f64),
}

impl ScriptedForce {
    pub(super) fn new(
        id: Id,
        entity: Entity,
        force: &AppliedForce,
        names: &Directory,
    ) -> Result<Self, (&'static str, Mistake)> {
        let compile = |key, text, read_tables| names.compile(key, text, true, read_tables).map_err(|it| (key, it));
        let load =
            [compile("fx", &force.fx, true)?, compile("fy", &force.fy, true)?, compile("torque", &force.torque, true)?];
        let potential = compile("potential", &force.potential, false)?;
        Ok(Self { id, entity, source: force.clone(), load, potential, sums: default() })
    }

    /// Whether its potential changes only as its own body moves.
    pub fn is_conservative(&self) -> bool {
        self.potential.as_ref().is_some_and(|potential| potential.is_own() && !potential.reads_velocity)
    }

    pub fn has_potential(&self) -> bool {
        self.potential.is_some()
    }

    /// The fractions of a stretch of seconds at which it starts, ends or jumps.
    pub(super) fn kinks(&mut self, [from, to]: [f64; 2], keys: HeldKeys, bodies: Bodies) -> impl Iterator<Item = f64> {
        let [start, end] = self.source.acting_within([from, to], keys);
        let own = self.source.on.first().and_then(|id| bodies(*id)).filter(|_| start < end);
        let formulas = self.load.iter_mut().flatten().filter(|formula| formula.reads_time());
        let jumps = formulas.filter_map(move |it| {
            own.and_then(|own| find_kink(|at| it.value(start + (end - start) * at, &own, bodies)))
        });
        let ends = [0.0, 1.0].into_iter().filter(move |_| start < end);
        ends.chain(jumps).map(move |at| (start + (end - start) * at - from) / (to - from))
    }

    /// Its impulse and moment on one body over a stretch of seconds, from the states halfway through: that of its
    /// formulas, and that of its potential. Fails with the key of a formula that is not finite.
    pub fn impulses(&mut self, [from, to]: [f64; 2], own: &State, bodies: Bodies) -> Result<[DVec3; 2], &'static str> {
        let (mut mean, middle) = (DVec3::ZERO, f64::midpoint(from, to));
        for (axis, formula) in self.load.iter_mut().enumerate().filter_map(|(axis, it)| Some((axis, it.as_mut()?))) {
            let nodes = if formula.reads_time() { &GAUSS[..] } else { &[(0.5, 1.0)] };
            mean[axis] =
                nodes.iter().map(|(at, weight)| weight * formula.value(from + (to - from) * at, own, bodies)).sum();
            finite(mean[axis], formula.key)?;
        }
        let mut slope = DVec2::ZERO;
        if let Some(potential) = &mut self.potential {
            let point = own.at(self.source.at);
            let step = (SLOPE_STEP[0] * (own.inertia / own.mass).sqrt()).max(SLOPE_STEP[1] * point.position.length());
            for (axis, along) in DVec2::AXES.into_iter().enumerate() {
                let [before, after] = [-step, step].map(|way| point.position + along * way);
                let mut at = |position| potential.value(middle, &State { position, ..point }, bodies);
                slope[axis] = finite((at(after) - at(before)) / (after - before)[axis], potential.key)?;
            }
        }
        let force = if self.source.turns_with_body { own.arm(mean.truncate()) } else { mean.truncate() };
        let arm = own.arm(self.source.at);
        Ok([force.extend(mean.z + arm.perp_dot(force)), (-slope).extend(slope.perp_dot(arm))]
            .map(|it| it * (to - from)))
    }

    /// The potential energy of one body.
    pub fn energy(&mut self, seconds: f64, own: &State, bodies: Bodies) -> f64 {
        self.potential.as_mut().map_or(0.0, |potential| potential.value(seconds, &own.at(self.source.at), bodies))
    }
}

fn finite(value: f64, key: &'static str) -> Result<f64, &'static str> {
    if value.is_finite() { Ok(value) } else { Err(key) }
}

/// The potentials that act in a world at a time, whether or not a step has been made.
pub struct Potentials(Vec<ScriptedForce>);

impl Potentials {
    pub fn new(world: &World, seconds: f64) -> Self {
        let acts = |force: &AppliedForce| !force.potential.is_empty() && force.acts_at(seconds, *world.resource());
        let mut forces = census::each::<AppliedForce>(world).filter(|(_, force)| acts(force)).peekable();
        if forces.peek().is_none() {
            return Self(Vec::new());
        }
        let names = Directory::new(world, &|_| Vec::new());
        let scripted = |(entity, force): (Entity, &AppliedForce)| {
            let potential = names.compile("potential", &force.potential, true, false).ok()?;
            let (id, load) = (*world.get(entity)?, [None, None, None]);
            Some(ScriptedForce { id, entity, source: force.clone(), load, potential, sums: default() })
        };
        let mut forces: Vec<_> = forces.filter_map(scripted).collect();
        forces.sort_by_cached_key(|force| force.id);
        Self(forces)
    }

    /// The energy of one body, or of all.
    pub fn energy(&mut self, world: &World, seconds: f64, body: Option<Id>) -> f64 {
        let (bodies, mut sum) = (|id| State::in_world(world, id), 0.0);
        for force in &mut self.0 {
            for index in 0..force.source.on.len() {
                let id = Some(force.source.on[index]).filter(|id| body.is_none_or(|body| body == *id));
                sum += id.and_then(bodies).map_or(0.0, |own| force.energy(seconds, &own, &bodies));
            }
        }
        sum
    }
}
