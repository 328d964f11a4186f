//! Turns a drive's formulas into its path for one substep.

use bevy::math::{DMat4, DVec3, DVec4};

use super::{
    kinks::{MARGIN, find_kink},
    live::LiveFormula,
    names::Directory,
    probe::{Bodies, State},
};
use crate::{
    formula::Mistake,
    math,
    physics::{
        Clock, Id,
        bodies::{links::Path, parts::Drive},
    },
};

/// A formula is taken as the cubic through these fractions of a substep.
const NODES: [f64; 4] = [MARGIN, 0.3, 0.7, 1.0 - MARGIN];

pub struct ScriptedDrive {
    pub id: Id,
    pub body: Id,
    /// Each with the order of the derivative that it gives.
    pub(super) formulas: [Option<(usize, LiveFormula)>; 3],
    cubic: Cubic,
}

#[derive(Clone, Copy)]
struct Cubic {
    nodes: [f64; 4],
    /// Turns the values at the nodes into the coefficients.
    fit: DMat4,
}

impl Cubic {
    /// Of a formula between two fractions of a substep.
    fn within([from, to]: [f64; 2]) -> Self {
        let u = DVec4::from(NODES) * (to - from) + from;
        Self { nodes: u.into(), fit: DMat4::from_cols(DVec4::ONE, u, u * u, u * u * u).inverse() }
    }
}

impl ScriptedDrive {
    pub(super) fn new(id: Id, drive: &Drive, names: &Directory) -> Result<Self, (&'static str, Mistake)> {
        let mut formulas = [None, None, None];
        for ((course, keys), formula) in drive.courses.iter().zip(Drive::KEYS).zip(&mut formulas) {
            if let Some((order, text)) = course.formula() {
                let compiled = names.compile(keys[order], text, false, true).map_err(|it| (keys[order], it))?;
                *formula = compiled.map(|compiled| (order, compiled));
            }
        }
        Ok(Self { id, body: drive.body, formulas, cubic: Cubic::within([0.0, 1.0]) })
    }

    pub(super) fn kinks(&mut self, seconds: [f64; 2], bodies: Bodies) -> impl Iterator<Item = f64> {
        let formulas = self.formulas.iter_mut().flatten().filter(|(_, formula)| formula.reads_time());
        formulas.filter_map(move |(_, it)| kink_of(it, seconds, bodies))
    }

    /// The pose and its rates as a step begins, for a body that is otherwise as `own`.
    pub fn start(&mut self, clock: Clock, own: &State, bodies: Bodies) -> Option<[DVec3; 2]> {
        let (now, moment) = (clock.seconds(), clock.step_seconds() / 16.0);
        let path = self.path([now, now + moment], false, own, bodies).ok()?;
        let mut start = [path.0[0], path.0[1] / moment];
        // What a formula gives itself is taken exactly, and a rate that is only the fit's rounding is none.
        for (axis, (order, formula)) in
            self.formulas.iter_mut().enumerate().filter_map(|(axis, it)| Some((axis, it.as_mut()?)))
        {
            let value = formula.value(now, own, bodies);
            if *order == 0 && path.0[1][axis].abs() < 1e-6 * path.0[2][axis].abs() {
                start[1][axis] = 0.0;
            }
            if *order < 2 && value.is_finite() {
                start[*order][axis] = value;
            }
        }
        Some(start)
    }

    /// The path over a stretch of seconds, in SI units and in fractions of that stretch, for a body that starts as `own`.
    /// `bodies` are as at its start. Fails with the key of a formula that is not finite.
    ///
    /// A cubic would swing across a jump. If the stretch `is_uncut`, one within it is therefore moved to its nearer end.
    pub fn path(
        &mut self,
        [from, to]: [f64; 2],
        is_uncut: bool,
        own: &State,
        bodies: Bodies,
    ) -> Result<Path, &'static str> {
        let (mut path, seconds) = (Path::default(), to - from);
        let start = [own.position.extend(own.angle), own.velocity.extend(own.spin) * seconds];
        path.0[0] = start[0];
        for (axis, (order, formula)) in
            self.formulas.iter_mut().enumerate().filter_map(|(axis, it)| Some((axis, it.as_mut()?)))
        {
            let may_jump = is_uncut && formula.reads_time();
            let cubic = match may_jump.then(|| kink_of(formula, [from, to], bodies)).flatten() {
                Some(kink) => Cubic::within(if kink < 0.5 { [kink, 1.0] } else { [0.0, kink] }),
                None => self.cubic,
            };
            let values = DVec4::from(cubic.nodes.map(|at| {
                let coasted = |it: State| State {
                    position: it.position + it.velocity * (seconds * at),
                    angle: it.angle + it.spin * (seconds * at),
                    ..it
                };
                formula.value(from + seconds * at, own, &|id| bodies(id).map(coasted))
            }));
            if !values.is_finite() {
                return Err(formula.key);
            }
            let mut terms = [0.0; 6];
            terms[..4].copy_from_slice(&(cubic.fit * (values - values.x) + DVec4::X * values.x).to_array());
            for lower in (0..*order).rev() {
                terms = std::array::from_fn(
                    |power| if power == 0 { 0.0 } else { terms[power - 1] * seconds / power as f64 },
                );
                terms[0] = start[lower][axis] / math::whole_power(seconds, lower);
            }
            path.0.iter_mut().zip(terms).for_each(|(all, term): (&mut DVec3, f64)| all[axis] = term);
        }
        Ok(path)
    }
}

fn kink_of(formula: &mut LiveFormula, [from, to]: [f64; 2], bodies: Bodies) -> Option<f64> {
    find_kink(|at| formula.value(from + (to - from) * at, &State::WORLD, bodies))
}
